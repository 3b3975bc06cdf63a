"""A thread beside a running part. It sleeps through a quick one, and only a slow or large one imports the `Vigil`."""

import sys
from _thread import allocate_lock, get_ident, start_new_thread
from contextlib import suppress
from time import monotonic
from typing import Self

from aoc.runner.messages import Job, Progress, Settings, Show
from aoc.workspace.layout import Workspace

if sys.platform != "win32":
    import resource

QUIET_SECONDS = 1
TICK_SECONDS = 0.05
_SMALL_BYTES = 2**27


class Monitor:
    def __init__(self, job: Job, settings: Settings, workspace: Workspace, listeners: list[Show]) -> None:
        self.job, self.settings, self.workspace, self.listeners = job, settings, workspace, listeners
        self.progress = Progress("", None)
        self.stopped_for: tuple[str, bool] | None = None  # why it has interrupted the part; and whether for time
        self.thread = get_ident()
        self.guard = allocate_lock()  # so that nothing is told or interrupted once the part has ended
        self.is_over = False

    def __enter__(self) -> Self:
        self._started = monotonic()
        if self.settings.forecast or self.settings.memory != 0:
            _WATCH.take_on(self)
        return self

    def __exit__(self, *_: object) -> None:
        with self.guard:
            self.is_over = True

    @property
    def elapsed(self) -> float:
        return monotonic() - self._started

    def look(self) -> None:
        """In the watching thread. For a slow or large part, it lasts as long as the part does."""
        is_large = self.settings.memory != 0 and peak_bytes() > _SMALL_BYTES
        if is_large or self.elapsed >= min(QUIET_SECONDS, self.settings.timeout or QUIET_SECONDS):
            with QuickTurns():
                from aoc.runner.vigil import Vigil

                vigil = Vigil(self)
            while not self.is_over:
                _pause(vigil.look())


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


class QuickTurns:
    """Beside a busy part, each system call of ours would wait 5 ms for its next turn, and an import makes hundreds."""

    def __enter__(self) -> None:
        self._usual = sys.getswitchinterval()
        sys.setswitchinterval(5e-5)

    def __exit__(self, *_: object) -> None:
        sys.setswitchinterval(self._usual)


def peak_bytes() -> int:
    """The most memory that this process has held, where that costs no import; else 0."""
    peak = 0
    if sys.platform != "win32":
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024)
