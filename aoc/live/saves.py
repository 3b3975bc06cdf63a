"""Noticing saves. A day has a handful of files, and polling them works on every file system and for every editor."""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from aoc import files

_COARSEST_CLOCK = 3  # seconds; within these, a file can change and keep its time


class Saves:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._own = set(paths)
        self._seen = {path: (files.stamp(path), files.fingerprint_of(path)) for path in self._own}

    def any(self, sources: Mapping[Path, str]) -> bool:
        """Whether a file has been saved since this began, or one of a runner's sources since it was read."""
        for path in self._seen.keys() - sources.keys() - self._own:
            del self._seen[path]  # the day has turned out to write it
        for path in sources.keys() - self._seen.keys():
            self._seen[path] = files.stamp(path), sources[path]
            if files.fingerprint_of(path) != sources[path]:
                return True
        recently = time.time() - _COARSEST_CLOCK
        return any(
            files.stamp(path) != stamp or (stamp[0] > recently and files.fingerprint_of(path) != content)
            for path, (stamp, content) in self._seen.items()
        )
