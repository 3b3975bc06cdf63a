"""Running a day in this process, where `print`, `input` and `breakpoint` work as in a script."""

import gc
import sys
from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from time import perf_counter
from types import GeneratorType
from typing import TYPE_CHECKING, NamedTuple

from aoc.answer import NotAnAnswer, to_answer
from aoc.errors import DayError, DebuggerQuit, Interrupted
from aoc.files import shown
from aoc.puzzle import Puzzle
from aoc.runner.audit import Audit, Stack
from aoc.runner.environment import DayEnvironment
from aoc.runner.interpreter import IS_PYPY
from aoc.runner.loader import DayLoader
from aoc.runner.messages import Attempt, Job, Outline, Read, Settings, Tell, Unwatched
from aoc.runner.monitor import Monitor
from aoc.runner.program import Program
from aoc.text import normalise
from aoc.workspace.layout import Workspace

if TYPE_CHECKING:
    from aoc.film import Camera
    from aoc.runner.hotspots import Hotspots
    from aoc.traps.watching import Watcher

_WORTH_COLLECTING = 0.05  # seconds; a longer part may leave garbage that the next would be timed clearing
_HAS_SMALL_STACK = sys.platform == "win32" and sys.version_info < (3, 12)  # later ones raise before they overrun it


class Loaded(NamedTuple):
    environment: DayEnvironment
    program: Program


