"""Tracebacks that hold the user's frames and no others."""

import re
import sys
from collections.abc import Iterable
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException

from aoc.errors import Failure
from aoc.files import shown
from aoc.workspace.layout import Workspace

_MOST_FRAMES = 12
_FRAMES_READ = 200  # from the innermost; runaway recursion leaves tens of thousands


def describe(error: BaseException, workspace: Workspace) -> Failure:
    summary = TracebackException.from_exception(error, limit=-_FRAMES_READ)
    _trim(summary, workspace)
    notes, summary.__notes__ = summary.__notes__ or [], None
    *_, message = summary.format_exception_only()
    above = [line for line in summary.format() if "Traceback (most recent call last)" not in line[:60]]
    frames = _shorten("".join(above).removesuffix(message), workspace)
    message = message.rstrip().removeprefix(f"{type(error).__module__}.") + _suggestion(error)
    return Failure(type(error).__name__, _shorten(message, workspace), frames, "\n".join(notes))


def _suggestion(error: BaseException) -> str:
    """Python 3.11 gives its "Did you mean" only as it prints an error itself."""
    if sys.version_info >= (3, 12) or not isinstance(error, AttributeError | NameError):
        return ""
    with redirect_stderr(StringIO()) as printed:
        sys.__excepthook__(type(error), error, error.__traceback__)
    found = re.search(r"\. Did you mean: '\w+'\?$", printed.getvalue())
    return found[0] if found else ""


def own_frames(error: BaseException, workspace: Workspace) -> str:
    return _format(TracebackException.from_exception(error, limit=-_FRAMES_READ).stack, workspace)


def from_dump(dump: str, workspace: Workspace) -> str:
    """The same, from what `faulthandler` wrote: innermost first, and with non-ASCII paths escaped."""
    escaped_root = str(workspace.root).encode("ascii", "backslashreplace").decode("ascii")
    found = re.findall(r'File "(.*)", line (\d+) in (.*)', dump.replace(escaped_root, str(workspace.root)))
    return from_stack([(file, int(line), name) for file, line, name in found], workspace)


def from_stack(stack: Iterable[tuple[str, int, str]], workspace: Workspace) -> str:
    """The same, from each caller's file, line and function, the innermost first."""
    return _format(reversed([FrameSummary(*caller) for caller in stack]), workspace)


def _own(frames: Iterable[FrameSummary], workspace: Workspace) -> StackSummary:
    return StackSummary.from_list([frame for frame in frames if workspace.owns(Path(frame.filename))][-_MOST_FRAMES:])


def _format(frames: Iterable[FrameSummary], workspace: Workspace) -> str:
    return _shorten("".join(_own(frames, workspace).format()), workspace)


def _trim(summary: TracebackException, workspace: Workspace) -> None:
    summary.stack = _own(summary.stack, workspace)
    for linked in (summary.__cause__, summary.__context__, *(summary.exceptions or ())):
        if linked is not None:
            _trim(linked, workspace)


def _shorten(text: str, workspace: Workspace) -> str:
    # A process pool passes its worker's traceback on as text, so foreign frames are cut here too.
    def frame(match: re.Match[str]) -> str:
        file = match["file"]
        return match[0].replace(file, shown(Path(file)), 1) if workspace.owns(Path(file)) else ""

    return re.sub(r'(?m)^  File "(?P<file>[^"<]*)", line .*\n(    .*\n)*', frame, text).rstrip()
