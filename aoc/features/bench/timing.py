"""Repeated timings, each from fresh state, and how they grow with the length of the input."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from math import log
from statistics import linear_regression, median
from time import perf_counter
from typing import NamedTuple

from aoc.results import Case, Result, compared, noted
from aoc.run.day import Day
from aoc.runner.messages import Host, Job, Probe
from aoc.runner.monitor import peak_bytes
from aoc.runner.worker import Worker

_FEWEST_RUNS = 3
_MOST_RUNS = 300
_PATIENCE = 5  # budgets spent on a slow part before settling for fewer runs
_FITTED_POINTS = 4  # the largest; fixed costs blur the small ones
_REPEATS = 4
_LONGEST_INPUT = 2_000_000
_MOST_DOUBLINGS = 20
_SLOWDOWN = 1.75  # as far from no change as from threefold
_TIMER_NOISE = 5e-6


@dataclass
class Timing:
    job: Job
    result: Result  # of the latest run, but its `seconds` is the median
    samples: list[float] = field(default_factory=list)
    baseline: float | None = None
    peak: int | None = None  # the most bytes that its first run's process held

    def add(self, result: Result) -> None:
        """Count one more run. A run that fails, or gives another answer, leaves no samples."""
        if self.samples and not result.failed and result.answer != self.result.answer:
            result = noted(result._replace(status="error"), "The answer changes from one run to the next.")
        if result.failed or result.answer is None:
            self.result, self.samples = result, []
        else:
            self.samples.append(result.seconds or 0)
            self.result = result._replace(seconds=median(self.samples))

    def keep_peak(self, job: Job, peak: int) -> None:
        self.peak = peak

    @property
    def slower(self) -> bool:
        return self.baseline is not None and (self.min or 0) > max(
            self.baseline * _SLOWDOWN, self.baseline + _TIMER_NOISE
        )

    @property
    def min(self) -> float | None:
        return min(self.samples, default=None)


def measure(day: Day, jobs: Sequence[Job], budget: float) -> list[Timing]:
    """Give each job `budget` seconds, in turns, so that a busy spell slows them all alike."""
    assert isinstance(day.runner, Worker)
    timings = [Timing(job, Result(day.puzzle, "unsolved")) for job in jobs]
    groups = defaultdict(list)  # the two parts of a `solve()` repeat together, as one follows from the other
    for timing in timings:
        job = timing.job
        groups[(job.part, job.variant) if job.computation is None else job.computation].append(timing)
    spent = dict.fromkeys(groups, 0.0)
    for run in range(1, _MOST_RUNS + 1):
        for key, group in list(groups.items()):
            if run == 1:
                day.runner.close()  # in a new process, the first run's peak is its own
            started = perf_counter()
            for timing in group:
                day.runner.listener = timing.keep_peak
                timing.add(day.result(timing.job._replace(probes=(_Scales(),)) if run == 1 else timing.job))
            spent[key] += perf_counter() - started
            is_sound = any(timing.samples for timing in group) and not any(timing.result.failed for timing in group)
            if not is_sound or spent[key] >= budget * (1 if run >= _FEWEST_RUNS else _PATIENCE):
                del groups[key]
    for part in 1, 2:  # a part's variants all run on the same case
        variants = [timing for timing in timings if timing.job.part == part]
        for timing, result in zip(variants, compared([timing.result for timing in variants]), strict=True):
            timing.result = result
    return timings


class _Scales(Probe):
    @contextmanager
    def around_job(self, host: Host, job: Job) -> Iterator[None]:
        try:
            yield
        finally:
            host.tell(peak_bytes() or import_module("psutil").Process().memory_info().peak_wset)  # that is on Windows


class Growth(NamedTuple):
    result: Result  # on the largest input
    points: list[tuple[int, float]]  # characters, and the least seconds

    @property
    def exponent(self) -> float | None:
        fitted = {log(length): log(seconds) for length, seconds in self.points[-_FITTED_POINTS:] if seconds}
        return linear_regression(list(fitted), list(fitted.values())).slope if len(fitted) >= 3 else None


def grow(day: Day, generate: Callable[[int], Case], part: int, variant: str, budget: float) -> Growth:
    """Double the size until one run takes a quarter of the budget."""
    ladder: list[tuple[Job, float]] = []
    for doublings in range(1, _MOST_DOUBLINGS + 1):
        started = perf_counter()
        [[job]] = day.jobs([generate(2**doublings)], [part], variant)
        result = day.result(job)
        if result.status == "timeout" and len(ladder) >= 3:
            break
        if result.answer is None:
            return Growth(result, [])
        largest, seconds = result, result.seconds or 0
        ladder.append((job, seconds))
        slow = seconds > budget / 4 or perf_counter() - started > 3 * budget
        if len(ladder) >= _FITTED_POINTS and (slow or len(job.case.text) > _LONGEST_INPUT):
            break
    for _ in range(_REPEATS - 1):
        for index, (job, least) in enumerate(ladder):
            if least < 2 * budget:  # noise is small beside a long run
                ladder[index] = job, min(least, day.result(job).seconds or least)
    return Growth(largest._replace(seconds=ladder[-1][1]), [(len(job.case.text), least) for job, least in ladder])
