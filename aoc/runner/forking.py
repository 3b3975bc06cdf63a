"""Making one call in a copy of this process, so that nothing that it does to the interpreter lasts."""

import os
import pickle
import signal
import sys
import time
from _thread import start_new_thread
from collections.abc import Callable
from contextlib import suppress
from select import select
from socket import socket, socketpair
from tempfile import TemporaryFile
from typing import Any

from aoc.errors import STOPPED, DayError, Failure
from aoc.runner import children, interpreter, monitor

_unreaped: list[int] = []

if sys.platform != "win32":

    def call(function: Callable[[], object]) -> tuple[Any, bool]:
        """Return its value, and whether Ctrl-C was pressed meanwhile."""
        monitor.await_rest()
        _flush()
        while _unreaped:
            with suppress(ChildProcessError):
                os.waitpid(_unreaped.pop(), 0)
        near, far = socketpair()
        # A file takes the reply, since the copy's own children could hold a pipe open for ever.
        with TemporaryFile() as reply, near, far:
            if not (pid := os.fork()):
                try:
                    near.close()
                    interpreter.freeze_imports()  # or a collection would copy every page
                    if not children.scratch:  # a worker's copy ends with its group
                        start_new_thread(lambda: far.recv(1) or os._exit(1), ())
                    pickle.dump(function(), reply)
                    reply.flush()
                    _flush()
                    far.send(b".")
                finally:
                    os._exit(0)
            code, was_pressed = _wait(pid, near)
            reply.seek(0)
            with suppress(EOFError):
                return pickle.load(reply), was_pressed
        if children.scratch:  # a worker ends as its copy did, and its parent tells where that was
            if code < 0:
                signal.raise_signal(-code)
            os._exit(code)
        raise DayError(Failure(STOPPED, ended(code)))

    def _wait(pid: int, done: socket) -> tuple[int, bool]:
        """Wait until the copy has replied or ended. Its exit is slow, so we do not wait for that."""
        was_pressed = False
        while True:
            try:
                if was_pressed:  # a terminal has told the copy too, but `kill` has not
                    time.sleep(0.1)
                    os.kill(pid, signal.SIGINT)
                while not select([done], [], [], 0.02)[0]:
                    ended_pid, status = os.waitpid(pid, os.WNOHANG)
                    if ended_pid:
                        return os.waitstatus_to_exitcode(status), was_pressed
                done.recv(1)  # to close it unread would be an error at the far end
                _unreaped.append(pid)
                return 0, was_pressed
            except KeyboardInterrupt:
                was_pressed = True


def ended(code: int | None) -> str:
    return f"The day ended its own process ({signal.strsignal(-code) if code and code < 0 else f'exit code {code}'})"


def _flush() -> None:
    for stream in sys.stdout, sys.stderr:
        with suppress(Exception):  # the day may have put anything there
            stream.flush()
