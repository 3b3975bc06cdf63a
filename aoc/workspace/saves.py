"""Noticing saves. A day has a handful of files, and polling them works on every file system and for every editor."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from aoc.workspace import files

_COARSEST_CLOCK = 3  # seconds; within these, a file can change and keep its time


class Saves:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._seen = {path: (_stamp(path), files.fingerprint_of(path)) for path in paths}

    def any(self, sources: Mapping[Path, str]) -> bool:
        """Whether a file has been saved since this began, or one of a runner's sources since it was read."""
        for path in sources.keys() - self._seen.keys():
            if (stamp := _stamp(path), files.fingerprint_of(path))[1] != sources[path]:
                return True
            self._seen[path] = stamp, sources[path]
        recently = time.time() - _COARSEST_CLOCK
        return any(
            _stamp(path) != stamp or (stamp[0] > recently and files.fingerprint_of(path) != content)
            for path, (stamp, content) in self._seen.items()
        )


def _stamp(path: Path) -> tuple[float, int]:
    with suppress(OSError):
        return (status := path.stat()).st_mtime, status.st_size
    return 0, 0
