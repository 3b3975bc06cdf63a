"""Running a script's code once, as `__main__`."""

import atexit
import os
import sys
import threading
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple, TextIO

QUICK_SECONDS = 1


class ScriptCode(NamedTuple):
    file: Path
    content: bytes
    code: CodeType


class Curtain:
    """Holds back what a run prints, until we know that it is the run that counts."""

    def __init__(self) -> None:
        self._held: list[tuple[TextIO, str]] = []
        self._is_lifted = False
        self._lock, self._pid = threading.RLock(), os.getpid()
        self.is_debugged = False

    def write(self, stream: TextIO, text: str) -> None:
        if os.getpid() != self._pid:  # nobody would lift it in a Pool's worker
            stream.write(text)
            return
        with self._lock:
            if self._is_lifted or getattr(stream, "name", None) == os.devnull:
                stream.write(text)
            else:
                self._held.append((stream, text))

    def lift(self) -> None:
        with self._lock:
            held, self._held, self._is_lifted = self._held, [], True
            for stream, text in held:
                if not stream.closed:
                    stream.write(text)

    def lift_unless(self, is_over: threading.Event) -> None:
        if not is_over.wait(QUICK_SECONDS):
            self.lift()

    def held(self) -> list[tuple[bool, str]]:
        """Return each text that has not been shown, and whether it was for standard output."""
        return [(stream is sys.stdout, text) for stream, text in self._held]


class Behind:
    """A stream behind a curtain."""

    def __init__(self, curtain: Curtain, stream: TextIO) -> None:
        self._curtain, self._stream = curtain, stream

    def write(self, text: str) -> int:
        self._curtain.write(self._stream, text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def execute(source: ScriptCode, package: str, stdout: TextIO, curtain: Curtain, keyboard: int) -> None:
    module = ModuleType("__main__")
    module.__file__, module.__package__ = str(source.file), package
    if b"from ." not in source.content:  # a relative import would warn of a spec that is not its own
        module.__spec__ = ModuleSpec("aoc.features.scripts.in_child", None)
    for folder in [each for each in sys.path_importer_cache if not os.path.isabs(each)]:  # noqa: PTH117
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
        swap(undo, sys.modules, "__main__", module)
        swap(undo, vars(sys), "stdout", stdout)
        swap(undo, vars(sys), "stderr", Behind(curtain, sys.stderr))
        swap(undo, vars(sys), "path", [str(source.file.parent), *sys.path])
        if not os.getenv("PYTHONBREAKPOINT"):
            swap(undo, vars(sys), "breakpointhook", debug)
        swap(undo, vars(threading), "excepthook", lambda failure: raised.append(failure.exc_value))
        if b"atexit" in source.content:  # its process ends with no such ceremony
            swap(undo, vars(atexit), "register", undo.callback)
        if b"pdb" in source.content:
            swap(undo, vars(__import__("pdb")), "set_trace", debug)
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


def swap(undo: ExitStack, where: dict[str, Any], name: str, value: object) -> None:
    undo.callback(where.__setitem__, name, where[name])
    where[name] = value
