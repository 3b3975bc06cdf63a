"""Quick and silent trials of a day, with other texts or other values for its integer parameters."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from aoc.day.registry import DEFAULT
from aoc.errors import DayError
from aoc.features.examples.budget import Budget, OutOfTime
from aoc.results import Case, Result, Status
from aoc.run.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.layout import Workspace

_TRIAL = Settings(timeout=0.3, silent=True)


class Trials:
    """They run the part and the variant that have failed."""

    def __init__(self, worker: Worker, failed: Result) -> None:
        self.day, self._failed = Day(worker, None), failed

    def status(self, case: Case) -> Status:
        [job] = next(self.day.jobs([case], [self._failed.part or 1], self._failed.variant or DEFAULT))
        return self.day.result(job).status


@contextmanager
def trial_worker(workspace: Workspace, failed: Result, budget: Budget) -> Iterator[Worker]:
    """The block ends early, with no error, if the day does not load or the time is up."""
    worker = Worker(workspace, failed.puzzle, _TRIAL, budget.keep)
    with closing(worker), suppress(DayError, OutOfTime, StopIteration):  # the last, if a save has removed the variant
        yield worker
