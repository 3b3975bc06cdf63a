"""Results as aligned lines, each printed as soon as it is known."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from aoc.answer import is_picture
from aoc.registry import DEFAULT
from aoc.report.terminal import Style, duration, emit, paint, say
from aoc.results import Result, Status
from aoc.workspace.files import shown

_ANSWER_WIDTH = 16
_DETAIL_INDENT = 4
_MARKS: dict[Status, tuple[str, Style]] = {
    "correct": ("✓", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("unverified", "dim"),
    "unsolved": ("unsolved", "dim"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}


class Lines:
    """The lines of one day. The widths are fixed first, since the rows come one by one."""

    def __init__(self, labels: Iterable[str] = (), variants: Iterable[str] = ()) -> None:
        self._label_width = max(map(len, labels), default=0)
        names = set(variants)
        self._variant_width = max(map(len, names)) if names - {DEFAULT} else 0
        self._last_detail: str | None = None

    def show(self, result: Result, *, verdict: bool = True) -> None:
        """Without its verdict, if the site has yet to give one."""
        if result.part is not None:
            emit(self._columns(result) + (f"  {_mark(result)}" if verdict else ""))
        if result.answer and is_picture(result.answer):
            say(result.answer, indent=_DETAIL_INDENT)
        if result.status == "wrong" and result.expected and is_picture(result.expected):
            say(f"expected:\n{result.expected}", "red", _DETAIL_INDENT)
        if result.detail:
            repeated = result.status == "error" and result.detail == self._last_detail
            say("(the same error)" if repeated else result.detail, indent=_DETAIL_INDENT)
        self._last_detail = result.detail

    def _columns(self, result: Result) -> str:
        variant = f" {result.variant:{self._variant_width}}" if self._variant_width else ""
        answer = "(picture)" if result.answer and is_picture(result.answer) else result.answer or ""
        time = "" if result.seconds is None or result.status == "unsolved" else duration(result.seconds)
        return "  ".join(
            (
                paint(f"  {result.label:{self._label_width}}", "dim" if result.source == "example" else None),
                paint(f"part {result.part}{variant}"),
                paint(f"{answer:{_ANSWER_WIDTH}}", None if result.source == "example" else "bold"),
                paint(f"{time:>8}", "dim"),
            )
        )


def show_settlement(result: Result) -> None:
    """The line below an answer that was considered for sending."""
    submission = result.submission
    if submission is None:
        emit(" " * _DETAIL_INDENT + _mark(result) + paint(" (the site has this part as solved)", "dim"))
    elif submission.verdict == "correct":
        say("★ accepted", "yellow", _DETAIL_INDENT)
    elif submission.verdict != "held":
        say(f"✗ wrong: {submission.reason}", "red", _DETAIL_INDENT)
    elif result.status == "unverified":
        say(f"held: {submission.reason}", "yellow", _DETAIL_INDENT)
    else:
        emit(" " * _DETAIL_INDENT + _mark(result) + paint(f", not sent: {submission.reason}"))


def show_files(created: Mapping[Path, bool]) -> None:
    """Which files a scaffold wrote, and which were there already."""
    for path, is_new in created.items():
        say(f"{'wrote' if is_new else 'kept '} {shown(path)}", indent=2)


def _mark(result: Result) -> str:
    text, style = _MARKS[result.status]
    if result.status == "wrong" and result.expected and not is_picture(result.expected):
        text = f"✗ expected {result.expected}"
    return paint(text, style)
