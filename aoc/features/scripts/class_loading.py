"""Importing a class day from outside `days/`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location

from aoc.day.solution import Solution
from aoc.puzzle import Puzzle
from aoc.runner.loader import DayLoader
from aoc.runner.messages import Tell
from aoc.runner.program import class_in
from aoc.workspace.layout import Workspace

_NAMELESS = "your_day"  # for a file whose path is no module's name, or is the name of another module


class ClassLoader(DayLoader):
    """The day is imported by its path from the root, so that its relative imports work."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle, tell: Tell) -> None:
        super().__init__(workspace, puzzle, tell)
        self._file = workspace.day_file(puzzle)
        self.import_path += filter(lambda folder: workspace.root in folder.parents, self._file.parents)
        path = workspace.name_of(self._file).removesuffix(".py")
        is_taken = path.partition("/")[0] in {"aoc", *sys.stdlib_module_names}
        self._name = _NAMELESS if is_taken or "." in path else path.replace("/", ".")

    def load_class(self) -> type[Solution]:
        return class_in(import_module(self._name), self._file)

    def _search(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        if name == self._name:
            loader = self.read(name, self._file)
            return spec_from_file_location(name, self._file, loader=loader, submodule_search_locations=None)  # type: ignore[arg-type, unused-ignore]
        return self._locate(name) if self._name.startswith(f"{name}.") else super()._search(name, path)