class LocalRunner:
    def __init__(self, workspace: Workspace, puzzle: Puzzle, settings: Settings, tell: Tell | None = None) -> None:
        self.puzzle = puzzle
        self.sources: dict[Path, str] = {}
        self.unwatched = Unwatched()
        self._workspace, self._settings = workspace, settings
        self._tell = tell or self._hear
        self._watcher: Watcher | None = None
        if settings.traps:
            from aoc.traps import watching

            self._watcher = watching.Watcher(self._tell)
        self._audit = Audit(workspace, self._tell)
        self._loader = DayLoader(
            workspace, puzzle, self._audit.hear_of_code, self._watcher.compile if self._watcher else None
        )
        self._monitor: Monitor | None = None
        self._profile: Hotspots | None = None
        self._camera: Camera | None = None
        self._unused: Loaded | None = None
        self._latest: Loaded | None = None  # kept only on PyPy
        self._paused: dict[int | None, tuple[Loaded, Iterator[object]]] = {}  # the computation that has given part 1
        self._started = self._seconds = 0.0

    def outline(self) -> Outline:
        self._unused = self._fresh()
        return self._unused.program.outline

    def run(self, job: Job) -> Attempt:
        if self._seconds > _WORTH_COLLECTING:
            self._collect_garbage()
        self._seconds, self._monitor, self._profile = 0.0, None, None
        if self._watcher and job.watch:
            self._watcher.begin(job.watch)
            self._unused = None  # what it did on import was not watched
        if job.film and not self._camera:
            from aoc.film import Camera

            self._camera = Camera(self._tell)
        try:
            paused = self._paused.pop(job.computation, None)
            loaded, answers = paused if paused and job.part == 2 else (self._fresh(), None)
            self._latest = loaded if IS_PYPY else None
            with loaded.environment.entered():
                attempt = self._attempt(job, loaded, answers)
            return self._minding_overflow(attempt, loaded.environment.overflow)
        except DayError as error:
            if isinstance(error, DebuggerQuit) and self._settings.interactive:
                raise
            return Attempt("error", seconds=self._seconds, detail=str(error))
        except Interrupted as where:
            return self._interrupted(str(where))
        finally:
            if self._camera:
                self._camera.finish()

    def generate(self, rng: object, size: int) -> str:
        environment, program = self._fresh()
        with environment.entered():
            text = program.generate(rng, size)
        if not isinstance(text, str):
            raise DayError(f"generate() returned a value of type {type(text).__name__}: return the input's text")
        return normalise(text)

    def close(self) -> None:
        self._paused.clear()

    def _collect_garbage(self) -> None:
        gc.collect()
        if latest := self._latest:
            from aoc.runner import pypy

            is_paused = any(loaded is latest for loaded, _ in self._paused.values())
            pypy.give_back_memory([] if is_paused else latest.environment.modules.values())

    def _fresh(self) -> Loaded:
        loaded, self._unused = self._unused, None
        if loaded:
            return loaded
        environment = DayEnvironment(self._loader, self._audit, pdb=self._settings.pdb)
        with environment.entered():
            return Loaded(environment, self._loader.load())

    def _hear(self, message: object) -> None:
        if isinstance(message, Read):
            message.note_in(self.sources)
        elif isinstance(message, Unwatched):
            self.unwatched = message

    def _minding_overflow(self, attempt: Attempt, overflow: Stack | None) -> Attempt:
        if not (overflow and attempt.answer):
            return attempt
        own = [(shown(Path(file)), line) for file, line, _ in overflow if self._workspace.owns(Path(file))]
        where = " in {}, line {}".format(*own[0]) if own else ""
        return attempt._replace(doubt=f"a number overflowed{where}")

    def _attempt(self, job: Job, loaded: Loaded, answers: Iterator[object] | None) -> Attempt:
        call, value = loaded.program.prepare(job, self._camera and self._camera.show), None

        def timed() -> object:
            monitor.thread = get_ident()
            with self._profile or nullcontext():
                self._started = self._now()
                try:
                    if answers:
                        return next(answers, None)
                    return call() if job.computation is None else self._begin(job, loaded, call())
                finally:
                    self._seconds = self._now() - self._started

        is_written = False
        with self._observed(job) as monitor, suppress(*loaded.program.unwritten):
            if _HAS_SMALL_STACK and not sys.gettrace():  # a debugger may follow only this thread
                from aoc.runner import large_stack

                value = large_stack.call(timed)
            else:
                value = timed()
            is_written = job.computation is None or job.part == 1  # `solve()` may not have got to part 2 yet
        if self._monitor and self._monitor.stopped_for:  # it has caught the interruption, so its work is cut short
            raise KeyboardInterrupt
        if value is None:
            return Attempt("unsolved", seconds=self._seconds, is_written=is_written)
        if isinstance(value, Attempt):
            return value._replace(detail="\n".join(filter(None, (value.detail, self._table()))) or None)
        try:
            return Attempt("unverified", to_answer(value), self._seconds, self._table())
        except NotAnAnswer as error:
            raise DayError(f"part {job.part} {error}") from None

    @contextmanager
    def _observed(self, job: Job) -> Iterator[Monitor]:
        if job.profile:
            from aoc.runner.hotspots import Hotspots

            self._profile = Hotspots(builtins=False)  # so that a builtin's time is its caller's
        with self._settings.progress_display(job) if self._settings.progress_display else nullcontext() as show:
            listeners = [self._tell, *filter(None, [show])]
            self._monitor = Monitor(job, self._settings, self._workspace, listeners)
            with self._monitor:
                yield self._monitor

    def _now(self) -> float:
        return perf_counter() - self._settings.suspended()

    def _table(self) -> str | None:
        return self._profile.table(self._workspace) if self._profile else None

    def _interrupted(self, where: str) -> Attempt:
        """By the monitor, which ends only this part; or by Ctrl-C."""
        if self._monitor is None:
            raise Interrupted(where)
        progress = self._monitor.progress
        lines = "\n".join(filter(None, (where, progress.words, self._table())))
        if self._monitor.stopped_for is None:
            raise Interrupted(lines) from None
        reason, is_timeout = self._monitor.stopped_for
        detail = f"{reason}, at:\n{lines}" if lines else f"{reason}."
        return Attempt("timeout" if is_timeout else "error", None, self._seconds, detail, progress.total)

    def _begin(self, job: Job, loaded: Loaded, answers: Iterator[object]) -> object:
        """Take a computation of both parts as far as the job's."""
        first = next(answers, None)
        if job.part == 1:
            self._paused = {job.computation: (loaded, answers)}
            return first
        if isinstance(answers, GeneratorType):
            self._started = self._now()  # part 1's time is not part 2's
        return next(answers, None)
