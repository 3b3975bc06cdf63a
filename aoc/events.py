"""What a flow tells as it goes. The terminal, JSON and the exit code are each made from these alone."""

from collections.abc import Generator, Sequence
from typing import Literal, NamedTuple

from aoc.errors import AocError
from aoc.puzzle import Puzzle
from aoc.results import Result, Step


class Opened(NamedTuple):
    puzzle: Puzzle


class Planned(NamedTuple):
    """What the results to come will be called."""

    labels: Sequence[str]
    variants: Sequence[str]


class Ran(NamedTuple):
    """One job has ended."""

    result: Result
    pending: bool = False  # the site may yet judge it


class Concluded(NamedTuple):
    """The last word on the variants of one part of one case."""

    results: Sequence[Result]


class Revised(NamedTuple):
    """An example that was told as unsolved has turned out to be failed."""

    result: Result


class Checked(NamedTuple):
    """All of one day, in `check`."""

    puzzle: Puzzle
    results: Sequence[Result]
    is_complete: bool  # nothing that is known of the day was left out


class Noted(NamedTuple):
    text: str
    tone: Literal["plain", "aside", "warning", "below", "good"] = "plain"  # only how it looks
    step: Step | None = None


class NextStep(NamedTuple):
    """The command to give after a star."""

    text: str


Event = Opened | Planned | Ran | Concluded | Revised | Checked | Noted | NextStep | AocError
Events = Generator[Event, None, None]
