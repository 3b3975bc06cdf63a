"""From the times at which a loop passed its steps to the time at which it ends. Pure."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import exp, expm1, log, sqrt
from statistics import StatisticsError, linear_regression
from typing import NamedTuple

from aoc.features.forecast.positions import Position

Point = tuple[float, float]  # steps done, seconds
Shape = Callable[[float], float]  # the work that so many steps take, in any unit

_NOISE = 0.04  # of the time observed: closer fits than this are no better
_LATE_START = 1.6  # the handicap of a fit that needs time spent before the loop
_LONGEST = 1e30
_MOST_POINTS = 32
_ENOUGH_STEPS = 4  # with fewer seen, the inner loops tell more
_LEAST_SECONDS = 0.3
_EARLY = 0.1  # of a loop's steps: after that, the pace so far cannot overstate the rest tenfold
_QUICKER_THAN_BEFORE, _QUICKER_THAN_AVERAGE = 1.2, 1.4
_REFIT_AFTER = 1.05  # times the age of the last fit


class Fit(NamedTuple):
    end: float
    growth: float  # 0.09 when each step is 9% slower than the last; 0 unless exponential
    time_at: Shape


def fit(points: Sequence[Point], length: int, earliest: float = 0, taper: int = 0) -> Fit | None:
    """The loop began no sooner than `earliest`. `taper` counts the inner loops that shrink to nothing as it goes."""
    if len(points) < 2 or points[-1][0] <= points[0][0] or points[-1][1] <= points[0][1]:
        return None
    if points[-1][0] < _EARLY * length and _is_quickening(points, earliest):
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


def _is_quickening(points: Sequence[Point], earliest: float) -> bool:
    """Whether the later half of the points beats both the earlier half and the average since the loop could begin."""
    middle = (len(points) - 1) // 2
    latest = _pace(points[middle], points[-1])
    before = _pace(points[0], points[middle])
    average = _pace((0, earliest), points[-1])
    return latest > _QUICKER_THAN_BEFORE * before and latest > _QUICKER_THAN_AVERAGE * average


def _pace(start: Point, end: Point) -> float:
    """Steps a second."""
    return (end[0] - start[0]) / (end[1] - start[1]) if end[1] > start[1] else 0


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
    if last > _EARLY * length:  # sooner, it cannot be told from a steady loop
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
    """Give the best lines as (start, rate): from time zero, and from a later start if there is data enough."""
    yield 0, linear_regression(work, times, proportional=True).slope
    with suppress(StatisticsError):  # the work is constant
        rate, start = linear_regression(work, times)
        if len(work) >= 4 and rate > 0 and start > 0:
            yield start, rate


class Track:
    def __init__(self, length: int, earliest: float) -> None:
        self.length, self.done = length, 0
        self.is_thinning = False  # its source shows that the steps get quicker
        self._earliest = earliest
        self._is_sound = True
        self._seen: float | None = None
        self._steps = _Points()  # when steps began
        self._fractions: _Points | None = _Points()  # with the inner loops' progress, while that only rises
        self._first_nest: Sequence[Position] = ()
        self._taper = 0
        self._fit: Fit | None = None
        self._refit_at = 0.0

    def add(self, nest: Sequence[Position], now: float) -> None:
        done, length = nest[0]
        if length != self.length or (done is not None and done < self.done):
            self._is_sound = False  # it grows, or something unseen repeats it
        if done is None or not self._is_sound:
            return
        if self._seen is not None and done > self.done:
            self._steps.add(done, now - (now - self._seen) / (done - self.done + 1))
        self.done, self._seen = done, now
        if len(nest) > 1:
            self._add_inner(nest, now)

    @property
    def leans_on_inner_loops(self) -> bool:
        return len(self._steps.points) < _ENOUGH_STEPS and bool(self._fractions and self._fractions.is_enough)

    def forecast(self, now: float) -> Fit | None:
        if self.is_thinning and self.done < _EARLY * self.length:
            return None
        if now >= self._refit_at or not self._fit:
            self._refit_at = self._earliest + (now - self._earliest) * _REFIT_AFTER
            source = self._fractions if self._fractions and self.leans_on_inner_loops else self._steps
            self._fit = fit(source.points, self.length, self._earliest, self._taper) if source.is_enough else None
        if not self._fit or not self._is_sound or self._fit.end <= now:
            return None
        is_stuck = now - self._earliest > 1.5 * (self._fit.time_at(self.done + 1) - self._earliest)
        return None if is_stuck else self._fit

    def _add_inner(self, nest: Sequence[Position], now: float) -> None:
        self._first_nest = self._first_nest or nest
        if moved := self.done - (self._first_nest[0].done or 0):
            is_triangle = self._first_nest[1].length - nest[1].length == moved
            is_triangle = is_triangle and abs(self.length - self.done - nest[1].length) <= 2 + self.length / 10
            self._taper = max(self._taper, sum(map(_is_tail, nest[1:], nest)) or 1) if is_triangle else 0
        if self._fractions and nest[1].done is not None:
            reached = 0.0
            for inner in reversed(nest[1:]):
                reached = 0 if inner.done is None else (inner.done + reached) / inner.length
            if self._fractions.points and self.done + reached < self._fractions.points[-1][0]:
                self._fractions = None
            else:
                self._fractions.add(self.done + reached, now)


def _is_tail(inner: Position, outer: Position) -> bool:
    """Whether the inner loop runs over what the outer one has left."""
    return outer.done is not None and abs(outer.length - outer.done - inner.length) <= 2


class _Points:
    """A bounded number, spread evenly over time, and always the latest."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self._gap = 0.0

    @property
    def is_enough(self) -> bool:
        return bool(self.points) and self.points[-1][1] - self.points[0][1] >= _LEAST_SECONDS

    def add(self, done: float, time: float) -> None:
        if len(self.points) > 1 and self.points[-1][1] - self.points[-2][1] < self._gap:
            self.points.pop()
        self.points.append((done, time))
        if len(self.points) > _MOST_POINTS:
            self.points = self.points[::2]
            self._gap = (time - self.points[0][1]) / len(self.points)
