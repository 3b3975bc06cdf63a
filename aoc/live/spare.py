"""A worker that is started before it is needed, so that a save waits for no process and no heavy import."""

from collections.abc import Callable

from aoc.puzzle import Puzzle
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.layout import Workspace


class Spare:
    def __init__(self, puzzle: Puzzle, poll: Callable[[], None], lend: Callable[[bool], None]) -> None:
        self._puzzle, self._poll, self._lend = puzzle, poll, lend
        self._worker: Worker | None = None
        self._made_for: object = None

    def take(self, workspace: Workspace, settings: Settings) -> Worker:
        """A worker in which no day has run."""
        if self._worker and (self._made_for != (workspace.config, settings) or not self._worker.is_alive()):
            self.close()
        worker, self._worker = self._worker, None
        return worker or Worker(workspace, self._puzzle, settings, self._poll, self._lend)

    def prepare_like(self, used: Worker) -> None:
        if self._worker is None:
            self._worker = Worker(used.workspace, self._puzzle, used.settings, self._poll, self._lend)
            self._made_for = used.workspace.config, used.settings
        self._worker.preload(used.libraries)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None
