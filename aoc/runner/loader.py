"""Importing a day afresh, with all that it imports from `days/`."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import cache_from_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from aoc.errors import DayError
from aoc.puzzle import Puzzle
from aoc.solution import Solution
from aoc.workspace import files
from aoc.workspace.cache import cached
from aoc.workspace.layout import Workspace

Modules = dict[str, ModuleType]


class _SourceLoader(SourceFileLoader):
    """Goes by the source's bytes. A `.pyc` would miss a second edit within a second, of equal length."""

    def __init__(self, name: str, source: Path, workspace: Workspace) -> None:
        super().__init__(name, str(source))
        self._code: CodeType = cached(workspace, source, self._compile)
        with suppress(OSError):  # the processes that a day spawns would trust one
            Path(cache_from_source(self.path)).unlink()

    def _compile(self, source: bytes) -> CodeType:
        if b"\0" in source:  # Python's own message names neither the file nor the cause
            raise DayError(f"{files.shown(Path(self.path))} holds null bytes, as UTF-16 does. Save it as UTF-8.")
        return self.source_to_code(source, self.path)

    def get_code(self, fullname: str) -> CodeType:
        return self._code


class DayLoader:
    """Finds `days.*` in one workspace. Each file is read once, so a save cannot change a run midway."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self._specs: dict[str, ModuleSpec | None] = {}

    def load(self) -> type[Solution]:
        """The day's class, from modules that have never run anything. Needs us on `sys.meta_path`."""
        swap_modules({})
        module = import_module(f"days.y{self.puzzle.year}.day{self.puzzle.day:02}")
        classes = {
            value: None
            for value in vars(module).values()
            if isinstance(value, type) and issubclass(value, Solution) and value.__module__ == module.__name__
        }
        # A base class with no parts of its own is only shared code.
        days = [cls for cls in classes if any(cls._registry.values()) or not cls.__subclasses__()]
        if len(days) == 1:
            return days[0]
        file = files.shown(self.workspace.day_file(self.puzzle))
        if not days:
            raise DayError(f"{file} defines no Solution subclass. Add `class Day(Solution):` with a part_1.")
        names = " and ".join(day.__name__ for day in days)
        raise DayError(f"{file} defines {names}. Keep one Solution subclass; @part adds variants to it.")

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != "days":
            return None
        if name not in self._specs:
            self._specs[name] = self._locate(name)
        return self._specs[name]

    def _locate(self, name: str) -> ModuleSpec | None:
        base = self.workspace.root.joinpath(*name.split("."))
        for source in base / "__init__.py", base.with_suffix(".py"):
            if source.is_file():
                return spec_from_file_location(name, source, loader=_SourceLoader(name, source, self.workspace))
        if not base.is_dir():
            return None
        spec = ModuleSpec(name, None)
        spec.submodule_search_locations = [str(base)]
        return spec


def imported_modules() -> Modules:
    return {name: sys.modules[name] for name in list(sys.modules) if name[:5] in ("days", "days.")}


def swap_modules(modules: Modules) -> Modules:
    """Put these in the place of every imported `days.*` module, and return the ones taken out."""
    removed = {name: sys.modules.pop(name) for name in imported_modules()}
    sys.modules.update(modules)
    return removed
