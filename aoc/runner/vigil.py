"""What the `Monitor` does for a slow or large part: forecast its end, and stop it at a limit."""

import os
import sys
from contextlib import suppress

from aoc import signals
from aoc.forecast import Forecast, Sampler
from aoc.runner import memory
from aoc.runner.messages import Progress
from aoc.runner.monitor import QUIET_SECONDS, TICK_SECONDS, Monitor, QuickTurns

_TELL_SECONDS = 0.25
_WORTH_TELLING_BYTES = 2e8
_INSIST_SECONDS = 3  # before a part that has caught the interruption gets another


class Vigil:
    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor
        self._sampler = Sampler(monitor.workspace.owns)
        self._family = memory.Family(os.getpid())
        self._limit = memory.limit_in_bytes(monitor.settings.memory)
        self._sizes: list[int] = []  # at each telling
        self._tell_at = self._stop_at = 0.0

    def look(self) -> float:
        """Returns the seconds until the next look."""
        monitor, settings = self._monitor, self._monitor.settings
        elapsed, forecast = monitor.elapsed, None
        is_slow = settings.forecast and elapsed >= QUIET_SECONDS
        if is_slow and (frame := sys._current_frames().get(monitor.thread)):
            forecast = self._sampler.sample(frame, elapsed)
            del frame
        is_due = is_slow and elapsed >= self._tell_at
        if is_due or self._limit:
            with QuickTurns():
                size = self._family.size(checked_above=self._limit)
            if is_due:
                self._tell_at = elapsed + _TELL_SECONDS
                self._tell(forecast, size, elapsed)
            if self._limit and size > self._limit:
                self._stop(memory.stopped_at(self._limit), is_timeout=False)
        if monitor.job.profile and settings.timeout and elapsed > settings.timeout and not sys.gettrace():
            self._stop(f"Stopped at the timeout of {settings.timeout:g} s", is_timeout=True)  # a kill loses the table
        return TICK_SECONDS * (4 if monitor.job.profile else 1)  # from Python 3.12 the profile sees this thread too

    def _tell(self, forecast: Forecast | None, size: int, elapsed: float) -> None:
        self._sizes = [*self._sizes[-19:], size]
        growing = " and growing" * (size > 1.05 * self._sizes[0])
        words = [forecast.words] if forecast else []
        words += [memory.amount(size) + growing] if size > _WORTH_TELLING_BYTES else []
        with self._monitor.guard:
            if not self._monitor.is_over:
                self._monitor.progress = Progress(". ".join(words), forecast and forecast.total, elapsed)
                for listener in self._monitor.listeners:
                    with suppress(OSError, ValueError):  # the day has closed the terminal's descriptor
                        listener(self._monitor.progress)

    def _stop(self, reason: str, *, is_timeout: bool) -> None:
        with self._monitor.guard:
            if not self._monitor.is_over and self._monitor.elapsed >= self._stop_at:
                self._stop_at = self._monitor.elapsed + _INSIST_SECONDS
                self._monitor.stopped_for = reason, is_timeout
                self._family.kill_descendants()
                signals.interrupt(self._monitor.thread)
