"""What becomes of Ctrl-C and of being told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_STOPS = [number for name in ("SIGTERM", "SIGHUP") if (number := getattr(signal, name, None))]


def exit_on_termination() -> None:
    """Unwind when told to stop, so that workers are closed rather than orphaned."""
    for number in _STOPS:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


@contextmanager
def deferred() -> Iterator[None]:
    """An answer cannot be called back, so hear its verdict first. A second Ctrl-C leaves at once."""
    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield
    finally:
        if signal.signal(signal.SIGINT, usual) is usual:
            signal.raise_signal(signal.SIGINT)
