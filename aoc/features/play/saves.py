"""Noticing saves. A day has a handful of files, and polling them works on every file system and for every editor."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from aoc import files

_COARSEST_CLOCK = 3  # seconds; within these, a file can change and keep its time


class Saves:
    def __init__(self, paths: Sequence[Path], day_files: Callable[[], list[Path]]) -> None:
        """The first path is the day's code. A new file can change which `day_files` gives."""
        self._day_files, self._chosen = day_files, day_files()
        self._own = paths
        self._seen = {path: (files.stamp(path), files.fingerprint_of(path)) for path in paths}
        self._sources: Mapping[Path, str] = {}
        self._has_seen_one = False

    def any(self, sources: Mapping[Path, str]) -> bool:
        """Whether a file has been saved since this began, or one of a run's sources since it was read."""
        if not self._has_seen_one:  # `_follow` tells of a save only once, so it is remembered
            is_changed = sources != self._sources and self._follow(sources)
            is_changed |= self._day_files() != self._chosen
            self._has_seen_one = is_changed or any(map(self._is_saved, self._seen))
        return self._has_seen_one

    def is_code_saved(self) -> bool:
        """This look is cheap enough to take all the time."""
        return files.stamp(self._own[0]) != self._seen[self._own[0]][0]

    def _follow(self, sources: Mapping[Path, str]) -> bool:
        """Watch these from now on, and say whether one has changed already. What the run itself writes is no save."""
        news = [path for path in sources if sources[path] != self._sources.get(path)]
        self._seen = {path: seen for path, seen in self._seen.items() if path in sources or path in self._own}
        self._seen |= {path: (files.stamp(path), sources[path]) for path in news}
        self._sources = sources
        return any(files.fingerprint_of(path) != sources[path] for path in news)

    def _is_saved(self, path: Path) -> bool:
        stamp, content = self._seen[path]
        is_recent = stamp[0] > time.time() - _COARSEST_CLOCK
        return files.stamp(path) != stamp or (is_recent and files.fingerprint_of(path) != content)
