"""Running a day in this process, where `print`, `input` and `breakpoint` work as in a script."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from time import perf_counter
from types import GeneratorType
from typing import Any, NamedTuple

from aoc.answer import NotAnAnswer, to_answer
from aoc.errors import DayError, Interrupted
from aoc.puzzle import Puzzle
from aoc.registry import SOLVE
from aoc.runner.loader import DayLoader, Modules
from aoc.runner.protocol import Around, Outcome, Outline, Task
from aoc.solution import Solution, answers_of_solve, parameters
from aoc.text import normalise
from aoc.workspace.layout import Workspace

_STACK_BYTES = 120 * 2**20  # what Linux leaves free below a running program's stack
_WORTH_COLLECTING = 0.05  # seconds; a longer part may leave garbage that the next would be timed clearing


class _Paused(NamedTuple):
    """A `solve()` that has given part 1."""

    next_task: Task
    answers: Iterator[object]
    modules: Modules


class LocalRunner:
    def __init__(self, workspace: Workspace, puzzle: Puzzle, around: Around = nullcontext) -> None:
        self._root = workspace.root
        self._loader = DayLoader(workspace, puzzle)
        self._around = around
        self._modules: Modules = {}
        self._unused: type[Solution] | None = None
        self._paused: _Paused | None = None
        self._started = self._seconds = 0.0
        self._recursion_limit = _deepen_stack()
        if sys.path[0] != str(self._root):
            sys.path.insert(0, str(self._root))  # for the processes that the day spawns

    def outline(self) -> Outline:
        with self._inside_day():
            day = self._unused = self._fresh_class()
            return Outline(day._registry, parameters(day), callable(getattr(day, "generate", None)))

    def run(self, task: Task) -> Outcome:
        if self._seconds > _WORTH_COLLECTING:
            self._modules = self._modules if self._unused else {}
            gc.collect()
        self._seconds = 0.0
        try:
            with self._inside_day():
                return self._attempt(task)
        except DayError as error:
            return Outcome("error", seconds=self._seconds, detail=str(error))

    def generate(self, rng: object, size: int) -> str:
        with self._inside_day():
            day: Any = self._fresh_class()
            text = day.generate(rng, size)
        if not isinstance(text, str):
            raise DayError(f"generate() returned a value of type {type(text).__name__}: return the input's text")
        return normalise(text)

    def pace(self) -> float:
        """The seconds that a fixed piece of work takes: how fast this machine is running just now."""
        started = perf_counter()
        sum(number * number for number in range(10_000))
        return perf_counter() - started

    def close(self) -> None:
        self._paused = None

    def _attempt(self, task: Task) -> Outcome:
        call = self._prepare(task)
        profile = None
        if task.profile:
            from cProfile import Profile

            profile = Profile(builtins=False)  # so that a builtin's time is its caller's
        value = None
        with self._around(task), suppress(NotImplementedError), profile or nullcontext():
            self._started = perf_counter()
            try:
                value = call()
            finally:
                self._seconds = perf_counter() - self._started
        if value is None:
            return Outcome("unsolved", seconds=self._seconds)
        try:
            outcome = Outcome("unverified", to_answer(value), self._seconds)
        except NotAnAnswer as error:
            raise DayError(f"part {task.part} {error}") from None
        if profile:
            from aoc.runner.hotspots import hotspots

            return outcome._replace(detail=hotspots(profile, self._root))
        return outcome

    def _prepare(self, task: Task) -> Callable[[], object]:
        """Do all that must not be timed, and return the rest."""
        paused = self._paused
        if paused and paused.next_task == task._replace(profile=False):
            self._paused = self._unused = None
            self._loader.swap(paused.modules)
            return lambda: next(paused.answers, None)

        day, params = self._fresh_class(), task.params
        if params:
            from copy import deepcopy

            params = deepcopy(params)
        variant = day._registry[task.part][task.variant]
        if variant == SOLVE:
            modules = self._loader.imported()
            return lambda: self._solve(day(task.text, **params), task, modules)
        return lambda: getattr(day(task.text, **params), variant.method)()

    def _solve(self, solution: Solution, task: Task, modules: Modules) -> object:
        answers = answers_of_solve(solution)
        first = next(answers, None)
        if task.part == 1:
            if solution._registry[2].get(task.variant) == SOLVE:
                self._paused = _Paused(task._replace(part=2, profile=False), answers, modules)
            return first
        if isinstance(answers, GeneratorType):
            self._started = perf_counter()  # part 1's time is not part 2's
        return next(answers, None)

    def _fresh_class(self) -> type[Solution]:
        day, self._unused = self._unused or self._loader.load(), None
        return day

    @contextmanager
    def _inside_day(self) -> Iterator[None]:
        """Set the interpreter up for the day and put it back after. Whatever it raises becomes a DayError."""
        streams, limit, folder = (sys.stdin, sys.stdout, sys.stderr), sys.getrecursionlimit(), Path.cwd()
        outer_modules = self._loader.swap(self._modules)
        sys.meta_path.insert(0, self._loader)
        sys.setrecursionlimit(max(limit, self._recursion_limit))
        sys.set_int_max_str_digits(0)
        try:
            yield
        except DayError:
            raise
        except BaseException as error:
            from aoc.runner import tracebacks

            if isinstance(error, KeyboardInterrupt):
                raise Interrupted(tracebacks.own_frames(error, self._root)) from None
            raise DayError(tracebacks.describe(error, self._root)) from error
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
            sys.setrecursionlimit(limit)
            os.chdir(folder)
            sys.meta_path.remove(self._loader)
            self._modules = self._loader.swap(outer_modules)


def _deepen_stack() -> int:
    """The recursion limit at which runaway recursion still raises, rather than crashes."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        with suppress(ValueError, OSError):
            if 0 <= soft < _STACK_BYTES:
                resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
            return 50_000
    return 11_000
