"""A thread with a large stack, for Python 3.11 on Windows, where recursion through C overruns the main one's 2 MB."""

import gc
import sys
import threading
from collections.abc import Callable
from contextvars import copy_context
from types import FrameType, TracebackType
from typing import TypeVar

from aoc.signals import interrupt_thread

Value = TypeVar("Value")

_STUCK_SECONDS = 0.5


def call(function: Callable[[], Value]) -> Value:
    """As if it ran in this thread: with its context variables (`decimal` has one), its errors and its Ctrl-C."""
    values: list[Value] = []
    errors: list[BaseException] = []
    context = copy_context()
    ended = threading.Event()

    def run() -> None:
        threading.stack_size(usual)
        vars(thread)["_daemonic"] = False  # for the threads that it starts; our exit still does not wait for it
        try:
            values.append(context.run(function))
        except BaseException as error:
            errors.append(error)
        finally:
            ended.set()

    thread = threading.Thread(target=run, daemon=True)
    usual = threading.stack_size(64 * 2**20)
    thread.start()
    _await(thread.ident or 0, ended)
    for variable, value in context.items():
        variable.set(value)
    if errors:
        raise errors.pop()
    return values.pop()


def _await(thread: int, ended: threading.Event) -> None:
    while not ended.is_set():
        try:
            ended.wait(0.05)  # on Windows, Ctrl-C does not end a wait for a lock
        except KeyboardInterrupt as interrupt:
            gc.disable()  # a finalizer would let the thread go on while we read its frames, and we would crash
            before = _place(thread)
            interrupt_thread(thread)
            if not ended.wait(_STUCK_SECONDS) and _place(thread) == before:
                # In a sleep or on a lock, it cannot hear. It is left behind, and ends as it wakes.
                raise interrupt.with_traceback(_traceback(before[0])) from None
            gc.enable()


def _place(thread: int) -> tuple[FrameType | None, int]:
    frame = sys._current_frames().get(thread)
    return frame, frame.f_lasti if frame else 0


def _traceback(frame: FrameType | None) -> TracebackType | None:
    trace = None
    while frame:
        trace, frame = TracebackType(trace, frame, frame.f_lasti, frame.f_lineno), frame.f_back
    return trace
