"""What Python's audit events tell of a running day: the data files that it reads, and a debugger that it starts."""

import os
import sys
import time
from _thread import _local
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from types import FrameType
from typing import Any

from aoc import files
from aoc.runner.messages import Debugging, Read, Tell
from aoc.workspace.layout import Workspace

_WRITES = {"os.remove": 1, "os.rename": 2, "os.truncate": 1}  # how many of the arguments are files that change
_STARTS = {"os.fork", "os.posix_spawn", "os.system", "subprocess.Popen", "_winapi.CreateProcess"}
_DEBUGS = {"pdb.Pdb", "builtins.breakpoint"}
_EVENTS = frozenset({"open", *_WRITES, *_STARTS, *_DEBUGS})
_TOOLS = ("sitecustomize", "usercustomize", "debugpy", "pydev", "_pydev")  # an editor keeps its debugger anywhere
_NO_DATA = ("/proc/", "/sys/", "/dev/")
_THREAD = _local()  # its `is_unheard` is set while the runner itself looks at files


class Audit:
    """One for all of a day's cases."""

    current: "Audit | None" = None

    def __init__(self, workspace: Workspace, tell: Tell) -> None:
        self._workspace, self._tell = workspace, tell
        self._pid = os.getpid()
        self._seen: set[Path] = set()
        self._written: set[Path] = set()
        self._imported: set[Path] = set()
        self._child_since: int | None = None  # when the day first started a process

    @contextmanager
    def listening(self) -> Iterator[None]:
        _install()
        Audit.current = self
        try:
            yield
        finally:
            Audit.current = None

    def hear_of_code(self, read: Read) -> None:
        """From the loader. A change to code that has been imported is a save, whoever makes it."""
        if read.path not in self._written:
            if read.fingerprint:
                self._imported.add(read.path)
            self._tell(read)

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if os.getpid() != self._pid:  # a Pool's worker has no way to tell us
            return
        if event in _DEBUGS:
            if event == "pdb.Pdb" or os.environ.get("PYTHONBREAKPOINT") != "0":
                self._tell(Debugging())
        elif event in _STARTS:
            self._child_since = self._child_since or time.time_ns() - 10**7  # files have a coarser clock
        elif event in _WRITES:
            for path in _paths(arguments[: _WRITES[event]]):
                self._wrote(path)
        else:
            for path in _paths(arguments[:1]):
                (self._wrote if arguments[2] & (os.O_WRONLY | os.O_RDWR) else self._read)(path)

    def forget(self, paths: Iterable[Path]) -> None:
        for path in self._seen.intersection(paths):
            self._seen.remove(path)
            self._tell(Read(path, None))

    def _read(self, path: Path) -> None:
        if path.parent.name == "__pycache__":  # code that is loaded by its path
            path = Path(source_from_cache(str(path)))
        if path in self._seen or path in self._written:
            return
        self._seen.add(path)  # first, as taking the fingerprint opens it again
        if not self._is_data(path) or _is_for_a_tool(sys._getframe()):
            return
        if self._child_since and path.exists() and path.stat().st_mtime_ns >= self._child_since:
            return  # the day's own process has written it
        self._tell(Read(path, files.fingerprint_of(path)))

    def _wrote(self, path: Path) -> None:
        if path not in self._written and path not in self._imported and self._is_data(path):
            self._written.add(path)
            self._tell(Read(path, None))

    def _is_data(self, path: Path) -> bool:
        if str(path).startswith(_NO_DATA) or self._workspace.notes in path.parents:
            return False
        return self._workspace.owns(path) and (path.is_file() or not path.exists())


def unheard() -> AbstractContextManager[None]:
    """For the files that the runner itself looks at while a day runs."""
    return _hearing(is_heard=False)


def heard() -> AbstractContextManager[None]:
    return _hearing(is_heard=True)


def disregard(paths: Iterable[Path]) -> None:
    """The day has read these, but they are not behind its answers."""
    if Audit.current:
        Audit.current.forget(paths)


@contextmanager
def _hearing(*, is_heard: bool) -> Iterator[None]:
    before, _THREAD.is_unheard = getattr(_THREAD, "is_unheard", False), not is_heard
    try:
        yield
    finally:
        _THREAD.is_unheard = before


@cache
def _install() -> None:
    """A hook cannot be removed, so there is one for good."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and Audit.current and not getattr(_THREAD, "is_unheard", False):
            with suppress(OSError, ValueError):  # the day meets that itself, in its own words
                Audit.current.hear(event, arguments)

    sys.addaudithook(hook)


def _paths(arguments: tuple[Any, ...]) -> list[Path]:
    """Those that name a file: not a descriptor, nor the `<string>` that a traceback looks for."""
    names = [os.fsdecode(each) for each in arguments if isinstance(each, str | bytes | os.PathLike)]
    return [Path(name).absolute() for name in names if not name.endswith(">")]


def is_tool(package: str) -> bool:
    """Whether it is there to watch the day or to set Python up, and so is no part of the day."""
    return package.startswith(_TOOLS)


def callers(frame: FrameType | None) -> Iterator[str]:
    """The module of each caller that is not Python itself, the nearest first."""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module.partition(".")[0] not in sys.stdlib_module_names:
            yield module
        frame = frame.f_back


def _is_for_a_tool(frame: FrameType) -> bool:
    """Whether a debugger or the like has asked for the file, going by the nearest caller that is not us."""
    packages = (module.partition(".")[0] for module in callers(frame))
    return is_tool(next((package for package in packages if package != "aoc"), ""))
