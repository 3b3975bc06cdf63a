"""Benchmarking one day: on which text, and against which baseline."""

from functools import cache
from math import sqrt
from random import Random
from typing import NamedTuple

from aoc.results import Case
from aoc.runner.cases import Day, noted
from aoc.runner.scaling import Growth, grow
from aoc.runner.timing import Job, Timing, measure
from aoc.text import fingerprint
from aoc.workspace.baseline import Reading, load_baseline, save_baseline
from aoc.workspace.documents import load_examples
from aoc.workspace.inputs import load_input
from aoc.workspace.layout import Workspace

_GENERATED_SIZE = 100
_SLOWDOWN = 1.75  # as far from no change as from threefold
_TIMER_NOISE = 5e-6


class Benchmark(NamedTuple):
    workspace: Workspace
    day: Day
    parts: list[int]
    variant: str
    budget: float

    def timings(self, *, compare: bool, save: bool) -> list[Timing]:
        jobs = [
            Job(case, part, variant)
            for part, case in self._cases().items()
            for variant in self.day.due(case, part, self.variant)
        ]
        timings = measure(self.day, jobs, self.budget)
        if compare:
            baseline = load_baseline(self.workspace, self.day.puzzle)
            timings = [self._against(baseline.get(_key(job)), job, t) for job, t in zip(jobs, timings, strict=True)]
        if save:
            pairs = zip(jobs, timings, strict=True)
            sound = {_key(job): Reading(t.min, t.pace) for job, t in pairs if t.min and not t.slower}
            save_baseline(self.workspace, self.day.puzzle, sound)
        return timings

    def growths(self) -> list[Growth]:
        generate = cache(self._generated)
        return [
            grow(self.day, generate, part, variant, self.budget)
            for part in self.parts
            for variant in self.day.variants(part, self.variant, slow=True)
        ]

    def _cases(self) -> dict[int, Case]:
        """For each part: an input, else a generated one, else an example."""
        if paths := self.workspace.input_files(self.day.puzzle):
            return dict.fromkeys(self.parts, load_input(self.workspace, paths[0]))
        if self.day.outline.has_generator:
            return dict.fromkeys(self.parts, self._generated(_GENERATED_SIZE))
        examples = load_examples(self.workspace, self.day.puzzle, self.day.outline.parameters)
        examples.sort(key=lambda example: (bool(example.expected), len(example.text)))  # the best is the last
        return {part: example for part in self.parts for example in examples if example.parts_among([part])}

    def _generated(self, size: int) -> Case:
        return Case("generated", f"size {size}", self.day.runner.generate(Random(0), size))

    def _against(self, before: Reading | None, job: Job, timing: Timing) -> Timing:
        if before is None or timing.min is None:
            return timing
        for _ in range(2):  # a real slowdown outlasts another look
            if _is_slower(timing, before) and not timing.result.failed:
                [timing] = measure(self.day, [job], self.budget)
        timing = timing._replace(baseline=before.min, slower=_is_slower(timing, before))
        return timing._replace(result=noted(timing.result, "Slower than the baseline.")) if timing.slower else timing


def _is_slower(timing: Timing, before: Reading) -> bool:
    # A part may follow the machine's pace or, if it waits, ignore it. The square root is near to both.
    drift = sqrt(timing.pace / before.pace) if timing.pace and before.pace else 1
    return timing.min is not None and timing.min > max(before.min * drift * _SLOWDOWN, before.min + _TIMER_NOISE)


def _key(job: Job) -> str:
    return f"{job.part} {job.variant} {fingerprint(f'{job.case.text}{dict(job.case.params)}')}"
