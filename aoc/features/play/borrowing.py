"""In `play` the keyboard is the loop's. A day borrows it for as long as it reads, or is being debugged."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any


class Borrower:
    """It lives in the worker. `tell` says whether the day wants the keyboard, and returns once it has it."""

    def __init__(self, tell: Callable[[bool], None]) -> None:
        self._tell = tell
        self._pid = os.getpid()
        self._reasons: set[str] = set()
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Stdin(self)), encoding="utf-8")
        builtins.input = self.reading()(builtins.input)

    @contextmanager
    def reading(self) -> Iterator[None]:
        with ExitStack() as undo:
            if self.keep_unless_reading("read"):
                undo.callback(self._drop, "read")
            yield

    def keep_unless_reading(self, reason: str) -> bool:
        if is_kept := "read" not in self._reasons and os.isatty(0):  # a script has its input there
            self._keep(reason)
        return is_kept

    def for_debugger(self) -> None:
        """A debugger keeps the keyboard between its prompts too, or the `s` that steps could be taken for ours."""
        import bdb

        def set_continue(debugger: bdb.Bdb) -> None:
            usual(debugger)
            if not debugger.breaks:
                self._drop("debugger")

        usual = getattr(bdb.Bdb.set_continue, "__wrapped__", bdb.Bdb.set_continue)
        bdb.Bdb.set_continue = wraps(usual)(set_continue)  # type: ignore[method-assign,assignment]
        self._keep("debugger")

    def give_back(self) -> None:
        for reason in list(self._reasons):
            self._drop(reason)

    def _keep(self, reason: str) -> None:
        if not self._reasons and os.getpid() == self._pid:
            self._tell(True)
        self._reasons.add(reason)

    def _drop(self, reason: str) -> None:
        if self._reasons == {reason} and os.getpid() == self._pid:
            self._tell(False)
        self._reasons.discard(reason)


class _Stdin(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, borrower: Borrower) -> None:
        self._borrower = borrower
        self._real = open(0, "rb", buffering=0, closefd=False)  # noqa: SIM115

    def readinto(self, buffer: Any) -> int | None:
        with self._borrower.reading():
            return self._real.readinto(buffer)

    def fileno(self) -> int:
        # Whoever has the descriptor may read it unseen, as `tty` and `getpass` do. So it is theirs for the job.
        self._borrower.keep_unless_reading("descriptor")
        return 0

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return os.isatty(0)
