"""The elapsed time of a slow part, drawn so that it never gets in the day's way."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from typing import Any, TextIO

from aoc.puzzle import clock
from aoc.report.terminal import paint
from aoc.runner.messages import Job

# To the right of an empty line, with the cursor put back: even output that we cannot see is not drawn over.
_DRAW = "\x1b7\x1b[42G{}\x1b[K\x1b8"
_CLEAR = b"\x1b[K"


class _Ticker:
    def __init__(self, part: int) -> None:
        self._part = part
        self._pid = os.getpid()
        self._lock = threading.RLock()
        self.done = threading.Event()
        self.mid_line = self._drawn = False

    def tick(self) -> None:
        started = time.monotonic()
        while not self.done.wait(1):
            text = paint(f"part {self._part}: {clock(round(time.monotonic() - started))}", "dim", sys.__stdout__)
            with self._lock:
                if not self.mid_line and not self.done.is_set():
                    os.write(1, _DRAW.format(text).encode("ascii"))
                    self._drawn = True

    def write(self, stream: TextIO, text: str) -> int:
        if os.getpid() != self._pid:  # a forked child, in which the lock may be held for good
            os.write(1, _CLEAR)
            return stream.write(text)
        with self._lock:
            self._clear()
            self.mid_line = not text.endswith("\n") if text else self.mid_line
            return stream.write(text)

    def stop(self) -> None:
        if os.getpid() == self._pid:
            with self._lock:
                self.done.set()
                self._clear()

    def _clear(self) -> None:
        if self._drawn:
            os.write(1, _CLEAR)
            self._drawn = False


class _Watched:
    """A standard stream that tells the ticker when it is used."""

    def __init__(self, stream: TextIO, ticker: _Ticker) -> None:
        self._stream = stream
        self._ticker = ticker

    def write(self, text: str) -> int:
        return self._ticker.write(self._stream, text)

    def __iter__(self) -> Iterator[str]:
        self._ticker.stop()
        return iter(self._stream)

    def __getattr__(self, name: str) -> Any:
        # `input`, a debugger or a progress bar is taking the terminal over.
        if name in ("fileno", "buffer", "read", "readline", "readlines", "writelines"):
            self._ticker.stop()
        return getattr(self._stream, name)


@contextmanager
def ticking(job: Job) -> Iterator[None]:
    ticker = _Ticker(job.part)
    streams = sys.stdin, sys.stdout, sys.stderr
    on_screen = [s for s in streams if isinstance(s, TextIOWrapper) and not s.closed and s.isatty()]
    sys.stdin, sys.stdout, sys.stderr = (_Watched(s, ticker) if s in on_screen else s for s in streams)
    threading.Thread(target=ticker.tick, daemon=True).start()
    try:
        yield
    finally:
        ticker.stop()
        sys.stdin, sys.stdout, sys.stderr = streams
        if ticker.mid_line:
            with suppress(ValueError):  # the day has closed it
                print(flush=True)
