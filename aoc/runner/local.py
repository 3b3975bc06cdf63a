"""Running a day in this process, where `print`, `input` and `breakpoint` work as in a script."""

import gc
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from time import perf_counter
from types import GeneratorType

from aoc.answer import NotAnAnswer, to_answer
from aoc.errors import DayError, DebuggerQuit
from aoc.puzzle import Puzzle
from aoc.runner.loader import DayLoader
from aoc.runner.messages import Attempt, Job, Outline, Settings, Tell
from aoc.runner.program import Program
from aoc.runner.world import World
from aoc.text import normalise
from aoc.workspace.layout import Workspace

_WORTH_COLLECTING = 0.05  # seconds; a longer part may leave garbage that the next would be timed clearing

Loaded = tuple[World, Program]


class LocalRunner:
    def __init__(self, workspace: Workspace, puzzle: Puzzle, settings: Settings, tell: Tell | None = None) -> None:
        self.puzzle = puzzle
        self.sources: dict[Path, str] = {}
        self._workspace, self._settings = workspace, settings
        self._loader = DayLoader(workspace, puzzle, tell or (lambda read: self.sources.update([read])))
        self._unused: Loaded | None = None
        self._paused: dict[int | None, tuple[Loaded, Iterator[object]]] = {}  # the computation that has given part 1
        self._started = self._seconds = 0.0

    def outline(self) -> Outline:
        _, program = self._unused = self._fresh()
        return program.outline

    def run(self, job: Job) -> Attempt:
        if self._seconds > _WORTH_COLLECTING:
            gc.collect()
        self._seconds = 0.0
        try:
            paused = self._paused.pop(job.computation, None)
            loaded, answers = paused if paused and job.part == 2 else (self._fresh(), None)
            with loaded[0].entered():
                return self._attempt(job, loaded, answers)
        except DayError as error:
            if isinstance(error, DebuggerQuit) and self._settings.attended:
                raise
            return Attempt("error", seconds=self._seconds, detail=str(error))

    def generate(self, rng: object, size: int) -> str:
        world, program = self._fresh()
        with world.entered():
            text = program.generate(rng, size)
        if not isinstance(text, str):
            raise DayError(f"generate() returned a value of type {type(text).__name__}: return the input's text")
        return normalise(text)

    def close(self) -> None:
        self._paused.clear()

    def _fresh(self) -> Loaded:
        loaded, self._unused = self._unused, None
        if loaded:
            return loaded
        with (world := World(self._loader, pdb=self._settings.pdb)).entered():
            return world, self._loader.load()

    def _attempt(self, job: Job, loaded: Loaded, answers: Iterator[object] | None) -> Attempt:
        call, value, profile = loaded[1].prepare(job), None, None
        if job.profile:
            from aoc.runner.hotspots import Hotspots

            profile = Hotspots(builtins=False)  # so that a builtin's time is its caller's
        with self._settings.around(job), suppress(NotImplementedError), profile or nullcontext():
            self._started = perf_counter()
            try:
                if answers:
                    value = next(answers, None)
                else:
                    value = call() if job.computation is None else self._begin(job, loaded, call())
            finally:
                self._seconds = perf_counter() - self._started
        if value is None:
            return Attempt("unsolved", seconds=self._seconds)
        try:
            return Attempt(
                "unverified", to_answer(value), self._seconds, profile.table(self._workspace) if profile else None
            )
        except NotAnAnswer as error:
            raise DayError(f"part {job.part} {error}") from None

    def _begin(self, job: Job, loaded: Loaded, answers: Iterator[object]) -> object:
        """Take a computation of both parts as far as the job's."""
        first = next(answers, None)
        if job.part == 1:
            self._paused = {job.computation: (loaded, answers)}
            return first
        if isinstance(answers, GeneratorType):
            self._started = perf_counter()  # part 1's time is not part 2's
        return next(answers, None)
