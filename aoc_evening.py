"""The entry points for pytest and for the `aoc-evening` command, which must work beside a user's own `aoc`.

Every pytest run loads this file, so it imports nothing of our package until it meets a workspace.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the command must not pay for it
    import pytest

_OUR_INIT = Path(__file__).with_name("aoc") / "__init__.py"
_CLASS_DAYS = "days/y[0-9][0-9][0-9][0-9]/day[0-9][0-9].py"
# The key at the top level, then its value as far as the next key.
_SCRIPTS = rb"""(?m)^(?:\xef\xbb\xbf|\xff\xfe|\{.*)?["']?scripts["']? *:(?:.|\n(?!\w))*\{day"""

_set_aside: dict[str, ModuleType] = {}  # our modules, while the name `aoc` is left free for the user's


def script() -> int:
    """Run the command with our package, even if PYTHONPATH leads to another `aoc`."""
    _import_ours()
    from aoc import __main__

    return __main__.script()


def pytest_configure(config: pytest.Config) -> None:
    import pytest

    class Days:
        @pytest.hookimpl(wrapper=True)
        def pytest_collect_file(
            self, file_path: Path, parent: pytest.Collector
        ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
            others = yield
            if not (root := _workspace_around(file_path.parent)):
                return others
            with our_package():
                from aoc.cli.for_pytest import collectors

                return collectors(root, file_path, parent, others)

    config.pluginmanager.register(Days())
    root = _workspace_around(config.invocation_params.dir)
    if root and any(root.glob(_CLASS_DAYS)) and str(root) not in sys.path:
        sys.path.append(str(root))  # so that the user's own tests can import from `days`


@cache
def _workspace_around(folder: Path) -> Path | None:
    """Return the folder of the nearest config.yaml, if it has days. Many other projects have a file of that name."""
    with suppress(OSError):
        if not (config := folder / "config.yaml").is_file():
            return None if folder == folder.parent else _workspace_around(folder.parent)
        text = re.sub(rb"(?m)^[ \t]*#.*", b"", config.read_bytes().replace(b"\0", b""))  # UTF-16 has null bytes
        if any(folder.glob(_CLASS_DAYS)) or re.search(_SCRIPTS, text):
            return folder
    return None


@contextmanager
def our_package() -> Iterator[None]:
    """Make `aoc` mean our package inside the block, and afterwards whatever it meant before."""
    if _is_ours(getattr(sys.modules.get("aoc"), "__spec__", None)):
        yield
        return
    theirs = _swap(_set_aside)
    try:
        if not _set_aside:
            _import_ours()
            sys.meta_path.insert(0, _SameCopy)
        yield
    finally:
        _set_aside.update(_swap(theirs))


class _SameCopy(SourceFileLoader):
    """This hands our modules to a test that imports them. A second copy would have its own guards and classes."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "aoc" or not _is_ours(PathFinder.find_spec(name)):
            return None
        return spec_from_file_location(name, _OUR_INIT, loader=cls(name, str(_OUR_INIT)))

    def exec_module(self, module: ModuleType) -> None:
        sys.modules.update(_set_aside)


def _import_ours() -> None:
    spec = spec_from_file_location("aoc", _OUR_INIT)
    assert spec and spec.loader
    sys.modules["aoc"] = module = module_from_spec(spec)
    spec.loader.exec_module(module)


def _is_ours(spec: ModuleSpec | None) -> bool:
    return bool(spec and spec.origin and Path(spec.origin).resolve() == _OUR_INIT.resolve())


def _swap(modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
    """Put these in the place of `aoc` and its submodules, and return the ones taken out."""
    removed = {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "aoc"}
    sys.modules.update(modules)
    return removed
