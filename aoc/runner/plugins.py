"""Loading and calling the user's plugins. One that fails shows its own line, and stops nothing else."""

import sys
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from aoc import files
from aoc.errors import AocError, DayError, Terminated, UserError
from aoc.events import Events, Noted
from aoc.hooks import hooks
from aoc.runner import tracebacks
from aoc.runner.start_up.sitecustomize import close_site
from aoc.workspace.layout import Config, Workspace

GROUP = "aoc_evening"
FILE = "days/plugin.py"

# The faults found so far, while plugins load. At other times the hooks do nothing, so a day may import the file too.
loading: list[AocError] | None = None
_root: Path | None = None  # set by the one loading
_installed: list[str] = []  # the modules that the entry points name


class Star(NamedTuple):
    year: int
    day: int
    part: int
    answer: str


def load(root: Path | None) -> list[AocError]:
    """Import the installed plugins and the workspace's own, and return their faults. A second call does nothing."""
    global loading, _root
    if _root:
        return []
    faults: list[AocError] = []
    loading, _root = faults, root or Path.cwd()

    def attempt(step: Callable[[], object]) -> None:
        try:
            call(step)
        except DayError as error:
            faults.append(error)

    attempt(lambda: _installed.extend(entry.module for entry in entry_points(group=GROUP)))  # metadata can be broken
    for name in _installed:
        sys.modules.pop(name, None)  # a day may have imported it, while the hooks did nothing
    for name in _installed:
        attempt(partial(import_module, name))
    if root and (root / FILE).is_file():
        attempt(partial(_import_own, root))
    loading = None
    return faults


def claim(table: dict[str, Any], kind: str, name: str, entry: object) -> None:
    """Add a plugin's command or key to the table. A taken name is a fault, but the plugin's other hooks still count."""
    if loading is None:
        return
    if name in table or name == "help":
        caller = sys._getframe(2)  # the line of the decorator
        where = f"{files.shown(Path(caller.f_code.co_filename))}, line {caller.f_lineno}"
        loading.append(UserError(f"{where}: the {kind} `{name}` is taken. Choose another for yours."))
    else:
        table[name] = entry


def announce(root: Path, star: Star) -> Events:
    """Tell every plugin of a star. Their faults are only warnings, as the run itself has succeeded."""
    yield from (Noted(str(fault), "warning") for fault in load(root))
    for function in hooks().on_star:
        yield from events_of(function, star)


def events_of(function: Callable[[Any], object], argument: object) -> Events:
    try:
        call(function, argument)
    except DayError as error:
        yield Noted(str(error), "warning")


def call(function: Callable[..., object], *arguments: object) -> object:
    """Whatever a plugin raises becomes a DayError. Like a day, it cannot reach the site."""
    close_site()
    try:
        with chdir(Path.cwd()):  # it may change folder, and our paths must stay as they were
            return function(*arguments)
    except (KeyboardInterrupt, Terminated):
        raise
    except BaseException as error:
        failure = tracebacks.describe(error, _Plugins(_root or Path.cwd(), Config()))
        raise DayError(f"A plugin has failed:\n{failure}") from error


def _import_own(root: Path) -> None:
    file = root / FILE
    if str(root) not in sys.path:
        sys.path.append(str(root))  # for `from days.util import ...`
    module = sys.modules["days.plugin"] = ModuleType("days.plugin")
    module.__file__, module.__package__ = str(file), "days"
    exec(compile(file.read_bytes(), file, "exec"), vars(module))  # a cached copy could miss a quick edit


class _Plugins(Workspace):
    def owns(self, path: Path) -> bool:
        """An installed plugin's lines are shown too."""
        packages = {Path(folder, name.partition(".")[0]) for folder in sys.path for name in _installed}
        return super().owns(path) or not packages.isdisjoint([*path.parents, path.parent / path.stem])
