"""A second solution from anywhere on disk, as a workspace that a worker can run."""

import os
import re
from pathlib import Path

from aoc.features.scripts.class_days import is_class_day
from aoc.features.scripts.facts import hide_token
from aoc.features.scripts.finding import ScriptWorkspace
from aoc.puzzle import Puzzle
from aoc.workspace.layout import Workspace, nearest_root, puzzle_at


class Guest(ScriptWorkspace):
    """It keeps no notes, and its worker has no token. `scratch` is an empty folder that outlasts the worker."""

    def __init__(self, file: Path, puzzle: Puzzle, host: Workspace, scratch: Path) -> None:
        home = file.parents[2] if puzzle_at(file) else nearest_root(file.parent) or file.parent
        is_class = is_class_day(file, home)
        # A Python file is run by the host's command only if that takes any Python file, as `pypy {file}` does.
        takes_python = host.day_file(puzzle).suffix == ".py" and any("{file" in word for word in host.config.command)
        is_foreign = file.suffix == ".py" and (is_class or not takes_python)
        super().__init__(home, host.config._replace(command=()) if is_foreign else host.config)
        self._file, self._is_class = file, is_class
        self._scratch = self.notes = scratch

    def day_files(self, puzzle: Puzzle) -> list[Path]:
        return [self._file]

    def script_files(self, puzzle: Puzzle) -> dict[int | None, Path]:
        return {} if self._is_class else {None: self._file}

    def save_note(self, path: Path, data: bytes, *, durable: bool = False) -> None:
        pass

    def prepare_process(self) -> None:
        """Someone else's code may look for the token under any name."""
        for name, value in list(os.environ.items()):
            if re.search(r"(?i)session|token|cookie", name) or re.search(r"[0-9a-fA-F]{96}", value):
                del os.environ[name]
        hide_token(os.environ, self._scratch)
