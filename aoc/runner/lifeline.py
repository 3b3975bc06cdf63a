"""Ending a worker, and all that it has started, when the command is killed with no chance to do so."""

import os
import signal
import sys
from _thread import interrupt_main, start_new_thread
from contextlib import suppress
from typing import Any

if sys.platform != "win32":
    import fcntl


def end_with(pipe: Any) -> None:
    """On POSIX nothing is written to the pipe, and the caller leads its process group."""
    if sys.platform == "linux" and hasattr(fcntl, "F_SETSIG"):
        # The kernel kills the group, so this holds in one long C call, and while we are suspended.
        fcntl.fcntl(pipe, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
        if pipe.poll():  # it has closed already
            os._exit(1)
    else:
        start_new_thread(_end_after, (pipe,))


def _end_after(pipe: Any) -> None:
    with suppress(EOFError, OSError):
        while pipe.recv_bytes():  # Windows has no signal by which to ask for a stop
            interrupt_main()
    try:
        from aoc.runner.memory import ProcessTree

        ProcessTree(os.getpid()).kill_descendants()
    finally:
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
