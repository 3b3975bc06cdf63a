"""Repeated timings, each from fresh state, and how they grow with the length of the input."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from math import log
from statistics import linear_regression, median, quantiles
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
_LARGEST_SIZE = 2**20


class Timing(NamedTuple):
    result: Result  # its `seconds` is the median
    samples: list[float]
    baseline: float | None = None
    slower: bool = False
    peak: int | None = None  # the most bytes that its first run's process held

    @property
    def min(self) -> float | None:
        return min(self.samples, default=None)

    @property
    def spread(self) -> float | None:
        """Half the interquartile range, as a share of the median."""
        if len(self.samples) < 2:
            return None
        low, middle, high = quantiles(self.samples, method="inclusive")
        return (high - low) / 2 / middle if middle else 0


def measure(day: Day, jobs: Sequence[Job], budget: float) -> list[Timing]:
    """Give each job `budget` seconds, in turns, so that a busy spell slows them all alike."""
    runs: list[list[Result]] = [[] for _ in jobs]
    groups = _groups(jobs)
    spent = dict.fromkeys(groups, 0.0)
    peaks: dict[int, int] = {}
    while groups:
        for group in groups:
            if not runs[group[0]]:
                day.runner.close()  # in a new process, the first run's peak is its own
            started = perf_counter()
            for index in group:
                runs[index].append(day.result(jobs[index]) if runs[index] else _weighed(day, jobs, index, peaks))
            spent[group] += perf_counter() - started
        groups = [group for group in groups if _wants_more([runs[i] for i in group], spent[group] / budget)]
    return _compared(jobs, [_summary(results)._replace(peak=peaks.get(index)) for index, results in enumerate(runs)])


def _weighed(day: Day, jobs: Sequence[Job], index: int, peaks: dict[int, int]) -> Result:
    assert isinstance(day.runner, Worker)
    day.runner.listener = lambda job, peak: peaks.update({index: peak})
    return day.result(jobs[index]._replace(probes=(_Scales(),)))


class _Scales(Probe):
    @contextmanager
    def around_job(self, host: Host, job: Job) -> Iterator[None]:
        try:
            yield
        finally:
            host.tell(peak_bytes() or import_module("psutil").Process().memory_info().peak_wset)  # that is on Windows


def _groups(jobs: Sequence[Job]) -> list[tuple[int, ...]]:
    """The jobs' indices. The two parts of a `solve()` repeat together, as one follows from the other."""
    groups: dict[object, tuple[int, ...]] = {}
    for index, job in enumerate(jobs):
        key = (index,) if job.computation is None else job.computation
        groups[key] = (*groups.get(key, ()), index)
    return list(groups.values())


def _wants_more(runs: list[list[Result]], budgets_spent: float) -> bool:
    latest, count = [results[-1] for results in runs], len(runs[0])
    if any(result.failed for result in latest) or all(result.answer is None for result in latest):
        return False
    return count < _MOST_RUNS and budgets_spent < (1 if count >= _FEWEST_RUNS else _PATIENCE)


def _summary(results: list[Result]) -> Timing:
    last = results[-1]
    if last.failed or last.answer is None:
        return Timing(last, [])
    if len({result.answer for result in results}) > 1:
        return Timing(noted(last._replace(status="error"), "The answer changes from one run to the next."), [])
    samples = [result.seconds or 0 for result in results]
    return Timing(last._replace(seconds=median(samples)), samples)


def _compared(jobs: Sequence[Job], timings: list[Timing]) -> list[Timing]:
    for part in {job.part for job in jobs}:  # a part's variants all run on the same case
        variants = [index for index, job in enumerate(jobs) if job.part == part]
        for index, result in zip(variants, compared([timings[i].result for i in variants]), strict=True):
            timings[index] = timings[index]._replace(result=result)
    return timings


class Growth(NamedTuple):
    result: Result  # on the largest input
    points: list[tuple[int, float]]  # characters, and the least seconds

    @property
    def exponent(self) -> float | None:
        fitted = [(log(length), log(seconds)) for length, seconds in self.points[-_FITTED_POINTS:] if seconds]
        if len({x for x, _ in fitted}) < 3:
            return None
        return linear_regression([x for x, _ in fitted], [y for _, y in fitted]).slope


def grow(day: Day, generate: Callable[[int], Case], part: int, variant: str, budget: float) -> Growth:
    """Double the size until one run takes a quarter of the budget."""
    ladder: list[tuple[Job, Result]] = []
    size = 2
    while size <= _LARGEST_SIZE:
        started = perf_counter()
        case = generate(size)
        [[job]] = day.jobs([case], [part], variant)
        result = day.result(job)
        if result.status == "timeout" and len(ladder) >= 3:
            break
        if result.answer is None:
            return Growth(result, [])
        ladder.append((job, result))
        slow = (result.seconds or 0) > budget / 4 or perf_counter() - started > 3 * budget
        if len(ladder) >= _FITTED_POINTS and (slow or len(case.text) > _LONGEST_INPUT):
            break
        size *= 2

    least = [result.seconds or 0 for _, result in ladder]
    for _ in range(_REPEATS - 1):
        for index, (job, _) in enumerate(ladder):
            if least[index] < 2 * budget:  # noise is small beside a long run
                least[index] = min(least[index], day.result(job).seconds or least[index])
    points = [(len(job.case.text), seconds) for (job, _), seconds in zip(ladder, least, strict=True)]
    return Growth(ladder[-1][1]._replace(seconds=least[-1]), points)
