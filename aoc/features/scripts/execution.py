"""Running a script's code once, as `__main__`."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple, TextIO

from aoc.signals import interrupt_thread

QUICK_SECONDS = 1


class ScriptCode(NamedTuple):
    file: Path
    content: bytes
    code: CodeType


class Curtain:
    """Holds back what a run prints, until we know that it is the run that counts."""

    def __init__(self) -> None:
        self._held: list[tuple[TextIO, str]] | None = []
        self._lock, self._pid = threading.RLock(), os.getpid()
        self.is_debugged = False

    def write(self, stream: TextIO, text: str) -> None:
        if os.getpid() != self._pid:  # nobody would lift it in a Pool's worker
            stream.write(text)
            return
        with self._lock:
            if self._held is None:
                stream.write(text)
            else:
                self._held.append((stream, text))

    def lift(self) -> None:
        with self._lock:
            held, self._held = self._held or [], None
            for stream, text in held:
                if not stream.closed:
                    stream.write(text)


class Behind:
    """A stream behind a curtain."""

    def __init__(self, curtain: Curtain, stream: TextIO) -> None:
        self._curtain, self._stream = curtain, stream

    def write(self, text: str) -> int:
        self._curtain.write(self._stream, text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class TooSlow(BaseException):
    """Not an `Exception`, so that a script does not catch it."""


@contextmanager
def after(seconds: float, action: Callable[[], None]) -> Iterator[None]:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def stopped_after(seconds: float) -> AbstractContextManager[None]:
    return after(seconds, partial(interrupt_thread, threading.get_ident(), TooSlow))


def execute(source: ScriptCode, package: str, stdout: TextIO, curtain: Curtain, keyboard: int) -> None:
    module = ModuleType("__main__")
    module.__file__, module.__package__ = str(source.file), package
    if b"from ." not in source.content:  # a relative import would warn of a spec that is not its own
        module.__spec__ = ModuleSpec("aoc.features.scripts.in_child", None)
    for folder in [each for each in sys.path_importer_cache if not Path(each).is_absolute()]:
        del sys.path_importer_cache[folder]  # it was looked for from another script's folder
    raised: list[Any] = []
    threads, screen = set(threading.enumerate()), sys.stdout

    def debug(**_: object) -> None:
        import pdb

        curtain.is_debugged = True
        curtain.lift()
        screen.fileno()  # which tells the ticker to keep off
        keys = open(keyboard, encoding="utf-8", closefd=False)  # noqa: SIM115
        pdb.Pdb(stdin=keys, stdout=screen, nosigint=True).set_trace(sys._getframe(1))

    with ExitStack() as undo:
        _swap(undo, sys.modules, "__main__", module)
        _swap(undo, vars(sys), "stdout", stdout)
        _swap(undo, vars(sys), "stderr", Behind(curtain, sys.stderr))
        _swap(undo, vars(sys), "path", sys.path[:])
        if not os.environ.get("PYTHONBREAKPOINT"):
            _swap(undo, vars(sys), "breakpointhook", debug)
        _swap(undo, vars(threading), "excepthook", lambda failure: raised.append(failure.exc_value))
        undo.callback(_forget_log_handlers)
        if b"pdb" in source.content:
            _swap(undo, vars(__import__("pdb")), "set_trace", debug)
        try:
            try:
                exec(source.code, vars(module))
            except SystemExit as end:
                if end.code:
                    raise
            for thread in set(threading.enumerate()) - threads:  # as when it is started for a larger stack
                if not thread.daemon and not type(thread).__module__.startswith("concurrent"):
                    thread.join()
        finally:
            if not sys.stdout.closed:
                sys.stdout.flush()
    if raised:
        raise raised[0]


def _forget_log_handlers() -> None:
    """Else `basicConfig` would do nothing for the next case, whose log would go where this one's did."""
    if logging := sys.modules.get("logging"):
        logging.root.handlers[:] = [each for each in logging.root.handlers if type(each).__module__ != "logging"]


def _swap(undo: ExitStack, where: dict[str, Any], name: str, value: object) -> None:
    undo.callback(where.__setitem__, name, where[name])
    where[name] = value
