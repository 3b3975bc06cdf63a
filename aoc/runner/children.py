"""The day's end of the log in which its child processes report what they read. See `start_up/sitecustomize.py`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aoc.runner.start_up import sitecustomize

# No file is made unless a child has something to say. `tempfile` is too slow to import on every run.
_folder = Path(os.getenv("TMPDIR") or os.getenv("TEMP") or "/tmp")
_NONCE = os.urandom(8).hex()


def keep_log_in(folder: Path) -> None:
    global _folder
    _folder = folder


def _log() -> Path:
    return _folder / f"aoc-log-{os.getpid()}-{_NONCE}"


@contextmanager
def reporting() -> Iterator[None]:
    """Set the variables by which every Python that the day starts loads our guard and finds the log."""
    path = [str(Path(sitecustomize.__file__).parent), *filter(None, [os.getenv("PYTHONPATH")])]
    ours = {"PYTHONPATH": os.pathsep.join(path), sitecustomize.LOG: str(_log())}
    before = {name: os.environ[name] for name in ours if name in os.environ}
    os.environ.update(ours)
    try:
        yield
    finally:
        for name in ours:
            os.environ.pop(name, None)
        os.environ.update(before)


def take_log() -> list[bytes]:
    """The lines that have been logged since the last call."""
    with suppress(OSError):
        taken = _log().replace(_log().with_suffix(".taken"))  # so that a late line starts a new log, and is not lost
        lines = taken.read_bytes().splitlines()
        taken.unlink()
        return lines
    return []
