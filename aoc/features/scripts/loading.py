"""Loading a day that is a script, or a program that `command` runs."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path

from aoc import files
from aoc.features.scripts import redirecting
from aoc.features.scripts.command import Command
from aoc.features.scripts.execution import ScriptCode
from aoc.features.scripts.finding import ScriptWorkspace
from aoc.features.scripts.own_package import OWN_AOC, own_spec
from aoc.features.scripts.script import Script, Start, printing_program
from aoc.puzzle import Puzzle
from aoc.runner import audit
from aoc.runner.loader import DayLoader
from aoc.runner.messages import Read, Rewrite, Tell
from aoc.runner.program import Program

_LIBRARIES = {"numpy", "scipy", "networkx", "sympy", "pandas", "more_itertools", "sortedcontainers", "regex", "z3"}
_LIBRARIES |= sys.stdlib_module_names - {"this", "antigravity", "turtle", "tkinter", "readline", "pdb", "idlelib"}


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
            with audit.unheard():
                for file in self._scripts.values():  # a `command` may read them where we cannot see
                    self._tell(Read(file, files.fingerprint_of(file)))
                self._program = self._load()
        return self._program

    def compile_with(self, rewrite: Rewrite) -> None:
        if rewrite != self._rewrite:
            self._program = None
        super().compile_with(rewrite)

    def _load(self) -> Program:
        command, scripts = Command(self.workspace, self.puzzle, self._scripts), {}

        @cache
        def compiled(file: Path) -> ScriptCode:
            loader = self.read("__main__", file)
            return ScriptCode(file, loader.content, loader.get_code(""))

        def ready(file: Path) -> ScriptCode:
            source = compiled(file)
            self.swap({})
            self._import_libraries()
            return source

        for part in command.runs:
            if not self.workspace.config.command:
                start = Start(partial(ready, file := self._scripts[part]), file.parent, None)
            elif started := command.python_file(part):
                file, count = started
                start = Start(partial(ready, file), self.workspace.root, partial(_arguments, command, part, count))
            else:
                return printing_program(command.runs, command.attempts)
            scripts[part] = Script(self.workspace, self.puzzle, part, self._scripts, start)
            if part is None:
                compiled(file)  # a syntax error is the whole day's
        if 2 in scripts:
            scripts[2].earlier = scripts.get(1)
        return printing_program(scripts.keys(), lambda part, *rest: scripts[part].attempts(*rest))

    def _import_libraries(self) -> None:
        """Import the well-behaved libraries that the user's files name, so that each case's process has them."""
        code = b"\n".join(self.contents.values()).decode(errors="replace")
        if "environ" not in code:  # a library reads a variable such as OMP_NUM_THREADS as it is imported
            for name in re.findall(r"(?m)^(?:from|import) (\w+)", code):
                own = (folder / each for folder in self.import_path for each in (name, f"{name}.py"))
                if name in _LIBRARIES and name not in sys.modules and not any(map(Path.exists, own)):
                    with suppress(Exception):  # the script will meet that itself
                        import_module(name)
        redirecting.install()

    def _find_elsewhere(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        return own_spec(self.workspace) if name == OWN_AOC else super()._find_elsewhere(name, path)


def _arguments(command: Command, part: int | None, count: int, copy: str) -> list[str]:
    return command.words(copy, part)[count:]


def _import_path(root: Path, scripts: list[Path]) -> list[Path]:
    """A script's own folder, the root, then those between: its author may run it with `-m` from any of them."""
    between = [folder for script in scripts for folder in script.parents if root in folder.parents]
    return list(dict.fromkeys([*(script.parent for script in scripts), root, *between]))
