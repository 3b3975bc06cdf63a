"""Tracebacks that hold the user's frames and no others."""

import re
from collections.abc import Iterable
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException

from aoc.workspace.files import shown

_FRAMEWORK = Path(__file__).parent.parent
_MOST_FRAMES = 12
_FRAMES_READ = 200  # from the innermost; runaway recursion leaves tens of thousands


def is_own(filename: str, root: Path) -> bool:
    """Whether this is the user's code. We, and a virtual environment, may be in the workspace too."""
    path = Path(filename)
    return root in path.parents and _FRAMEWORK not in path.parents and "site-packages" not in path.parts


def describe(error: BaseException, root: Path) -> str:
    summary = TracebackException.from_exception(error, limit=-_FRAMES_READ)
    _trim(summary, root)
    lines = (line for line in summary.format() if "Traceback (most recent call last)" not in line[:60])
    return _shorten("".join(lines), root)


def own_frames(error: BaseException, root: Path) -> str:
    return _format(TracebackException.from_exception(error, limit=-_FRAMES_READ).stack, root)


def from_dump(dump: str, root: Path) -> str:
    """The same, from what `faulthandler` wrote: innermost first, and with non-ASCII paths escaped."""
    escaped_root = str(root).encode("ascii", "backslashreplace").decode("ascii")
    found = re.findall(r'File "(.*)", line (\d+) in (.*)', dump.replace(escaped_root, str(root)))
    return _format((FrameSummary(file, int(line), name) for file, line, name in reversed(found)), root)


def _own(frames: Iterable[FrameSummary], root: Path) -> StackSummary:
    return StackSummary.from_list([frame for frame in frames if is_own(frame.filename, root)][-_MOST_FRAMES:])


def _format(frames: Iterable[FrameSummary], root: Path) -> str:
    return _shorten("".join(_own(frames, root).format()), root)


def _trim(summary: TracebackException, root: Path) -> None:
    summary.stack = _own(summary.stack, root)
    for linked in (summary.__cause__, summary.__context__, *(summary.exceptions or ())):
        if linked is not None:
            _trim(linked, root)


def _shorten(text: str, root: Path) -> str:
    # A process pool passes its worker's traceback on as text, so foreign frames are cut here too.
    def frame(match: re.Match[str]) -> str:
        file = match["file"]
        return match[0].replace(file, shown(Path(file)), 1) if is_own(file, root) else ""

    return re.sub(r'(?m)^  File "(?P<file>[^"<]*)", line .*\n(    .*\n)*', frame, text).rstrip()
