"""Knowing of a Ctrl-C that the day has swallowed. Python writes each signal to a pipe, whatever its handler does."""

import os
import sys
from _signal import SIGINT, set_wakeup_fd  # type: ignore[import-not-found]  # `signal` is slow to import
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial


class Watch:
    was_pressed = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as undo:
            if sys.platform == "win32":  # its pipes always block
                import socket

                near, far = map(undo.enter_context, socket.socketpair())
                near.setblocking(False)
                far.setblocking(False)
                read, writer = near.recv, far.fileno()
            else:
                reader, writer = os.pipe()
                for end in reader, writer:
                    os.set_blocking(end, False)
                    undo.callback(os.close, end)
                read = partial(os.read, reader)
            with suppress(ValueError):  # outside the main thread, where no signal arrives
                undo.callback(set_wakeup_fd, set_wakeup_fd(writer, warn_on_full_buffer=False))
            try:
                yield
            finally:
                with suppress(BlockingIOError):
                    self.was_pressed = SIGINT in read(2**16)
