"""Cutting the input down to a small one on which two solutions disagree.

The second solution's answer for the whole input never leaves this file, and nor does anything that it prints or raises.
"""

import builtins
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aoc.day.answer import is_picture
from aoc.day.registry import ALL
from aoc.errors import DayError, Failure
from aoc.features.scripts.account import NotFed
from aoc.features.why import cutting
from aoc.features.why.counterexample import Counterexample
from aoc.features.why.guest import Guest
from aoc.results import Case, Result
from aoc.run.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.signals import monotonic
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

_FEW_LINES = 5  # enough to stop looking for a smaller cut
_WAYS_DOWN = 30
_EXAMPLE_SECONDS = 1
# A cut is taken to hang after this long, and this many times what the last good one took.
_LEAST_SECONDS, _SLOWDOWN = 0.08, 3
_LEGIBLE_SHARE = 0.2  # of an input, whose letter art may still be read with the rest of its dots missing
_TELLING_LENGTH = 4  # of an answer that is not found inside another by chance


class _Verdict(NamedTuple):
    disagrees: bool
    may_show: bool  # and neither answer gives the whole input's away


class Solver:
    """One part of a solution, run in silence and off the record. `poll` may raise to abandon the work."""

    def __init__(self, workspace: Workspace, day_files: DayFiles, part: int, poll: Callable[[], None]) -> None:
        self.part = part
        self.seconds = 0.0  # that the last run took
        self._examples = [example for example in day_files.examples() if example.expected]
        settings = Settings(silent=True, memory=workspace.config.memory)
        self._worker = Worker(workspace, day_files.puzzle, settings, poll)
        self._day: Day | None = None

    def variants(self) -> list[str]:
        """The default comes first. Raises DayError if the solution fails to import."""
        return self._loaded().variants(self.part, ALL, slow=True)

    def result(self, case: Case, variant: str, limit: float = inf) -> Result:
        try:
            return self._run(self._loaded(), case, variant, limit)
        except DayError as error:
            return Result(self._worker.puzzle, "error", failure=error.failure)

    def close(self) -> None:
        self._worker.close()

    def _loaded(self) -> Day:
        if self._day is None or not self._worker.is_alive():
            self._worker.close()
            self._day = Day(self._worker, None)
            if self._day.outline.parameters is None:  # a script: the examples show which line is its answer
                self._teach(self._day)
        return self._day

    def _teach(self, day: Day) -> None:
        for example in list(self._examples):
            self._run(day, example, ALL, _EXAMPLE_SECONDS)
            if not self._worker.is_alive():  # and what it had learnt has gone too
                self._examples.remove(example)
                self._loaded()
                return

    def _run(self, day: Day, case: Case, variant: str, limit: float) -> Result:
        if (known := day.outline.parameters) is not None:
            case = case._replace(params={name: value for name, value in case.params.items() if name in known})
        parts = [min(case.expected)] if case.expected else [self.part]
        [job] = next(day.jobs([case], parts, variant))
        started = monotonic()
        result = day.result(job._replace(limit=limit))
        self.seconds = monotonic() - started
        return result


@contextmanager
def guest_solver(file: Path, day_files: DayFiles, part: int, poll: Callable[[], None]) -> Iterator[Solver]:
    with TemporaryDirectory(prefix="aoc-why-", ignore_cleanup_errors=True) as scratch:
        guest = Guest(file.resolve(), day_files.puzzle, day_files.workspace, Path(scratch).resolve())
        with closing(Solver(guest, day_files, part, poll)) as solver:
            yield solver


class Side:
    """One of the two that are compared."""

    def __init__(self, name: str, solver: Solver, variant: str) -> None:
        self.name, self.solver, self._variant = name, solver, variant
        self._limit = self._limit_on_whole = inf

    def result(self, case: Case, limit: float = inf) -> Result:
        return self.solver.result(case, self._variant, min(limit, self._limit))

    def adapt_limit(self) -> None:
        self._limit = _LEAST_SECONDS + _SLOWDOWN * self.solver.seconds
        if self._limit_on_whole == inf:
            self._limit_on_whole = self._limit

    def reset_limit(self) -> None:
        self._limit = self._limit_on_whole


