"""A worker that is started before it is needed, so that a save waits for no process and no heavy import."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from aoc.errors import DayError
from aoc.features.play.child import Borrow, Item, Libraries, LoopChild, QuietJob
from aoc.features.play.keyboard import Keyboard
from aoc.puzzle import Puzzle
from aoc.runner.messages import Attempt, Job, Settings
from aoc.runner.worker import Worker
from aoc.workspace.layout import Workspace

_SETS_A_VARIABLE = rb"environ(\[[^]]*\]\s*=[^=]|\.setdefault|\.update|\s*\|=)|putenv"


class LoopWorker(Worker):
    """A worker that can be started in advance, and that lends the keyboard to its day."""

    child_class = LoopChild  # type: ignore[assignment]
    keyboard: Keyboard
    libraries: tuple[Item, ...] = ()  # what has been imported and compiled in it
    is_quiet = False
    is_busy = False  # a request has had no reply

    def preload(self, modules: tuple[Item, ...]) -> None:
        """Start, and import these while nobody is waiting."""
        if self._process is None:
            self._start()
        elif set(modules) <= set(self.libraries):
            return
        self.libraries = modules
        with suppress(OSError):
            self._pipe.send(Libraries(modules))

    def run(self, job: Job) -> Attempt:
        return super().run(QuietJob(*job) if self.is_quiet else job)

    def _await_reply(self) -> object:
        self.is_busy = True  # and it stays so if Ctrl-C or the poll abandons the request
        try:
            reply = super()._await_reply()
        except (DayError, EOFError, OSError):
            self.is_busy = False
            raise
        self.is_busy = False
        return reply

    def _hear(self, message: object) -> object:
        match message:
            case Libraries(modules):
                self.libraries += modules
            case Borrow(is_wanted):
                self.keyboard.lend(is_wanted)
                if is_wanted:
                    self._pipe.send(True)
            case _:
                return super()._hear(message)
        return None


class Spare:
    def __init__(self, puzzle: Puzzle, poll: Callable[[], None]) -> None:
        self._puzzle = puzzle
        self._poll = poll
        self._worker: LoopWorker | None = None
        self._sources: list[Path] = []

    def take(self, workspace: Workspace, settings: Settings) -> LoopWorker:
        """Return a worker in which no day has run."""
        if (spare := self._worker) and (
            (spare.workspace.config, spare.settings) != (workspace.config, settings)
            or not spare.is_alive()
            or (spare.libraries and _sets_a_variable(self._sources))  # since this very save
        ):
            self.close()
        worker = self._worker or LoopWorker(workspace, self._puzzle, settings, self._poll)
        self._worker = None
        return worker

    def prepare_like(self, used: LoopWorker) -> None:
        self._worker = self._worker or LoopWorker(used.workspace, self._puzzle, used.settings, self._poll)
        self._sources = [path for path in used.sources if path.suffix == ".py"]
        items = tuple(dict.fromkeys([*used.libraries, *self._sources]))
        self._worker.preload(() if _sets_a_variable(self._sources) else items)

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
