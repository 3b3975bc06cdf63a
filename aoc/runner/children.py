"""The day's end of the log in which its child processes report what they read. See `start_up/sitecustomize.py`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from aoc.runner.start_up import sitecustomize

# For files that live as long as a job. A worker sets a folder that its parent removes, since it may be killed.
scratch: Path | None = None
SCRATCH = "aoc-scratch-"  # starts the name of a folder whose files are behind no answer
_START_UP = str(Path(sitecustomize.__file__).parent)


@cache
def _log(folder: Path | None, pid: int) -> str:
    """No file is made unless a child has something to say. `tempfile` is too slow to import on every run."""
    temporary = folder or os.getenv("TMPDIR") or os.getenv("TEMP") or "/tmp"
    return str(Path(temporary, f"aoc-log-{pid}-{os.urandom(8).hex()}"))


@contextmanager
def reporting() -> Iterator[None]:
    """Set the variables by which every Python that the day starts loads our guard and finds the log."""
    path = [_START_UP, *filter(None, [os.getenv("PYTHONPATH")])]
    ours = {"PYTHONPATH": os.pathsep.join(path), sitecustomize.LOG: _log(scratch, os.getpid())}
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
    log = os.getenv(sitecustomize.LOG) or _log(scratch, os.getpid())  # a forked copy has its parent's
    with suppress(OSError):
        os.replace(log, f"{log}.taken")  # so that a late line starts a new log, and is not lost  # noqa: PTH105
        taken = Path(f"{log}.taken")
        lines = taken.read_bytes().splitlines()
        taken.unlink()
        return lines
    return []
