"""A worker that is started before it is needed, so that a save waits for no process and no heavy import."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from aoc.puzzle import Puzzle
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.layout import Workspace

_SETS_A_VARIABLE = rb"environ(\[[^]]*\]\s*=[^=]|\.setdefault|\.update|\s*\|=)|putenv"


class Spare:
    def __init__(self, puzzle: Puzzle, poll: Callable[[], None], lend: Callable[[bool], None]) -> None:
        self._puzzle, self._poll, self._lend = puzzle, poll, lend
        self._worker: Worker | None = None
        self._made_for: object = None
        self._sources: list[Path] = []

    def take(self, workspace: Workspace, settings: Settings) -> Worker:
        """A worker in which no day has run."""
        if self._worker and (self._made_for != (workspace.config, settings) or not self._worker.is_alive()):
            self.close()
        if self._worker and self._worker.libraries and _sets_a_variable(self._sources):  # since this very save
            self.close()
        worker, self._worker = self._worker, None
        return worker or Worker(workspace, self._puzzle, settings, self._poll, self._lend)

    def prepare_like(self, used: Worker) -> None:
        if self._worker is None:
            self._worker = Worker(used.workspace, self._puzzle, used.settings, self._poll, self._lend)
            self._made_for = used.workspace.config, used.settings
        self._sources = [path for path in used.sources if path.suffix == ".py"]
        self._worker.preload([] if _sets_a_variable(self._sources) else used.libraries)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None


def _sets_a_variable(sources: Iterable[Path]) -> bool:
    """A library reads one such as OMP_NUM_THREADS as it is imported, so the day must do the importing."""
    for source in sources:
        with suppress(OSError):
            if re.search(_SETS_A_VARIABLE, source.read_bytes()):
                return True
    return False
