"""A second solution from anywhere on disk, as a workspace that a worker can run."""

import os
import re
import shutil
from pathlib import Path

from aoc import files
from aoc.features.scripts.finding import CLASS_DAY, ScriptWorkspace
from aoc.features.scripts.tokenless import hide_every_secret
from aoc.puzzle import Puzzle
from aoc.workspace.layout import Workspace, nearest_root, puzzle_at

_IN_PLACE_OF_THE_DAY = """\
import pathlib as _pathlib, sys as _sys
__file__ = {file!a}
_sys.path[:0] = {folders!a}
exec(compile(_pathlib.Path(__file__).read_bytes(), __file__, "exec"))
"""


class Guest(ScriptWorkspace):
    """It keeps no notes, and its worker has no token. `scratch` is an empty folder that outlasts the worker."""

    def __init__(self, file: Path, puzzle: Puzzle, host: Workspace, scratch: Path) -> None:
        is_class = re.search(CLASS_DAY, files.read_bytes(file))
        home = file.parents[2] if puzzle_at(file) else nearest_root(file.parent) or file.parent
        # A Python file is run by the host's command only if that takes any Python file, as `pypy {file}` does.
        takes_python = host.day_file(puzzle).suffix == ".py" and any("{file" in word for word in host.config.command)
        is_foreign = file.suffix == ".py" and (is_class or not takes_python)
        super().__init__(home, host.config._replace(command=()) if is_foreign else host.config)
        self._script = None if is_class else file
        self._scratch = self.notes = scratch
        if is_class and file != self.class_file(puzzle):
            self._stand_in_for(file, puzzle)

    def script_files(self, puzzle: Puzzle) -> dict[int | None, Path]:
        return {None: self._script} if self._script else {}

    def save_note(self, path: Path, data: bytes, *, durable: bool = False) -> None:
        pass

    def prepare_process(self) -> None:
        hide_every_secret(os.environ, self._scratch)

    def _stand_in_for(self, file: Path, puzzle: Puzzle) -> None:
        """A class is imported from `days/`, so make one that leads to the file, with the modules that it may share."""
        home, self.root = self.root, self._scratch
        for module in (home / "days").rglob("*.py"):
            copy = self.root / module.relative_to(home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(module, copy)
        source = _IN_PLACE_OF_THE_DAY.format(file=str(file), folders=[str(file.parent), str(home)])
        self.class_file(puzzle).parent.mkdir(parents=True, exist_ok=True)
        self.class_file(puzzle).write_text(source, encoding="ascii")
