"""Noticing saves. A file event only wakes the loop: what has changed is always told from the files themselves."""

import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty
from select import select
from socket import socketpair

from watchdog.events import FileClosedEvent, FileModifiedEvent, FileMovedEvent, FileSystemEventHandler
from watchdog.observers import Observer

from aoc import files

_COARSEST_CLOCK = 3  # seconds; within these, a file can change and keep its time
_POLL_SECONDS = 0.25  # for a change that sends no event
_WINDOWS_KEY_SECONDS = 0.02  # there, a key cannot end a wait
# Only Linux tells when a writer has finished, so that we need not look at half a file.
_EVENTS = (FileMovedEvent, FileClosedEvent if sys.platform == "linux" else FileModifiedEvent)


class Waker(FileSystemEventHandler):
    """It lets the loop sleep until a file may have been saved, or a key has been pressed."""

    def __init__(self) -> None:
        self._reader, self._writer = socketpair()
        self._writer.setblocking(False)
        self._observer = Observer()
        self._observer.start()

    def watch(self, paths: Iterable[Path]) -> None:
        """Listen afresh to the folders of these files, since a folder may have been replaced."""
        self._observer.unschedule_all()
        # On Windows, watchdog fails in a thread of its own if the folder is not there.
        for folder in filter(Path.is_dir, {path.resolve().parent for path in paths}):
            with suppress(OSError, Empty):  # the system has no watch to spare, or that thread has not started
                self._observer.schedule(self, str(folder), event_filter=[*_EVENTS])

    def dispatch(self, event: object) -> None:
        with suppress(OSError):  # plenty are waiting already
            self._writer.send(b".")

    def sleep(self, *, has_keys: bool) -> None:
        keys, seconds = ([], _WINDOWS_KEY_SECONDS) if sys.platform == "win32" else ([0] * has_keys, _POLL_SECONDS)
        if self._reader.fileno() in select([self._reader.fileno(), *keys], [], [], seconds)[0]:
            self._reader.recv(4096)


class Saves:
    """The files that matter to one run, as they were when it began or when it read them."""

    _has_seen_one = False
    _sources: Mapping[Path, str] = {}

    def __init__(self, paths: Sequence[Path], day_files: Callable[[], list[Path]]) -> None:
        """A new file can change which `day_files` gives."""
        self._day_files, self._chosen, self._own = day_files, day_files(), paths
        self._seen = {path: (files.stamp(path), files.fingerprint_of(path)) for path in paths}

    def any(self, sources: Mapping[Path, str]) -> bool:
        """Whether a file has been saved since this began, or one of a run's sources since it was read."""
        for path, content in sources.items() - self._sources.items():  # what the run itself writes is no save
            self._seen[path] = files.stamp(path), content
            self._has_seen_one |= files.fingerprint_of(path) != content
        self._sources = sources
        self._has_seen_one |= any(map(self._is_saved, {*self._own, *sources})) or self._day_files() != self._chosen
        return self._has_seen_one

    def _is_saved(self, path: Path) -> bool:
        stamp, content = self._seen[path]
        is_recent = stamp[0] > time.time() - _COARSEST_CLOCK
        return files.stamp(path) != stamp or (is_recent and files.fingerprint_of(path) != content)
