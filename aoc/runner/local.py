"""Running a day in this process, where `print`, `input` and `breakpoint` work as in a script."""

import gc
import os
import sys
from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import ExitStack, nullcontext, suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from types import GeneratorType
from typing import Any, NamedTuple

from aoc.day.answer import NotAnAnswer, to_answer
from aoc.errors import DayError, DebuggerQuit, Failure, Interrupted
from aoc.files import shown
from aoc.puzzle import Puzzle
from aoc.runner.audit import Audit, Stack
from aoc.runner.environment import DayEnvironment
from aoc.runner.loader import DayLoader
from aoc.runner.messages import Attempt, Job, Outline, Read, Rewrite, Settings, Tell, Unwatched
from aoc.runner.monitor import Monitor
from aoc.runner.program import Program
from aoc.text import normalise
from aoc.workspace.layout import Workspace

_WORTH_COLLECTING = 0.05  # seconds; a longer part may leave garbage that the next would be timed clearing
_HAS_SMALL_STACK = sys.platform == "win32" and sys.version_info < (3, 12)  # later ones raise before they overrun it


class Loaded(NamedTuple):
    """One import of the day."""

    environment: DayEnvironment
    program: Program


class LocalRunner:
    """It imports the day afresh for each job, so that no state carries over."""

    LEARNED = "sources", "remarks", "_seconds", "_words", "_stopped_for"  # what a forked copy hands back

    def __init__(self, workspace: Workspace, puzzle: Puzzle, settings: Settings, tell: Tell | None = None) -> None:
        self.workspace, self.puzzle, self._settings = workspace, puzzle, settings
        self.sources: dict[Path, str] = {}
        self.unwatched = Unwatched()
        self.tell = tell or self._hear
        self.remarks: list[str] = []
        self.show: Any = None
        self._audit = Audit(workspace, self.tell)
        self._loader = (workspace.loader_for(puzzle) or DayLoader)(workspace, puzzle, self._audit.hear_of_code)
        self._words = ""  # the monitor's last, on how the part was going
        self._stopped_for: Failure | None = None
        self._unused: Loaded | None = None  # the import that gave the outline, which the first job can still use
        self._paused: dict[int | None, tuple[Loaded, Iterator[object]]] = {}  # the computation that has given part 1
        self._started = self._seconds = 0.0

    def outline(self) -> Outline:
        environment = self._new_environment()
        with environment.entered():
            self._unused = Loaded(environment, self._loader.load())
        return self._unused.program.outline

    def run(self, job: Job) -> Attempt:
        if self._seconds > _WORTH_COLLECTING:
            gc.collect()
        self._seconds, self._words, self._stopped_for, self.remarks = 0.0, "", None, []
        try:
            with ExitStack() as probes:
                for probe in job.probes:
                    probes.enter_context(probe.around_job(self, job))
                paused = self._paused.pop(job.computation, None)
                loaded, answers = paused if paused and job.part == 2 else (self._unused, None)
                self._unused = None
                environment = loaded.environment if loaded else self._new_environment()
                with environment.entered():
                    attempt = self._attempt(job, loaded or Loaded(environment, self._loader.load()), answers)
        except DayError as error:
            if isinstance(error, DebuggerQuit) and self._settings.interactive:
                raise
            return Attempt("error", seconds=self._seconds, failure=error.failure)
        except Interrupted as where:
            return self._interrupted(str(where))
        notes = "\n".join(filter(None, [attempt.notes, *(self.remarks if attempt.answer else ())]))
        return attempt._replace(notes=notes or None, doubt=self._overflow(environment.overflow) or attempt.doubt)

    def generate(self, rng: object, size: int) -> str:
        with self._new_environment().entered():
            text = self._loader.load().generate(rng, size)
        if not isinstance(text, str):
            raise DayError(f"generate() returned a value of type {type(text).__name__}: return the input's text")
        return normalise(text)

    def import_anew(self, rewrite: Rewrite) -> None:
        """For a probe: have the job import the user's modules itself, compiled in this way."""
        self._unused = None
        self._loader.compile_with(rewrite)

    def close(self) -> None:
        self._paused.clear()

    def _new_environment(self) -> DayEnvironment:
        return DayEnvironment(self._loader, self._audit, pdb=self._settings.pdb)

    def _hear(self, message: object) -> None:
        if isinstance(message, Read):
            message.note_in(self.sources)
        elif isinstance(message, Unwatched):
            self.unwatched = message

    def _attempt(self, job: Job, loaded: Loaded, answers: Iterator[object] | None) -> Attempt:
        """Run and time the part. `answers` is a computation that is paused after part 1."""
        if loaded.program.attempt:
            return loaded.program.attempt(job, partial(self._apart, job, loaded.environment), self._settings)
        call = loaded.program.prepare(job, self.show)

        def part() -> object:
            if answers:
                return next(answers, None)
            return call() if job.computation is None else self._begin(job, loaded, call())

        value, is_written = None, False
        with suppress(*loaded.program.unwritten):
            value = self._watched(job, part)
            is_written = job.computation is None or job.part == 1  # `solve()` may not have got to part 2 yet
        if value is None:
            return Attempt("unsolved", seconds=self._seconds, is_written=is_written)
        try:
            return Attempt("unverified", to_answer(value), self._seconds)
        except NotAnAnswer as error:
            raise DayError(f"part {job.part} {error}") from None

    def _watched(self, job: Job, call: Callable[[], object]) -> object:
        """Time the call, with the job's probes around it and the monitor beside it."""

        def timed() -> object:
            monitor.thread = get_ident()
            with ExitStack() as probes:
                for probe in job.probes:
                    probes.enter_context(probe.around_part(self, job))
                self._started = self._now()
                try:
                    return call()
                finally:
                    self._seconds = self._now() - self._started

        with self._settings.progress_display(job) if self._settings.progress_display else nullcontext() as display:
            monitor = Monitor(self._settings, self.workspace, [self.tell, *filter(None, [display])])
            try:
                with monitor:
                    if _HAS_SMALL_STACK and not sys.gettrace():  # a debugger may follow only this thread
                        from aoc.runner import large_stack

                        value = large_stack.call(timed)
                    else:
                        value = timed()
            finally:
                self._words = monitor.progress.words
                self._stopped_for = monitor.stopped_for
        if monitor.stopped_for:  # it has caught the interruption, so its work is cut short
            raise KeyboardInterrupt
        return value

    def _apart(self, job: Job, environment: DayEnvironment, call: Callable[[], object]) -> Any:
        """Make the call as the job's part, in a copy of this process where the system can fork."""
        self.remarks = []
        if sys.platform == "win32":
            return self._watched(job, call)
        from aoc.runner import forking

        def in_copy() -> object:
            self._audit.pid = os.getpid()
            try:
                value = self._watched(job, call)
            except BaseException as error:
                value = environment.explained(error)
            self._audit.hear_from_children()
            return value, [{name: vars(owner)[name] for name in owner.LEARNED} for owner in owners]

        owners: list[Any] = [self, self._audit, self._loader]
        (value, learned), was_pressed = forking.call(in_copy)
        for owner, values in zip(owners, learned, strict=True):
            vars(owner).update(values)
        if isinstance(value, BaseException):
            raise value
        if was_pressed:
            raise Interrupted
        return value

    def _begin(self, job: Job, loaded: Loaded, answers: Iterator[object]) -> object:
        """Take a computation of both parts as far as the job's."""
        first = next(answers, None)
        if job.part == 1:
            self._paused = {job.computation: (loaded, answers)}
            return first
        if isinstance(answers, GeneratorType):
            self._started = self._now()  # part 1's time is not part 2's
        return next(answers, None)

    def _now(self) -> float:
        return perf_counter() - self._settings.suspended()

    def _overflow(self, stack: Stack | None) -> str | None:
        """Return the doubt that an overflow casts on the answer, with the user's own line."""
        own = [(shown(Path(file)), line) for file, line, _ in stack or () if self.workspace.owns(Path(file))]
        where = " in {}, line {}".format(*own[0]) if own else ""
        return f"a number overflowed{where}" if stack else None

    def _interrupted(self, where: str) -> Attempt:
        """The monitor ends only this part, but Ctrl-C ends the run."""
        where = "\n".join(filter(None, (where, self._words, *self.remarks)))
        if self._stopped_for is None:
            raise Interrupted(where) from None
        return Attempt("error", None, self._seconds, self._stopped_for._replace(frames=where))
