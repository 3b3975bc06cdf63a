"""Benchmarking one day: on which text, and against which baseline."""

from functools import cache
from random import Random
from typing import NamedTuple

from aoc.results import Case
from aoc.runner.cases import Day, noted
from aoc.runner.scaling import Growth, grow
from aoc.runner.timing import Job, Timing, measure
from aoc.text import fingerprint
from aoc.workspace.baseline import load_baseline, save_baseline
from aoc.workspace.documents import load_examples
from aoc.workspace.inputs import load_input
from aoc.workspace.layout import Workspace

_GENERATED_SIZE = 100
_SLOWDOWN = 1.75  # between the noise of a minimum, and a threefold slowdown against a noisy baseline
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
            sound = {_key(job): t.min for job, t in zip(jobs, timings, strict=True) if t.min and not t.slower}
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

    def _against(self, before: float | None, job: Job, timing: Timing) -> Timing:
        if before is None or timing.min is None:
            return timing
        limit = max(before * _SLOWDOWN, before + _TIMER_NOISE)
        for _ in range(2):  # noise only ever adds time, so a real slowdown outlasts another look
            if min(timing.samples) > limit:
                timing = timing.with_samples(timing.samples + measure(self.day, [job], self.budget)[0].samples)
        timing = timing._replace(baseline=before, slower=min(timing.samples) > limit)
        note = f"{min(timing.samples) / before:.1f} times as slow as the baseline."
        return timing._replace(result=noted(timing.result, note)) if timing.slower else timing


def _key(job: Job) -> str:
    return f"{job.part} {job.variant} {fingerprint(f'{job.case.text}{dict(job.case.params)}')}"
