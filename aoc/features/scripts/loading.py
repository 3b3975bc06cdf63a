"""Loading a day that is a script, or a program that `command` runs."""

from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path

from aoc import files
from aoc.features.scripts import redirecting
from aoc.features.scripts.command import Command
from aoc.features.scripts.execution import ScriptCode
from aoc.features.scripts.finding import ScriptWorkspace
from aoc.features.scripts.own_package import OWN_AOC, own_spec
from aoc.features.scripts.script import script_program
from aoc.features.scripts.script_file import Fresh
from aoc.puzzle import Puzzle
from aoc.runner.loader import DayLoader
from aoc.runner.messages import Read, Rewrite, Tell
from aoc.runner.program import Program


class ScriptLoader(DayLoader):
    workspace: ScriptWorkspace

    def __init__(self, workspace: ScriptWorkspace, puzzle: Puzzle, tell: Tell) -> None:
        super().__init__(workspace, puzzle, tell)
        self._scripts = workspace.script_files(puzzle)
        self.import_path = _import_path(workspace.root, list(self._scripts.values()))
        self._program: Program | None = None
        redirecting.install()  # before NumPy takes hold of `open`

    def load(self) -> Program:
        if not self._scripts:
            return super().load()
        if self._program is None:
            self._watch_scripts()
            has_command = self.workspace.config.command
            self._program = Command(self.workspace, self.puzzle, self._scripts).program if has_command else self._load()
        return self._program

    def compile_with(self, rewrite: Rewrite) -> None:
        if rewrite != self._rewrite:
            self._program = None
        super().compile_with(rewrite)

    def _watch_scripts(self) -> None:
        """Each part's file, and those that would change what runs if they were written."""
        for file in self.workspace.class_file(self.puzzle), *self.workspace.awaited_scripts(self.puzzle):
            if file not in self._scripts.values():
                self._tell(Read(file, ""))
        for file in self._scripts.values():
            self._tell(Read(file, files.fingerprint_of(file)))

    def _load(self) -> Program:
        @cache
        def source_of(file: Path) -> ScriptCode:
            loader = self._read("__main__", file)
            return ScriptCode(file, loader.content, loader.get_code(""))

        return script_program(self.workspace, self.puzzle, self._scripts, Fresh(source_of, lambda: self.swap({})))

    def _find_elsewhere(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        return own_spec(self.workspace) if name == OWN_AOC else super()._find_elsewhere(name, path)


def _import_path(root: Path, scripts: list[Path]) -> list[Path]:
    """A script's own folder, the root, then those between: its author may run it with `-m` from any of them."""
    between = [folder for script in scripts for folder in script.parents if root in folder.parents]
    return list(dict.fromkeys([*(script.parent for script in scripts), root, *between]))
