"""From the times at which a loop passed its steps to the time at which it ends. Pure."""

from collections.abc import Callable, Iterator, Sequence
from math import exp, expm1, log, sqrt
from typing import NamedTuple

Point = tuple[float, float]  # steps done, seconds
Shape = Callable[[float], float]  # the work that so many steps take, in any unit

_NOISE = 0.04  # of the time observed: closer fits than this are no better
_LATE_START = 1.6  # the handicap of a fit that needs time spent before the loop
_LONGEST = 1e30


class Fit(NamedTuple):
    end: float
    growth: float  # 0.09 when each step is 9% slower than the last; 0 unless exponential
    time_at: Shape


def fit(points: Sequence[Point], length: int, earliest: float = 0, taper: int = 0) -> Fit | None:
    """The loop began no sooner than `earliest`. `taper` counts the inner loops that shrink to nothing as it goes."""
    if len(points) < 2 or points[-1][0] <= points[0][0] or points[-1][1] <= points[0][1]:
        return None
    times = [time - earliest for _, time in points]
    floor = _NOISE * (times[-1] - times[0])
    fits = []
    for shape, handicap, growth in _shapes(points, times, length, taper):
        work = [shape(done) for done, _ in points]
        for start, rate in _lines(work, times):
            error = sqrt(sum((start + rate * w - t) ** 2 for w, t in zip(work, times, strict=True)) / len(times))
            fits.append(((error + floor) * handicap * (_LATE_START if start else 1), rate, growth, shape))
    _, rate, growth, shape = min(fits, key=lambda candidate: candidate[0])
    last, now = points[-1]

    def time_at(done: float) -> float:
        return min(now + rate * (shape(done) - shape(last)), _LONGEST)

    return Fit(time_at(length), growth, time_at)


def _shapes(
    points: Sequence[Point], times: list[float], length: int, taper: int
) -> Iterator[tuple[Shape, float, float]]:
    """Each with its growth, and a handicap: the bolder the claim, the better it must fit."""
    first, last = points[0][0], points[-1][0]
    if taper:
        yield _tapering(length, taper + 1), 1, 0
        return
    yield _power(last, 1), 1, 0
    for degree in (2, 3, 4):  # nothing between 1 and 2: a machine that slows down looks the same
        yield _power(last, degree), 1.2 + degree / 10, 0
    if last > length / 10:  # sooner, it cannot be told from a steady loop
        yield _tapering(length, 2), 1.4, 0
    if times[0] > 0:
        guess = log(times[-1] / times[0]) / (last - first)
        for rate in (0.9 * guess, guess, 1.1 * guess, 1.25 * guess, 1.5 * guess):
            if rate * last > 4.5:  # steeper than any of the polynomials
                yield _exponential(last, rate), 1.6, expm1(min(rate, 50))


def _power(last: float, degree: float) -> Shape:
    return lambda done: float((done / last) ** degree)


def _tapering(length: int, degree: int) -> Shape:
    return lambda done: sum((1 - done / length) ** power for power in range(degree)) * done


def _exponential(last: float, rate: float) -> Shape:
    return lambda done: exp(min(rate * (done - last), 200)) - exp(-rate * last)


def _lines(work: list[float], times: list[float]) -> Iterator[tuple[float, float]]:
    """Least squares, as (start, rate): from time zero, and from a later start if there is data enough."""
    squares, products = sum(w * w for w in work), sum(w * t for w, t in zip(work, times, strict=True))
    yield 0, products / squares
    mean_work, mean_time = sum(work) / len(work), sum(times) / len(times)
    if len(work) >= 4 and (spread := squares - mean_work * sum(work)) > 0:
        rate = (products - mean_work * sum(times)) / spread
        if rate > 0 and (start := mean_time - rate * mean_work) > 0:
            yield start, rate
