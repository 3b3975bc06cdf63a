"""What a key is given, and what it may give back. This is all that another feature knows of the loop."""

from argparse import Namespace
from collections.abc import Callable, Generator
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from aoc.events import Event
from aoc.results import Result
from aoc.run.day_run import DayRun, Plan
from aoc.workspace.day_files import DayFiles


class Again(NamedTuple):
    """The loop's next step is to run the day."""

    everything: bool = False
    after_star: bool = False


Then = Enum("Then", "WAIT QUIT")

# A key yields events to show and, if it has a wish, what the loop should do once it has finished.
Acts = Generator[Event | Again | Then, None, None]


class Cancelled(Exception):
    """A poll raises this to abandon a run or a search. It is caught right around that work."""


class Screen:
    """The latest run, as the user sees it."""

    run: DayRun | None = None

    def __init__(self, files: DayFiles, args: Namespace, poll: Callable[[], None]) -> None:
        self.puzzle, self.files, self.args = files.puzzle, files, args
        self.poll = poll  # a search calls it often, and it raises `Cancelled` after a save or a key
        self.plan = Plan()
        self.results: list[Result] = []
        self.state: dict[str, Any] = {}  # whatever a feature keeps until the next run

    @property
    def sources(self) -> dict[Path, str]:
        """The fingerprint of each file that the run has read."""
        return self.run.sources if self.run else {}
