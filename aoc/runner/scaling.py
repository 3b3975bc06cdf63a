"""How a part's time grows with the length of its input."""

from collections.abc import Callable
from math import log
from statistics import linear_regression
from time import perf_counter
from typing import NamedTuple

from aoc.results import Case, Result
from aoc.runner.day import Day
from aoc.runner.messages import Job

_FITTED_POINTS = 4  # the largest; fixed costs blur the small ones
_REPEATS = 4
_LONGEST_INPUT = 2_000_000
_LARGEST_SIZE = 2**20


class Growth(NamedTuple):
    result: Result  # on the largest input
    points: list[tuple[int, float]]  # characters, and the least seconds

    @property
    def exponent(self) -> float | None:
        fitted = [(log(length), log(seconds)) for length, seconds in self.points[-_FITTED_POINTS:] if seconds]
        if len({x for x, _ in fitted}) < 3:
            return None
        return linear_regression([x for x, _ in fitted], [y for _, y in fitted]).slope


def grow(day: Day, generate: Callable[[int], Case], part: int, variant: str, budget: float) -> Growth:
    """Double the size until one run takes a quarter of the budget."""
    ladder: list[tuple[Job, Result]] = []
    size = 2
    while size <= _LARGEST_SIZE:
        started = perf_counter()
        case = generate(size)
        [[job]] = day.jobs([case], [part], variant)
        result = day.result(job)
        if result.status == "timeout" and len(ladder) >= 3:
            break
        if result.answer is None:
            return Growth(result, [])
        ladder.append((job, result))
        slow = (result.seconds or 0) > budget / 4 or perf_counter() - started > 3 * budget
        if len(ladder) >= _FITTED_POINTS and (slow or len(case.text) > _LONGEST_INPUT):
            break
        size *= 2

    least = [result.seconds or 0 for _, result in ladder]
    for _ in range(_REPEATS - 1):
        for index, (job, _) in enumerate(ladder):
            if least[index] < 2 * budget:  # noise is small beside a long run
                least[index] = min(least[index], day.result(job).seconds or least[index])
    points = [(len(job.case.text), seconds) for (job, _), seconds in zip(ladder, least, strict=True)]
    return Growth(ladder[-1][1]._replace(seconds=least[-1]), points)
