"""Benchmarking one day: on which text, and against which baseline."""

from functools import cache
from itertools import groupby
from random import Random
from typing import NamedTuple

from aoc.features.bench.baseline import load_baseline, save_baseline
from aoc.features.bench.timing import Growth, Timing, grow, measure
from aoc.results import Case, noted
from aoc.run.day import Day
from aoc.runner.messages import Job
from aoc.text import fingerprint
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import load_input

_GENERATED_SIZE = 100


class Benchmark(NamedTuple):
    day: Day
    files: DayFiles
    parts: list[int]
    variant: str
    budget: float
    given: Case | None

    def timings(self, *, compare: bool, save: bool) -> list[Timing]:
        workspace, puzzle, runner = self.files.workspace, self.day.puzzle, self.day.runner
        jobs = [
            job for case, parts in self._cases() for due in self.day.jobs([case], parts, self.variant) for job in due
        ]
        timings = measure(self.day, jobs, self.budget)
        path = workspace.note_file("baseline", puzzle, ".json")
        baseline = load_baseline(path) if compare or save else {}
        if compare:
            timings = [self._against(baseline.get(_key(timing.job)), timing) for timing in timings]
        if not self.given:
            for timing in timings:
                self.files.held.keep_time(
                    timing.result, workspace.behind(puzzle, runner.unwatched.all | runner.sources)
                )
        if save:
            baseline |= {_key(timing.job): timing.min for timing in timings if timing.min and not timing.slower}
            save_baseline(workspace, path, baseline)
        return timings

    def growths(self) -> list[Growth]:
        generate = cache(self._generated)
        return [
            grow(self.day, generate, part, variant, self.budget)
            for part in self.parts
            if self.day.outline.has_generator
            for variant in self.day.variants(part, self.variant, slow=True)
        ]

    def _cases(self) -> list[tuple[Case, list[int]]]:
        """Choose what to time the parts on: an input, else a generated one, else each part's longest example."""
        if self.given:
            return [(self.given, self.parts)]
        if paths := self.files.workspace.input_files(self.day.puzzle):
            return [(load_input(self.files.workspace, paths[0]), self.parts)]
        if self.day.outline.has_generator:
            return [(self._generated(_GENERATED_SIZE), self.parts)]
        examples = self.files.examples(self.day.outline.parameters)
        examples.sort(key=lambda example: (bool(example.expected), len(example.text)))  # the best is the last
        best = {part: example for part in self.parts for example in examples if example.parts_among([part])}
        return [(example, list(parts)) for example, parts in groupby(best, best.__getitem__)]

    def _generated(self, size: int) -> Case:
        return Case("generated", f"size {size}", self.day.runner.generate(Random(0), size))

    def _against(self, baseline: float | None, timing: Timing) -> Timing:
        timing.baseline = baseline if timing.samples else None
        for _ in range(2):  # a real slowdown outlasts another look
            if timing.slower and not timing.result.failed:
                [timing] = measure(self.day, [timing.job], self.budget)
                timing.baseline = baseline
        if timing.slower:
            timing.result = noted(timing.result, "Slower than the baseline.")
        return timing


def _key(job: Job) -> str:
    return f"{job.part} {job.variant} {fingerprint(f'{job.case.text}{dict(job.case.params)}')}"
