"""Having the main thread do something between two steps of a part, by way of a signal that nothing else uses."""

import signal
import sys
from _thread import interrupt_main
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

Errand = Callable[[FrameType | None], None]  # is given the part's innermost frame

_waiting: list[Errand] = []  # one at most


def accept() -> None:
    """In the part's thread. Windows has no signal to spare, and only the main thread hears one."""
    if sys.platform != "win32":
        with suppress(ValueError):
            signal.signal(signal.SIGURG, _run)


def ask(errand: Errand) -> None:
    """From another thread. No real signal is sent, so none of the part's system calls is cut short."""
    is_debugged = "pdb" in sys.modules  # a step would land in our code
    if sys.platform != "win32" and not _waiting and not is_debugged and signal.getsignal(signal.SIGURG) is _run:
        _waiting.append(errand)
        interrupt_main(signal.SIGURG)


def _run(_: int, frame: FrameType | None) -> None:
    if _waiting:
        try:
            with suppress(Exception):  # no failure here may reach the day
                _waiting[0](frame)
        finally:
            _waiting.clear()  # only now, so that a slow errand is not entered twice
