"""A user's own module called `aoc`. Ours has that name, so a script's imports of it are led to another."""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

from aoc.workspace.layout import Workspace

OWN_AOC = "your_aoc"  # the name under which a user's own module called `aoc` is imported


def own_spec(workspace: Workspace) -> ModuleSpec | None:
    """What `import aoc` would find if we were not installed."""
    folders = [folder for folder in sys.path if workspace.owns(Path(folder, "aoc/__init__.py").absolute())]
    found = PathFinder.find_spec("aoc", folders)
    if found is None:
        return None
    if found.origin:
        return spec_from_file_location(OWN_AOC, found.origin)
    spec = ModuleSpec(OWN_AOC, None)
    spec.submodule_search_locations = list(found.submodule_search_locations or ())
    return spec


def aliased(name: str) -> str:
    return OWN_AOC + name.removeprefix("aoc") if name.partition(".")[0] == "aoc" else name


@contextmanager
def own_package_first(workspace: Workspace) -> Iterator[None]:
    plain_import = builtins.__import__

    def import_(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if aliased(name) != name and not level and _means_their_own(workspace, name, globals or {}, fromlist or ()):
            name = aliased(name)
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = import_
    try:
        yield
    finally:
        builtins.__import__ = plain_import


def _means_their_own(workspace: Workspace, name: str, importer: dict[str, Any], wanted: Any) -> bool:
    if not workspace.owns(Path(importer.get("__file__") or "")):
        return False
    spec = own_spec(workspace)
    if spec is None or spec.origin:
        return spec is not None
    # A mere folder of that name offers only what is in it; any other import is of ours.
    inside = name.split(".")[1:2] or wanted
    paths = [Path(folder, each) for folder in spec.submodule_search_locations or () for each in inside]
    return any(path.is_dir() or path.with_suffix(".py").is_file() for path in paths)
