"""What Python's audit events tell of a running day: the files behind its answer, and what has disturbed it."""

import os
import sys
import time
from _thread import _local
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from aoc import files
from aoc.runner import children
from aoc.runner.messages import Debugging, Read, Tell, Unwatched
from aoc.runner.start_up import sitecustomize as events
from aoc.workspace.layout import Workspace

Stack = list[tuple[str, int, str]]  # each caller's file, line and function, the innermost first

_DEBUGS = {"pdb.Pdb", "builtins.breakpoint"}
_EVENTS = frozenset({*events.REPORTED, *_DEBUGS})
_TOOLS = ("sitecustomize", "usercustomize", "debugpy", "pydev", "_pydev")  # an editor keeps its debugger anywhere
NO_DATA = ("/proc/", "/sys/", "/dev/fd/", "/dev/std")  # these pass for files, as other devices do not
_THREAD = _local()  # its `is_unheard` is set while the runner itself looks at files


class Audit:
    """The listener for all of a day's cases."""

    current: "Audit | None" = None
    # What a forked copy of the runner hands back.
    LEARNED = "_seen", "_first_read", "_written", "_imported", "_unwatched", "_program_since", "overflow", "refusal"

    def __init__(self, workspace: Workspace, tell: Tell) -> None:
        self._workspace, self._tell = workspace, tell
        self.pid = os.getpid()
        self._seen: set[Path] = set()
        self._first_read: dict[Path, str] = {}  # the fingerprint of each data file, as the day found it
        self._written: set[Path] = set()
        self._imported: set[Path] = set()
        self._unwatched: dict[Path, str] | None = None  # once the day has started another program
        self._program_since = float("inf")  # and when that was
        self.overflow: Stack | None = None
        self.refusal: Stack | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        _install()
        events.close_site()
        events.report_overflows()
        self.overflow = self.refusal = None
        Audit.current = self
        try:
            with children.reporting():
                yield
        finally:
            Audit.current = None
            self.hear_from_children()
            self._settle_written_files()

    def hear_of_code(self, read: Read) -> None:
        """From the loader. A change to code that has been imported is a save, whoever makes it."""
        if read.path not in self._written:
            if read.fingerprint:
                self._imported.add(read.path)
            self._tell(read)

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if os.getpid() != self.pid:  # a Pool's worker
            if event in events.REPORTED:
                events.log(event, arguments)
        elif event in _DEBUGS:
            if event == "pdb.Pdb" or os.environ.get("PYTHONBREAKPOINT") != "0":
                self._tell(Debugging())
        elif event != events.OPENING or not _is_for_a_tool(sys._getframe()):
            self._note(event, events.plain(event, arguments))

    def forget(self, paths: Iterable[Path]) -> None:
        for path in self._seen.intersection(paths):
            self._seen.remove(path)
            self._first_read.pop(path, None)
            self._tell(Read(path, None))

    def hear_from_children(self) -> None:
        with unheard():
            for line in children.take_log():
                from ast import literal_eval

                with suppress(OSError, SyntaxError):  # a child was killed in mid-line
                    event, details, version = literal_eval(line.decode())
                    if event == events.OPENING:
                        for name, flags in details:
                            self._opened(Path(name), flags, is_outdated=events.version_of(name) != version)
                    else:
                        self._note(event, details)

    def _note(self, event: str, details: list[Any]) -> None:
        if event == events.OPENING:
            self.hear_from_children()  # one of them may have written this file
            for name, flags in details:
                self._opened(Path(name), flags)
        elif event in events.WRITES:
            for name in details:
                self._wrote(Path(name))
        elif event == events.OVERFLOW:
            self.overflow = self.overflow or details
        elif event == events.REFUSAL:
            self.refusal = self.refusal or details
        elif self._unwatched is None:
            self._survey()

    def _survey(self) -> None:
        """We cannot see what another program reads, so note every file that it could read."""
        from aoc.workspace.git import readable_files

        self._program_since = time.time_ns() - 10**7  # files have a coarser clock
        with unheard():
            self._unwatched = {path: files.fingerprint_of(path) for path in readable_files(self._workspace)}

    def _opened(self, path: Path, flags: int, *, is_outdated: bool = False) -> None:
        if not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._read(path, is_outdated=is_outdated)
        if flags & (os.O_WRONLY | os.O_RDWR):
            self._wrote(path)

    def _read(self, path: Path, *, is_outdated: bool) -> None:
        if path in self._seen or path in self._written:
            return
        self._seen.add(path)  # first, as taking the fingerprint opens it again
        if not self._is_data(path):
            return
        if path.exists() and path.stat().st_mtime_ns >= self._program_since and not is_outdated:
            self._wrote(path)  # by the program that the day has started
            return
        self._first_read[path] = "edited since it was read" if is_outdated else files.fingerprint_of(path)
        self._tell(Read(path, self._first_read[path]))

    def _wrote(self, path: Path) -> None:
        if path not in self._written and path not in self._imported and self._is_data(path):
            self._written.add(path)
            self._tell(Read(path, None))  # at once, or `play` would take the write for a save

    def _settle_written_files(self) -> None:
        """A file that the day has both read and opened for writing is behind the answer as the day has left it."""
        rewritten = {path: files.fingerprint_of(path) for path in self._written if path in self._first_read}
        for path in [path for path in rewritten if rewritten[path] == self._first_read[path]]:
            self._written.remove(path)  # it is as it was, so it is an ordinary data file
            self._tell(Read(path, rewritten.pop(path)))
        unwatched = {path: mark for path, mark in (self._unwatched or {}).items() if path not in self._written}
        if rewritten or unwatched:
            self._tell(Unwatched(unwatched, rewritten))

    def _is_data(self, path: Path) -> bool:
        if str(path).startswith(NO_DATA) or children.SCRATCH in str(path) or self._workspace.notes in path.parents:
            return False
        return self._workspace.owns(path) and (path.is_file() or not path.exists())


def unheard() -> AbstractContextManager[None]:
    """For the files that the runner itself looks at while a day runs."""
    return _hearing(is_heard=False)


def heard() -> AbstractContextManager[None]:
    return _hearing(is_heard=True)


def is_unheard() -> bool:
    return getattr(_THREAD, "is_unheard", False)


def disregard(paths: Iterable[Path]) -> None:
    """The day has read these, but they are not behind its answers."""
    if Audit.current:
        Audit.current.forget(paths)


@contextmanager
def _hearing(*, is_heard: bool) -> Iterator[None]:
    before, _THREAD.is_unheard = is_unheard(), not is_heard
    try:
        yield
    finally:
        _THREAD.is_unheard = before


@cache
def _install() -> None:
    """A hook cannot be removed, so there is one for good."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and Audit.current and not is_unheard():
            with suppress(OSError, ValueError):  # the day meets that itself, in its own words
                Audit.current.hear(event, arguments)

    sys.addaudithook(hook)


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
