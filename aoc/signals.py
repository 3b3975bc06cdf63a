"""What becomes of Ctrl-C, of Ctrl-Z and of being told to stop."""

import signal
import sys
import time
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from aoc.errors import Terminated

_STOPS = [number for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if (number := getattr(signal, name, None))]


class _Suspensions(NamedTuple):
    seconds: float = 0  # in all, of those that are over
    since: float = float("inf")  # when the present one began


_suspensions = _Suspensions()


def monotonic() -> float:
    """A clock for deadlines, which stands still while the command is suspended."""
    now = time.monotonic()  # first: a suspension just after this line then makes nothing late
    seconds, since = _suspensions
    return min(now, since) - seconds


def seconds_suspended() -> float:
    return _suspensions.seconds


def pass_on_suspension(forward: Callable[[int], None]) -> None:
    """At Ctrl-Z, `forward` is given SIGSTOP, and afterwards SIGCONT, for processes that the terminal does not reach."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGTSTP) != signal.SIG_DFL:
        return

    def suspend(*_: object) -> None:
        global _suspensions
        seconds, since = _suspensions = _Suspensions(_suspensions.seconds, time.monotonic())
        try:
            forward(signal.SIGSTOP)
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)  # returns at `fg` or `bg`
        finally:
            _suspensions = _Suspensions(seconds + time.monotonic() - since)
            signal.signal(signal.SIGTSTP, suspend)  # first, or a second Ctrl-Z could stop us and leave them running
            forward(signal.SIGCONT)

    signal.signal(signal.SIGTSTP, suspend)


def exit_on_termination() -> None:
    """Unwind when told to stop, so that workers are closed rather than orphaned."""
    for number in _STOPS:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)


def _terminate(number: int, _: object) -> NoReturn:
    raise Terminated(128 + number)


@contextmanager
def deferred() -> Iterator[None]:
    """An answer cannot be called back, so hear its verdict first. A second Ctrl-C leaves at once."""
    received: list[int] = []

    def defer(number: int, _: object) -> None:
        if number == signal.SIGINT and number in received:
            received.clear()
            raise KeyboardInterrupt
        received.append(number)

    usual = {number: signal.signal(number, defer) for number in (signal.SIGINT, *_STOPS)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        for number in dict.fromkeys(received):
            signal.raise_signal(number)


def interrupt(main_thread: int) -> None:
    """From another thread, raise KeyboardInterrupt in the main one."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:  # ignored, as in a background job
        interrupt_thread(main_thread)
    elif sys.platform == "win32":
        interrupt_main()
    else:
        signal.pthread_kill(main_thread, signal.SIGINT)  # this ends a sleep too


def interrupt_thread(thread: int, kind: type[BaseException] = KeyboardInterrupt) -> None:
    """Raise it in any thread, when that next runs Python."""
    if pypy := sys.modules.get("__pypy__"):  # it has no `pythonapi`
        pypy.thread._raise_in_thread(thread, kind)
        return
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))
