"""A year as a calendar."""

from collections.abc import Sequence
from typing import NamedTuple

from aoc.puzzle import Puzzle
from aoc.report.terminal import duration, emit, paint, say

_PER_ROW = 5


class DayStatus(NamedTuple):
    day: int
    unlocked: bool
    written: bool
    stars: int
    seconds: list[float | None]  # of each part's last run


def show_year(year: int, days: Sequence[DayStatus]) -> None:
    stars, written = sum(day.stars for day in days), sum(day.written for day in days)
    say(f"{year}: {stars} of {2 * len(days)} stars, {written} of {len(days)} days written", "bold")
    for start in range(0, len(days), _PER_ROW):
        emit(" ".join(map(_cell, days[start : start + _PER_ROW])))
    if to_do := next((day for day in days if day.unlocked and day.stars < len(day.seconds)), None):
        say(f"Next: {Puzzle(year, to_do.day).command('play')}")


def _cell(day: DayStatus) -> str:
    times = [seconds for seconds in day.seconds if seconds is not None]
    note = "" if day.unlocked else "locked"
    if day.written:
        note = duration(sum(times)) if times else "written"
    number = paint(f"{day.day:3}", "bold" if day.written else "dim")
    stars = paint("★" * day.stars, "yellow") + paint("·" * (2 - day.stars), "dim")
    return f"{number} {stars} {paint(f'{note:8}', None if day.written else 'dim')}"
