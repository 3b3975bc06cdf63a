"""Follows a part's outermost loop from one sample to the next, and puts its end in words."""

from collections import Counter, deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from time import thread_time

from aoc.features.forecast.fit import Track
from aoc.features.forecast.stack import Call, FindFrame, StackReader, levels
from aoc.runner.messages import Estimator, Progress
from aoc.workspace.layout import Workspace

_MOST_LEVELS = 4
_MOST_TRACKS = 64
_BUDGET_SECONDS = 0.0004  # a call, on average
_MOST_CREDIT_SECONDS = 0.02
_MOST_SKIPPED = 100
_DAY = 86_400
_YEAR = 365.25 * _DAY
_UNITS = {"year": _YEAR, "month": _YEAR / 12, "week": 7 * _DAY, "day": _DAY, "hour": 3600, "minute": 60}
_UNIVERSE = 1.4e10 * _YEAR


def estimator(workspace: Workspace) -> Estimator:
    return Sampler(workspace.owns).sample


class Sampler:
    def __init__(self, is_own: Callable[[Path], bool]) -> None:
        self._reader = StackReader(is_own)
        self._tracks: dict[object, Track] = {}
        self._lines: deque[str] = deque(maxlen=40)
        self._latest: Progress | None = None
        self._before = 0.0  # the time of the last sample
        self._debt = -1.0  # the first sample reads the source, and must not delay the second

    def sample(self, find_frame: FindFrame, elapsed: float) -> Progress | None:
        """Never raises. After a costly sample it repeats itself for a while."""
        self._debt -= _BUDGET_SECONDS
        if self._debt <= 0:
            started = thread_time()
            try:
                self._latest = self._look(find_frame, elapsed)
            except Exception:
                self._latest = None
            self._before = elapsed
            debt = max(self._debt + thread_time() - started, -_MOST_CREDIT_SECONDS)
            self._debt = min(debt, _MOST_SKIPPED * _BUDGET_SECONDS)
        return self._latest

    def _look(self, find_frame: FindFrame, elapsed: float) -> Progress | None:
        if not (calls := self._reader.calls(find_frame)):
            return None
        self._lines.append(_place(calls, -1, calls[-1].line))
        if running := list(islice(levels(calls), _MOST_LEVELS)):
            depth, loop, position = running[0]
            key = loop.items, *(call.line for call in calls[:depth])
            if key not in self._tracks:
                self._tracks = dict(list(self._tracks.items())[-_MOST_TRACKS:])
                self._tracks[key] = Track(position.length, self._before)
            track = self._tracks[key]
            track.is_thinning |= any(loop.thins_out(inner.loop) for inner in running[1:])
            track.add([level.position for level in running], elapsed)
            if fit := track.forecast(elapsed):
                can_exit = any(level.loop.can_exit for level in running[: None if track.leans_on_inner_loops else 1])
                words = outlook(track.done, track.length, fit.growth, fit.end - elapsed, can_exit=can_exit)
                return Progress(f"{_place(calls, depth, loop.line)}: {words}", fit.end)
        return Progress(Counter(self._lines).most_common(1)[0][0], None)


def _place(calls: list[Call], depth: int, line: int) -> str:
    file = calls[depth].code.co_filename
    return f"line {line}" if file == calls[0].code.co_filename else f"{Path(file).name} line {line}"


def outlook(done: int, length: int, growth: float, seconds: float, *, can_exit: bool) -> str:
    pace = ""
    if growth >= 0.005:
        pace = f", each {growth:.0%} slower" if growth < 0.85 else f", each {1 + growth:.1f}× as slow"
    left = f"{'at most' if can_exit else 'about'} {duration(seconds)} more"
    if seconds > _UNIVERSE:
        left = "longer than the age of the universe" + ", unless it ends early" * can_exit
    return f"step {done + 1:,} of {length:,}{pace}: {left}"


def duration(seconds: float) -> str:
    unit, size = next(((unit, size) for unit, size in _UNITS.items() if seconds >= 1.5 * size), ("second", 1))
    count = max(1, round(float(f"{seconds / size:.2g}")))
    return f"{count:,} {unit}{'s' * (count != 1)}"
