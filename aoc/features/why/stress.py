"""Searching generated inputs for one on which variants disagree, and shrinking it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from random import Random

import hypothesis
from hypothesis import strategies
from hypothesis.errors import HypothesisException

from aoc import signals
from aoc.day.registry import ALL
from aoc.errors import STOPPED, DayError, Failure
from aoc.features.why.counterexample import Counterexample
from aoc.results import Case, disagreement
from aoc.run.day import Day
from aoc.signals import monotonic

_SHRINK_SECONDS, _SHRINK_SHARE = 12, 0.4  # or that share of the budget, if it is more
_TRIES_FOR_SHORTER = 100
# Hypothesis shrinks the generator's every choice, but only for small inputs. Plain seeds reach large ones.
_STEERED, _SEEDED = strategies.randoms(use_true_random=False), strategies.randoms(use_true_random=True)
# Each pass has its largest size and its share of the tries.
_PASSES = (_STEERED, 2, 0.2), (_STEERED, 8, 0.3), (_SEEDED, 20, 0.3), (_SEEDED, 100, 0.2)
_SETTINGS = hypothesis.settings(
    database=None,
    deadline=None,
    derandomize=False,
    phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
    report_multiple_bugs=False,
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
)


class _Differs(Exception):
    """Tells Hypothesis that this input is one to shrink."""


class _Stop(BaseException):
    """Leaves Hypothesis at once: it catches only Exception."""


class StressSearch:
    def __init__(self, day: Day, generate: Callable[[Random, int], str], parts: Sequence[int], timeout: float) -> None:
        self.tried = 0
        self.found: Counterexample | None = None
        self.compared = 0  # the inputs on which two variants gave an answer
        self.last_error: str | None = None
        self._day = day
        self._generate = generate
        self._parts = parts
        self._timeout = timeout
        self._largest_tried = 0
        self._verdicts: dict[str, bool] = {}
        self._deadline = self._shrink_seconds = 0.0
        self._shorter_than = inf
        self._found_size = 1
        self._failure: BaseException | None = None

    def run(self, seed: int, tries: int, seconds: float) -> None:
        self._shrink_seconds = max(_SHRINK_SECONDS, seconds * _SHRINK_SHARE)
        for randoms, largest, share in _PASSES:
            self._deadline = monotonic() + seconds * share
            self._explore(seed, randoms, largest, max(1, round(tries * share)))
            if self.found:
                break
        # Shrinking sticks where a generator's choices depend on each other, so look afresh for a shorter start.
        while self.found and not self.found.hangs and len(self.found.input) < self._shorter_than:
            self._shorter_than = len(self.found.input)
            seed += 1
            self._explore(seed, randoms, self._found_size, _TRIES_FOR_SHORTER)

    def _explore(self, seed: int, randoms: strategies.SearchStrategy[Random], largest: int, tries: int) -> None:
        @hypothesis.seed(seed)
        @hypothesis.settings(_SETTINGS, max_examples=tries)
        @hypothesis.given(strategies.integers(1, largest), randoms)
        def attempt(size: int, rng: Random) -> None:
            self._attempt(size, rng)

        with suppress(_Differs, _Stop, HypothesisException):
            attempt()
        if self._failure:
            raise self._failure

    def _attempt(self, size: int, rng: Random) -> None:
        if monotonic() > self._deadline:
            raise _Stop
        try:
            text = self._generated(size, rng)
        except DayError as error:
            if error.__cause__ and type(error.__cause__).__module__.startswith("hypothesis"):
                raise error.__cause__ from None  # its own signal, passing through the generator
            self._failure = DayError(f"The generator failed at size {size}:\n{error}")
            raise _Stop from None
        if not text.strip() or len(text) >= self._shorter_than:
            return
        if text not in self._verdicts:
            self._verdicts[text] = self._differs(text, size)
        if self._verdicts[text]:
            raise _Differs

    def _generated(self, size: int, rng: Random) -> str:
        """Hypothesis must call the generator in this process, where one long C call could not be stopped."""
        if size > self._largest_tried:
            self._day.runner.generate(Random(size), size)  # so see first, in the worker, that a new size ends
            self._largest_tried = size
        with _time_limit(self._timeout):
            return self._generate(rng, size)

    def _differs(self, text: str, size: int) -> bool:
        self.tried += self.found is None
        case = Case("generated", "generated", text)
        for part in [self.found.part] if self.found else self._parts:
            results = [self._day.result(job) for job in next(self._day.jobs([case], [part], ALL, slow=True))]
            candidate = Counterexample(part, text, results)
            if candidate.hangs:  # every step of shrinking it would cost a whole timeout
                self.found = candidate
                raise _Stop
            if disagreement(results):
                if self.found is None:
                    self._deadline = monotonic() + self._shrink_seconds
                if self.found is None or len(text) <= len(self.found.input):
                    self.found, self._found_size = candidate, size
                return True
            self.compared += sum(result.answer is not None for result in results) > 1
            self.last_error = next((result.detail for result in results if result.failed), self.last_error)
        return False


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Stop a day's code in this process, as Ctrl-C would, and make that a DayError."""
    expired, ended = threading.Event(), threading.Event()
    deadline = monotonic() + seconds

    def expire() -> None:
        while (left := deadline - monotonic()) > 0:  # more than once, after a suspension
            if ended.wait(left):
                return
        expired.set()
        signals.interrupt(thread)

    thread = threading.get_ident()
    threading.Thread(target=expire).start()
    try:
        yield
    except KeyboardInterrupt as where:
        if expired.is_set():
            raise DayError(Failure(STOPPED, f"Stopped at the timeout of {seconds:g} s", str(where))) from None
        raise
    finally:
        ended.set()
