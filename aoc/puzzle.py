"""Which puzzles exist, and when they unlock. Times are seconds since the epoch."""

from time import gmtime
from typing import NamedTuple

from aoc.errors import LockedError, UserError

FIRST_YEAR = 2015
SITE = "https://adventofcode.com"
_DAYS_TO_DECEMBER = 334
_DAY = 24 * 60 * 60


class Puzzle(NamedTuple):
    year: int
    day: int

    def __str__(self) -> str:
        return f"{self.year} day {self.day}"

    @property
    def is_last(self) -> bool:
        return self.day == last_day(self.year)

    @property
    def parts(self) -> tuple[int, ...]:
        return (1,) if self.is_last else (1, 2)

    @property
    def url(self) -> str:
        return f"{SITE}/{self.year}/day/{self.day}"

    @property
    def unlocks_at(self) -> float:
        """05:00 UTC on its day of December."""
        leap_days = self.year // 4 - self.year // 100 + self.year // 400 - 477  # since 1970
        return (365 * (self.year - 1970) + leap_days + _DAYS_TO_DECEMBER + self.day - 1) * _DAY + 5 * 60 * 60

    def command(self, verb: str, flags: str = "") -> str:
        """The command line for this puzzle, as a message quotes it."""
        return f"`python -m aoc {verb} {self.year} {self.day} {flags}".rstrip() + "`"

    def require_unlocked(self, now: float) -> None:
        if now < self.unlocks_at:
            raise LockedError(
                f"{self} is still locked: it opens in {clock(self.unlocks_at - now)}. "
                f"{self.command('new', '--wait')} counts down to it."
            )


def last_day(year: int) -> int:
    return 25 if year < 2025 else 12


def event(year: int) -> list[Puzzle]:
    """A year's puzzles."""
    if not FIRST_YEAR <= year <= 9999:
        raise UserError(f"There is no event in {year}: name a year from {FIRST_YEAR} on, with four digits.")
    return [Puzzle(year, day) for day in range(1, last_day(year) + 1)]


def existing(year: int, day: int) -> Puzzle:
    if Puzzle(year, day) not in event(year):
        raise UserError(f"There is no {year} day {day}: that event has days 1 to {last_day(year)}.")
    return Puzzle(year, day)


def latest(now: float) -> Puzzle:
    return max(puzzle for puzzle in _around(now) if puzzle.unlocks_at <= now)


def upcoming(now: float) -> Puzzle:
    return min(puzzle for puzzle in _around(now) if puzzle.unlocks_at > now)


def today(now: float) -> Puzzle | None:
    """The puzzle that unlocked within the last day, during an event."""
    puzzle = latest(now)
    return puzzle if now - puzzle.unlocks_at < _DAY else None


def clock(seconds: float) -> str:
    """A wait, rounded up: `44s`, `2m 16s`, `3d 4h 0m 5s`."""
    minutes, secs = divmod(-int(-seconds // 1), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    return f"{days}d {hours}h {minutes}m {secs}s".removeprefix("0d ").removeprefix("0h ").removeprefix("0m ")


def _around(now: float) -> list[Puzzle]:
    year = gmtime(now).tm_year
    return [puzzle for near in range(max(year - 1, FIRST_YEAR), year + 2) for puzzle in event(near)]
