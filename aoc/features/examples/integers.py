"""Quick and silent trials of a day, which also tell which of its parameters are integers."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NoReturn

from aoc.day.registry import DEFAULT
from aoc.day.solution import Solution, parameters
from aoc.errors import DayError
from aoc.features.examples.budget import Budget, OutOfTime
from aoc.results import Case, Result, Status
from aoc.run.day import Day
from aoc.runner.messages import Host, Job, Probe, Settings
from aoc.runner.worker import Worker
from aoc.workspace.layout import Workspace

_TRIAL = Settings(timeout=0.3, silent=True)


class _ReadIntegers(Probe):
    def around_part(self, host: Host, job: Job) -> NoReturn:
        day = Solution
        while heirs := day.__subclasses__():  # in a new process, the day's class is the last to be defined
            day = heirs[-1]
        host.tell({name: getattr(day, name) for name in parameters(day) if type(getattr(day, name)) is int})
        raise NotImplementedError  # the part itself is not wanted


class Trials:
    """They run the part and the variant that have failed."""

    def __init__(self, worker: Worker, failed: Result) -> None:
        self._day, self._failed = Day(worker, None), failed
        self.integers: dict[str, int] = {}  # with the values that the class has
        worker.listener = lambda job, told: self.integers.update(told)
        if failed.case and self._day.outline.parameters:
            self.status(failed.case, _ReadIntegers())

    def status(self, case: Case, *probes: Probe) -> Status:
        [job] = next(self._day.jobs([case], [self._failed.part or 1], self._failed.variant or DEFAULT))
        return self._day.result(job._replace(probes=probes)).status


@contextmanager
def trial_worker(workspace: Workspace, failed: Result, budget: Budget) -> Iterator[Worker]:
    """The block ends early, with no error, if the day does not load or the time is up."""
    worker = Worker(workspace, failed.puzzle, _TRIAL, budget.keep)
    with closing(worker), suppress(DayError, OutOfTime, StopIteration):  # the last, if a save has removed the variant
        yield worker
