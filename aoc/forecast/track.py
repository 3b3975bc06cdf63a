"""The samples of one run of an outermost loop, and what they foretell. Pure."""

from collections.abc import Sequence

from aoc.forecast.fit import Fit, Point, fit
from aoc.forecast.positions import Position

_MOST_POINTS = 32
_ENOUGH_STEPS = 4  # with fewer seen, the inner loops tell more
_LEAST_SECONDS = 0.3
_REFIT_AFTER = 1.05  # times the age of the last fit


class Track:
    def __init__(self, length: int, earliest: float) -> None:
        self.length, self.done = length, 0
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