class Comparison:
    def __init__(self, case: Case, own: Side, own_answer: str, other: Side) -> None:
        self.name = other.name
        self.smallest: Counterexample | None = None
        self.agree: bool | None = None  # on the whole input, once that is known
        self.is_guessed = False  # nothing shows which line that the other prints is its answer
        self._case, self._own, self._own_answer, self._other = case, own, own_answer, other
        self._secret = ""
        self._verdicts: dict[int, _Verdict] = {}

    def on_whole_input(self, limit: float) -> str | None:
        """Sets `agree`, or else tells why the other gave no answer."""
        result = self._other.result(self._case, limit)
        if result.answer is None:
            return failure_of(result.status, result.failure)
        self._other.adapt_limit()
        self._secret, self.is_guessed = result.answer, bool(result.doubt)
        self.agree = result.answer == self._own_answer
        return None

    def cut(self) -> None:
        """The quick way down may lead through cuts that cannot be shown. If it ends on one, go round them."""
        for seed in range(_WAYS_DOWN):
            end = self._descend(lambda text: self._judge(text).disagrees, seed)
            if end and not self._judge(end).may_show:
                self._descend(lambda text: self._judge(text).may_show, seed)
            if self.smallest and len(self.smallest.input.splitlines()) <= _FEW_LINES:
                return

    def _descend(self, holds: Callable[[str], bool], seed: int) -> str | None:
        self._own.reset_limit()
        self._other.reset_limit()
        return min(cutting.smaller(self._case.text, holds, seed=seed), key=len, default=None)

    def _judge(self, text: str) -> _Verdict:
        if hash(text) not in self._verdicts:
            results = self._disagreement(self._case._replace(text=text))
            may_show = bool(results) and not any(self._gives_away(result.answer or "", text) for result in results)
            if results:
                self._own.adapt_limit()
                self._other.adapt_limit()
            if may_show and (self.smallest is None or _size(text) < _size(self.smallest.input)):
                self.smallest = Counterexample(self._own.solver.part, text, results)
            self._verdicts[hash(text)] = _Verdict(bool(results), may_show)
        return self._verdicts[hash(text)]

    def _disagreement(self, cut: Case) -> list[Result]:
        """Both results, with nothing but their answers, if both run cleanly and differ."""
        results = []
        for side in self._own, self._other:
            result = side.result(cut)
            if result.answer is None or (result.doubt and side is self._other and not self.is_guessed):
                return []
            results.append(Result(result.puzzle, "unverified", result.part, side.name, cut, result.answer))
        return results if results[0].answer != results[1].answer else []

    def _gives_away(self, answer: str, cut: str) -> bool:
        if is_picture(answer) and len(cut) > len(self._case.text) * _LEGIBLE_SHARE:
            return True
        shorter, longer = sorted([answer.removeprefix("-"), self._secret.removeprefix("-")], key=len)
        return answer == self._secret or (len(shorter) >= _TELLING_LENGTH and shorter in longer)


def failure_of(status: str, failure: Failure | None) -> str:
    """In our words alone: an error's message, or even the line that raised it, could hold the answer."""
    if status == "timeout":
        return "did not finish on your input in time"
    if status == "unsolved":
        return "gave no answer for this part"
    if failure and failure.kind == NotFed.__name__:
        return "does not read the input that we feed it: name the file that it opens as `script_input` in config.yaml"
    if failure and failure.kind.endswith("Error") and hasattr(builtins, failure.kind):
        return f"raised {failure.kind}, whose message is hidden as it could hold the answer"
    return "failed, with a message that is hidden as it could hold the answer"


def _size(text: str) -> tuple[int, int]:
    return text.count("\n"), len(text)
