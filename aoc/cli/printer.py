"""Events as lines on the terminal, each printed as soon as it is known."""

from collections import Counter
from collections.abc import Iterable, Sequence

from aoc.cli.terminal import Style, complain, duration, emit, paint, say
from aoc.day.answer import is_picture
from aoc.day.registry import DEFAULT
from aoc.errors import AocError
from aoc.events import Checked, Concluded, Event, NextStep, Noted, Opened, Planned, Ran, Revised
from aoc.puzzle import Puzzle
from aoc.results import Outcome, Result, Status

_ANSWER_WIDTH = 16
_DETAIL_INDENT = 4
_TONES: dict[str, Style] = {"aside": "dim", "below": "dim", "warning": "yellow", "good": "green"}
_MARKS: dict[Status, tuple[str, Style]] = {
    "correct": ("✓", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("unverified", "dim"),
    "unsolved": ("unsolved", "dim"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}


class Printer:
    def __init__(self, *, has_keys: bool = False) -> None:
        self._has_keys = has_keys
        self._label_width = self._variant_width = 0
        self._last_detail: str | None = None

    def show(self, event: Event) -> None:
        match event:
            case Opened(puzzle):
                say(str(puzzle), "bold")
            case Planned(labels, variants):
                self._label_width = max(map(len, labels), default=0)
                self._variant_width = max(map(len, variants)) if set(variants) - {DEFAULT} else 0
                self._last_detail = None
            case Ran(result, pending):
                self._result(result, pending=pending)
            case Revised(result):
                self._result(result)
            case Concluded(results):
                offered = next((result for result in results if result.outcome), results[0])
                if results[0].dispute and not (offered.outcome and offered.outcome.kind == "disputed"):
                    say(f"✗ {results[0].dispute}", "red", _DETAIL_INDENT)
                if offered.outcome:
                    _show_outcome(offered, offered.outcome.told(has_keys=self._has_keys))
            case Checked(puzzle, results, is_complete):
                self._day(puzzle, results, is_complete=is_complete)
            case Noted(text, tone, step):
                text = f"{text} {step.words(has_keys=self._has_keys)}".lstrip() if step else text
                say(text, _TONES.get(tone), _DETAIL_INDENT if tone in ("below", "good") else 2)
            case NextStep(text):
                say(text, indent=_DETAIL_INDENT)
            case AocError():
                complain(str(event))

    def list_results(self, results: Sequence[Result]) -> None:
        self.show(Planned([result.label for result in results], [result.variant or DEFAULT for result in results]))
        for result in results:
            self._result(result)

    def _day(self, puzzle: Puzzle, results: Sequence[Result], *, is_complete: bool) -> None:
        bad = [result for result in results if result.failed]
        is_verified = is_complete and any(result.status == "correct" for result in results)
        sign = paint("✗", "red") if bad else paint("✓", "green") if is_verified else paint("-", "dim")
        time = duration(sum(result.seconds or 0 for result in results)) if results else ""
        emit(f"{sign} {puzzle!s:11}  {paint(f'{time:>8}', 'dim')}  {tally(result.status for result in results)}")
        self.list_results([result for result in results if result.failed or result.example_suspect])

    def _result(self, result: Result, *, pending: bool = False) -> None:
        if result.part is not None:
            emit(self._columns(result) + ("" if pending else f"  {mark(result)}"))
        if result.answer and is_picture(result.answer):
            say(result.answer, indent=_DETAIL_INDENT)
        if result.status == "wrong" and result.expected and is_picture(result.expected):
            say(f"expected:\n{result.expected}", "red", _DETAIL_INDENT)
        if result.detail:
            repeated = result.status == "error" and result.detail == self._last_detail
            say("(the same error)" if repeated else result.told(has_keys=self._has_keys) or "", indent=_DETAIL_INDENT)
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


def tally(statuses: Iterable[str]) -> str:
    return ", ".join(f"{count} {status}" for status, count in sorted(Counter(statuses).items())) or "nothing checked"


def _show_outcome(result: Result, reason: str | None) -> None:
    """The line below an answer that was offered to the site."""
    margin = " " * _DETAIL_INDENT
    match result.outcome:
        case Outcome("correct"):
            say(f"{margin}★ accepted", "yellow")
        case Outcome("solved", None):
            emit(margin + mark(result) + paint(" (the site has this part as solved)", "dim"))
        case Outcome("wrong" | "too_high" | "too_low"):
            say(f"{margin}✗ wrong: {reason}", "red")
        case Outcome() if result.status == "unverified":
            say(f"held: {reason}", "yellow", _DETAIL_INDENT)
        case Outcome():
            emit(margin + mark(result) + paint(f", not sent: {reason}"))


def mark(result: Result) -> str:
    if result.example_suspect:
        return paint("? doubtful", "yellow")
    text, style = _MARKS[result.status]
    if result.status == "wrong" and result.expected and not is_picture(result.expected):
        text = f"✗ expected {result.expected}"
    return paint(text, style)
