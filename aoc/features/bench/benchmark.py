"""Benchmarking one day: on which text, and against which baseline."""

from functools import cache
from random import Random

from aoc.features.bench.baseline import load_baseline, save_baseline
from aoc.features.bench.timing import Growth, Timing, grow, measure
from aoc.results import Case, noted
from aoc.run.day import Day
from aoc.runner.messages import Job
from aoc.text import fingerprint
from aoc.workspace.documents import load_examples, load_input
from aoc.workspace.held import HeldAnswers
from aoc.workspace.layout import Workspace

_GENERATED_SIZE = 100
_SLOWDOWN = 1.75  # as far from no change as from threefold
_TIMER_NOISE = 5e-6


class Benchmark:
    def __init__(
        self, workspace: Workspace, day: Day, parts: list[int], variant: str, budget: float, given: Case | None
    ) -> None:
        self._given = given
        self.workspace, self.day, self.parts, self.variant, self.budget = workspace, day, parts, variant, budget

    def timings(self, *, compare: bool, save: bool) -> list[Timing]:
        chosen = self._cases()
        cases = {id(case): case for case in chosen.values()}.values()
        variants = self.day.jobs(cases, self.parts, self.variant)
        jobs = [job for jobs in variants for job in jobs if job.case is chosen[job.part]]
        timings = measure(self.day, jobs, self.budget)
        if compare:
            baseline = load_baseline(self.workspace, self.day.puzzle)
            timings = [self._against(baseline.get(_key(job)), job, t) for job, t in zip(jobs, timings, strict=True)]
        if not self._given:
            held = HeldAnswers(self.workspace, self.day.puzzle)
            for timing in timings:
                held.keep_time(
                    timing.result,
                    self.workspace.behind(self.day.puzzle, self.day.runner.unwatched.all | self.day.runner.sources),
                )
        if save:
            pairs = zip(jobs, timings, strict=True)
            sound = {_key(job): t.min for job, t in pairs if t.min and not t.slower}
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
        if self._given:
            return dict.fromkeys(self.parts, self._given)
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
        for _ in range(2):  # a real slowdown outlasts another look
            if _is_slower(timing, before) and not timing.result.failed:
                [timing] = measure(self.day, [job], self.budget)
        timing = timing._replace(baseline=before, slower=_is_slower(timing, before))
        return timing._replace(result=noted(timing.result, "Slower than the baseline.")) if timing.slower else timing


def _is_slower(timing: Timing, before: float) -> bool:
    return timing.min is not None and timing.min > max(before * _SLOWDOWN, before + _TIMER_NOISE)


def _key(job: Job) -> str:
    return f"{job.part} {job.variant} {fingerprint(f'{job.case.text}{dict(job.case.params)}')}"
