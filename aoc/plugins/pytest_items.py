"""A day as pytest sees it: one test for each case, part and variant."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from aoc.errors import AocError
from aoc.puzzle import Puzzle
from aoc.registry import ALL
from aoc.results import compared
from aoc.runner.day import Day
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Job
from aoc.workspace.inputs import cases_to_check
from aoc.workspace.layout import Workspace


class DayFile(pytest.File):
    def __init__(self, *, workspace: Workspace, puzzle: Puzzle, **node: Any) -> None:
        super().__init__(**node)
        self.workspace = workspace
        self.puzzle = puzzle

    def collect(self) -> Iterator[pytest.Item]:
        try:
            day = Day(LocalRunner(self.workspace, self.puzzle))
        except AocError as error:  # a failing test, since a collection error would stop every other day
            yield Broken.from_parent(self, name="load", message=str(error))
            return
        cases, faults = cases_to_check(self.workspace, self.puzzle, day.outline.parameters)
        for count, fault in enumerate(faults, start=1):
            yield Broken.from_parent(self, name=f"faulty-file-{count}", message=str(fault))
        for rivals in day.jobs(cases, self.puzzle.parts, ALL):
            for job in rivals:
                name = f"{job.case.label.replace(' ', '-')}-part_{job.part}-{job.variant}"
                yield PartItem.from_parent(self, name=name, day=day, job=job, first=rivals[0])


class _Item(pytest.Item):
    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}/{self.path.stem} {self.name}"


class Broken(_Item):
    def __init__(self, *, message: str, **node: Any) -> None:
        super().__init__(**node)
        self.message = message

    def runtest(self) -> None:
        pytest.fail(self.message, pytrace=False)


class PartItem(_Item):
    def __init__(self, *, day: Day, job: Job, first: Job, **node: Any) -> None:
        super().__init__(**node)
        self.day, self.job, self.first = day, job, first

    def runtest(self) -> None:
        result = self.day.result(self.job)
        if result.expected is None and self.job is not self.first:  # the other variant is all there is to go by
            result = compared([self.day.result(self.first), result])[1]
        if result.failed:
            mismatch = f"got {result.answer}, expected {result.expected}" if result.status == "wrong" else None
            pytest.fail("\n".join(filter(None, (mismatch, result.detail))), pytrace=False)
        if result.status != "correct":
            pytest.skip("unsolved" if result.answer is None else f"nothing to compare {result.answer} with")
