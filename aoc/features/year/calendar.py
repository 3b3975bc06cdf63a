"""A year as a calendar, or as a Markdown table."""

import re
from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from aoc.cli.tables import Link, MarkdownRow, markdown
from aoc.cli.terminal import duration, emit, paint, say
from aoc.puzzle import Puzzle

_PER_ROW = 5
_SLOWEST = 3
_UNITS = {"µs": 1e-6, "us": 1e-6, "ms": 1e-3, "s": 1.0}
_ROW = re.compile(r"\| *\[?Day ([0-9]+)\b[^|]*\|([^|]*)\|([^|]*)\|([^|]*)\|")  # stars, and each part


class DayStatus(NamedTuple):
    day: int
    unlocked: bool
    written: bool
    stars: int
    seconds: list[float | None]  # of each part's last run
    file: str | None  # its code, from the workspace's root


def total_seconds(*days: DayStatus) -> float | None:
    """Add up the times of the written days' parts. The total is None if no part has a time."""
    times = [seconds for day in days if day.written for seconds in day.seconds if seconds is not None]
    return sum(times) if times else None


def slowest(days: Sequence[DayStatus]) -> list[DayStatus]:
    return nlargest(_SLOWEST, _timed(days), key=lambda day: total_seconds(day) or 0)


def show_year(year: int, days: Sequence[DayStatus]) -> None:
    stars, written = sum(day.stars for day in days), sum(day.written for day in days)
    say(f"{year}: {stars} of {2 * len(days)} stars, {written} of {len(days)} days written", "bold")
    for start in range(0, len(days), _PER_ROW):
        emit(" ".join(map(_cell, days[start : start + _PER_ROW])))
    if timed := len(_timed(days)):
        names = ", ".join(f"day {day.day} ({_time(total_seconds(day))})" for day in slowest(days))
        say(f"Total: {_time(total_seconds(*days))} for {timed} timed day{'s' * (timed > 1)}. Slowest: {names}")
    if to_do := next((day for day in days if day.unlocked and day.stars < len(day.seconds)), None):
        say(f"Next: {Puzzle(year, to_do.day).command('play')}")


def year_table(year: int, days: Sequence[DayStatus]) -> str:
    """The sums add up the times as they are printed, so a table that is read back gives the same sums."""
    days = [day._replace(seconds=[_seconds(_time(seconds)) for seconds in day.seconds]) for day in days]
    rows = [_row(day) for day in days if day.written or day.stars]
    rows.append(["Total", str(sum(day.stars for day in days)), "", "", _time(total_seconds(*days))])
    return markdown([str(year), "Stars", "Part 1", "Part 2", "Time"], rows, "<<>>>")


def filled_from(table: str, days: Sequence[DayStatus]) -> list[DayStatus]:
    """Return the days, with the stars and times that only an earlier table has."""
    old, filled = {int(day): cells for day, *cells in _ROW.findall(table)}, []
    for day in days:
        marks, *times = old.get(day.day, ["", "", ""])
        stars = max(day.stars, min(marks.count("★") or marks.count("*"), 2))  # `**★**` is one, in bold
        pairs = zip(day.seconds, times, strict=False)
        seconds = [_seconds(time) if own is None and day.written else own for own, time in pairs]
        filled.append(day._replace(stars=stars, seconds=seconds))
    return filled


def _seconds(time: str) -> float | None:
    found = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) ([µum]?s)", time.strip())
    return float(found[1]) * _UNITS[found[2]] if found else None


def _row(day: DayStatus) -> MarkdownRow:
    name = f"Day {day.day}"
    parts = [*day.seconds, None][:2] if day.written else [None, None]  # the last day has one part
    return [Link(name, day.file) if day.file else name, "★" * day.stars, *map(_time, parts), _time(total_seconds(day))]


def _timed(days: Sequence[DayStatus]) -> list[DayStatus]:
    return [day for day in days if total_seconds(day) is not None]


def _time(seconds: float | None) -> str:
    return "" if seconds is None else duration(seconds)


def _cell(day: DayStatus) -> str:
    note = "" if day.unlocked else "locked"
    if day.written:
        note = _time(total_seconds(day)) or "written"
    number = paint(f"{day.day:3}", "bold" if day.written else "dim")
    stars = paint("★" * day.stars, "yellow") + paint("·" * (2 - day.stars), "dim")
    return f"{number} {stars} {paint(f'{note:8}', None if day.written else 'dim')}"
