"""The line that tells how a slow part is going, drawn so that it never gets in the day's way."""

import os
import re
import sys
from _thread import RLock
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from typing import Any, TextIO

from aoc.cli.terminal import in_ascii, is_terminal, paint
from aoc.puzzle import clock
from aoc.runner.messages import Job, Progress

# From the cursor on, which is then put back: even output that we cannot see is not drawn over.
_DRAW = "\x1b7{}\x1b[K\x1b8"
_CLEAR = b"\x1b[K"


class _Ticker:
    def __init__(self, job: Job) -> None:
        self._name = f"  {job.case.label}  part {job.part}"
        self._pid = os.getpid()
        self._lock = RLock()
        self.mid_line = self._drawn = self._stopped = False

    def show(self, progress: Progress) -> None:
        text = f"{self._name}  {clock(int(progress.elapsed))}  {in_ascii(progress.words)}"
        width = (os.get_terminal_size(1).columns or 80) - 1
        if len(text) > width:
            text = re.sub(r", each [^:]*", "", text)[:width]
        with self._lock:
            if not self.mid_line and not self._stopped:
                os.write(1, _DRAW.format(paint(text, "dim", sys.__stdout__)).encode("ascii", "replace"))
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
                self._stopped = True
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
def ticking(job: Job) -> Iterator[Callable[[Progress], None] | None]:
    """Shows, on a terminal, that a slow part is still going."""
    if not is_terminal():
        yield None
        return
    ticker = _Ticker(job)
    streams = sys.stdin, sys.stdout, sys.stderr
    on_screen = [s for s in streams if isinstance(s, TextIOWrapper) and not s.closed and s.isatty()]
    sys.stdin, sys.stdout, sys.stderr = (_Watched(s, ticker) if s in on_screen else s for s in streams)
    try:
        yield ticker.show
    finally:
        ticker.stop()
        sys.stdin, sys.stdout, sys.stderr = streams
        if ticker.mid_line:
            with suppress(ValueError):  # the day has closed it
                print(flush=True)
