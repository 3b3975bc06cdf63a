"""A thread beside a running part. It sleeps through a quick one, forecasts a slow one, and stops one at a limit."""

import os
import sys
from _thread import allocate_lock, get_ident, start_new_thread
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from time import monotonic
from types import FrameType
from typing import TYPE_CHECKING, Self

from aoc.runner.interpreter import IS_FREE_THREADED, IS_PYPY
from aoc.runner.messages import Job, Progress, Settings, Show
from aoc.text import amount
from aoc.workspace.layout import Workspace

if TYPE_CHECKING:
    from aoc.forecast import Forecast
if sys.platform != "win32":
    import resource

QUIET_SECONDS = 1
TICK_SECONDS = 0.05
_SMALL_BYTES = 2**27
_TELL_SECONDS = 0.25
_WORTH_TELLING_BYTES = 2e8
_INSIST_SECONDS = 3  # before a part that has caught the interruption gets another


class Monitor:
    def __init__(self, job: Job, settings: Settings, workspace: Workspace, listeners: list[Show]) -> None:
        self.job, self.settings, self.workspace, self.listeners = job, settings, workspace, listeners
        self.progress = Progress("", None)
        self.stopped_for: tuple[str, bool] | None = None  # why it has interrupted the part; and whether for time
        self.thread = get_ident()
        self.guard = allocate_lock()  # so that nothing is told or interrupted once the part has ended
        self.is_over = False

    def __enter__(self) -> Self:
        self._started = monotonic() - self.settings.suspended()
        if IS_FREE_THREADED and self.settings.forecast:
            from aoc.runner import errands

            errands.accept()
        if self.settings.forecast or self.settings.memory != 0:
            _WATCH.take_on(self)
        return self

    def __exit__(self, *_: object) -> None:
        with self.guard:
            self.is_over = True

    @property
    def elapsed(self) -> float:
        return monotonic() - self.settings.suspended() - self._started

    def look(self) -> None:
        """In the watching thread. For a slow or large part, it lasts as long as the part does."""
        is_large = self.settings.memory != 0 and peak_bytes() > _SMALL_BYTES
        if is_large or self.elapsed >= min(QUIET_SECONDS, self.settings.timeout or QUIET_SECONDS):
            with fast_thread_switching():
                slow_part = _SlowPart(self)
            while not self.is_over:
                # PyPy measures a turn in instructions, so beside a part that allocates, a sample would take seconds.
                with fast_thread_switching() if IS_PYPY else nullcontext():
                    seconds = slow_part.look()
                _pause(seconds)


class _Watch:
    """One thread for parts that follow each other, since starting one costs more than a quick part does."""

    def __init__(self) -> None:
        self._monitor: Monitor | None = None  # the latest, as long as the thread lives
        self._lock = allocate_lock()

    def take_on(self, monitor: Monitor) -> None:
        with self._lock, suppress(RuntimeError):
            if self._monitor is None:
                start_new_thread(self._watch, ())
            self._monitor = monitor

    def _watch(self) -> None:
        while True:
            _pause(TICK_SECONDS)
            with self._lock:
                if (monitor := self._monitor) is None or monitor.is_over:
                    self._monitor = None
                    return
            with suppress(Exception):  # no failure here may reach the day
                monitor.look()


_WATCH = _Watch()


def _pause(seconds: float) -> None:
    """Not `time.sleep`, which a day may have replaced."""
    (lock := allocate_lock()).acquire()
    lock.acquire(timeout=seconds)


@contextmanager
def fast_thread_switching() -> Iterator[None]:
    """Beside a busy part, each system call of ours would wait 5 ms for its next turn, and an import makes hundreds."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(5e-5)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def peak_bytes() -> int:
    """The most memory that this process has held, where that costs no import; else 0."""
    peak = 0
    if sys.platform != "win32":
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024)


class _SlowPart:
    """What is done for a slow or large part, which alone pays for these imports."""

    def __init__(self, monitor: Monitor) -> None:
        from aoc.forecast import Sampler
        from aoc.runner import memory

        self._monitor = monitor
        self._sampler = Sampler(monitor.workspace.owns)
        self._processes = memory.ProcessTree(os.getpid())
        self._limit = memory.limit_in_bytes(monitor.settings.memory)
        self._limit_words = memory.stopped_at(self._limit)
        self._forecast: Forecast | None = None
        self._sizes: list[int] = []  # at each telling
        self._tell_at = self._stop_at = 0.0

    def look(self) -> float:
        """Returns the seconds until the next look."""
        monitor, settings = self._monitor, self._monitor.settings
        elapsed, forecast = monitor.elapsed, None
        is_slow = settings.forecast and elapsed >= QUIET_SECONDS
        if is_slow:
            forecast = self._sample(elapsed)
        is_due = is_slow and elapsed >= self._tell_at
        if is_due or self._limit:
            with fast_thread_switching():
                size = self._processes.size(checked_above=self._limit)
            if is_due:
                self._tell_at = elapsed + _TELL_SECONDS
                self._tell(forecast, size, elapsed)
            if self._limit and size > self._limit:
                self._stop(self._limit_words, is_timeout=False)
        if monitor.job.profile and settings.timeout and elapsed > settings.timeout and not sys.gettrace():
            self._stop(f"Stopped at the timeout of {settings.timeout:g} s", is_timeout=True)  # a kill loses the table
        return TICK_SECONDS * (4 if monitor.job.profile else 1)  # from Python 3.12 the profile sees this thread too

    def _sample(self, elapsed: float) -> "Forecast | None":
        if not IS_FREE_THREADED:
            return self._sampler.sample(lambda: sys._current_frames().get(self._monitor.thread), elapsed)
        from aoc.runner import errands

        errands.ask(self._sample_own_stack)  # with no GIL, to read another thread's frames is to crash
        return self._forecast

    def _sample_own_stack(self, frame: FrameType | None) -> None:
        if not self._monitor.is_over:
            self._forecast = self._sampler.sample(lambda: frame, self._monitor.elapsed)

    def _tell(self, forecast: "Forecast | None", size: int, elapsed: float) -> None:
        self._sizes = [*self._sizes[-19:], size]
        growing = " and growing" * (size > 1.05 * self._sizes[0])
        words = [forecast.words] if forecast else []
        words += [amount(size) + growing] if size > _WORTH_TELLING_BYTES else []
        with self._monitor.guard:
            if not self._monitor.is_over:
                self._monitor.progress = Progress(". ".join(words), forecast and forecast.total, elapsed)
                for listener in self._monitor.listeners:
                    with suppress(OSError, ValueError):  # the day has closed the terminal's descriptor
                        listener(self._monitor.progress)

    def _stop(self, reason: str, *, is_timeout: bool) -> None:
        from aoc import signals

        with self._monitor.guard:
            if not self._monitor.is_over and self._monitor.elapsed >= self._stop_at:
                self._stop_at = self._monitor.elapsed + _INSIST_SECONDS
                self._monitor.stopped_for = reason, is_timeout
                self._processes.kill_descendants()
                signals.interrupt(self._monitor.thread)
