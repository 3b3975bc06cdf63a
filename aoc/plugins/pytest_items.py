"""A day as pytest sees it: one test for each case, part and variant."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from aoc.errors import AocError
from aoc.puzzle import Puzzle
from aoc.registry import ALL
from aoc.results import compared
from aoc.runner.day import Day
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Job, Settings
from aoc.workspace.held import HeldAnswers
from aoc.workspace.inputs import cases_to_check
from aoc.workspace.layout import Workspace


class DayFile(pytest.File):
    def __init__(self, *, workspace: Workspace, puzzle: Puzzle, **node: Any) -> None:
        super().__init__(**node)
        self.workspace = workspace
        self.puzzle = puzzle

    def collect(self) -> Iterator[pytest.Item]:
        try:
            day = Day(LocalRunner(self.workspace, self.puzzle, Settings()))
        except AocError as error:  # a failing test, since a collection error would stop every other day
            yield DayItem.from_parent(self, name="load", test=partial(_fail, error))
            return
        cases, faults = cases_to_check(self.workspace, self.puzzle, day.outline.parameters)
        for count, fault in enumerate(faults, start=1):
            yield DayItem.from_parent(self, name=f"faulty-file-{count}", test=partial(_fail, fault))
        held = HeldAnswers(self.workspace, self.puzzle)
        for rivals in day.jobs(cases, self.puzzle.parts, ALL):
            for job in rivals:
                name = f"{job.case.label.replace(' ', '-')}-part_{job.part}-{job.variant}"
                yield DayItem.from_parent(self, name=name, test=partial(_test, day, held, job, rivals[0]))


class DayItem(pytest.Item):
    def __init__(self, *, test: Callable[[], None], **node: Any) -> None:
        super().__init__(**node)
        self.test = test

    def runtest(self) -> None:
        self.test()

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}/{self.path.stem} {self.name}"


def _fail(message: object) -> None:
    pytest.fail(str(message), pytrace=False)


def _test(day: Day, held: HeldAnswers, job: Job, first: Job) -> None:
    held.distrust([result := day.result(job)])
    if result.expected is None and job is not first:  # the other variant is all there is to go by
        result = compared([day.result(first), result])[1]
    if result.failed:
        mismatch = f"got {result.answer}, expected {result.expected}" if result.status == "wrong" else None
        _fail("\n".join(filter(None, (mismatch, result.detail))))
    if result.doubtful:
        pytest.skip(str(result.detail))
    if result.status != "correct":
        pytest.skip("unsolved" if result.answer is None else f"nothing to compare {result.answer} with")
