"""Scratch folders, and the layer in which a script's changes to the workspace are kept from the user's files."""

import shutil
import weakref
from collections import deque
from pathlib import Path
from tempfile import mkdtemp

from aoc.runner import children

# A worker keeps its latest folders, so that no answer in `play` waits for a removal. They go with the worker's own.
_LATEST: deque["Folder"] = deque(maxlen=8)


class Folder:
    """A folder that is removed once nothing refers to it."""

    def __init__(self) -> None:
        self.path = Path(mkdtemp(prefix=children.SCRATCH, dir=children.scratch))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)
        if children.scratch:
            _LATEST.append(self)


class Layer:
    """A mirror of the workspace that holds only what has changed. It is all on disk, so other processes share it."""

    def __init__(self, root: Path, folder: Path, hidden: frozenset[Path]) -> None:
        self.root, self._folder, self._hidden = root, folder, hidden

    def seen(self, path: Path) -> Path:
        """Return where the script finds this path. A real folder stays itself, whatever is written into it."""
        mirror = self._mirror(path)
        is_gone = path in self._hidden or self._tombstone(path).exists()
        return mirror if is_gone or (mirror.exists() and not path.is_dir()) else path

    def changed(self, path: Path) -> Path:
        """Return where the script may change this path, with a copy of what is there."""
        seen, mirror = self.seen(path), self._mirror(path)
        if path == self.root or self.seen(path.parent).is_dir():
            mirror.parent.mkdir(parents=True, exist_ok=True)
        if seen != mirror and seen.is_file():
            shutil.copy2(seen, mirror)
        elif seen.is_dir():
            mirror.mkdir(exist_ok=True)
        return mirror

    def removed(self, path: Path) -> Path:
        """Return where the script may remove this path or move it away, and hide the real one."""
        if self.seen(path) == path and path.is_dir():
            for inside in path.iterdir():
                self.removed(inside)
        mirror = self.changed(path)
        self._tombstone(path).mkdir(parents=True, exist_ok=True)
        return mirror

    def _mirror(self, path: Path) -> Path:
        return self._folder / "files" / path.relative_to(self.root)

    def _tombstone(self, path: Path) -> Path:
        return self._folder / "gone" / path.relative_to(self.root) / ".gone"
