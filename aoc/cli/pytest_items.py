"""A day as pytest sees it: one test for each case, part and variant."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from aoc.day.registry import ALL
from aoc.errors import AocError
from aoc.puzzle import Puzzle
from aoc.results import Case, Result, compared, excused
from aoc.run.day import Day
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Job, Settings
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import cases_to_check
from aoc.workspace.layout import Workspace
from aoc_evening import our_package


class DayFile(pytest.File):
    def __init__(self, *, workspace: Workspace, puzzle: Puzzle, **node: Any) -> None:
        super().__init__(**node)
        self.workspace = workspace
        self.puzzle = puzzle

    def collect(self) -> list[pytest.Item]:
        with our_package():
            return list(self._items())

    def _items(self) -> Iterator[pytest.Item]:
        try:
            day = Day(LocalRunner(self.workspace, self.puzzle, Settings()), DayFiles(self.workspace, self.puzzle))
        except AocError as error:  # a failing test, since a collection error would stop every other day
            yield DayItem.from_parent(self, name="load", test=partial(_fail, error))
            return
        cases, faults = cases_to_check(self.workspace, self.puzzle, day.outline.parameters)
        for count, fault in enumerate(faults, start=1):
            yield DayItem.from_parent(self, name=f"faulty-file-{count}", test=partial(_fail, fault))
        for variants in day.jobs(cases, self.puzzle.parts, ALL):
            for job in variants:
                name = f"{job.case.label.replace(' ', '-')}-part_{job.part}-{job.variant}"
                yield DayItem.from_parent(self, name=name, test=partial(_test, day, job, variants[0], cases))


class DayItem(pytest.Item):
    def __init__(self, *, test: Callable[[], None], **node: Any) -> None:
        super().__init__(**node)
        self.test = test

    def runtest(self) -> None:
        with our_package():
            self.test()

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}/{self.path.stem} {self.name}"


def _fail(message: object) -> None:
    pytest.fail(str(message), pytrace=False)


def _result(day: Day, job: Job, cases: list[Case]) -> Result:
    """To give nothing on an example is to fail it, if the variant answers another case."""
    result = day.result(job)
    if result.status == "unsolved" and result.source == "example":
        others = day.jobs([case for case in cases if case is not job.case], [job.part], job.variant)
        any(day.result(other).answer for [other] in others)
    return next((row for row in day.take_revised() if row.case is job.case and row.part == job.part), result)


def _test(day: Day, job: Job, first: Job, cases: list[Case]) -> None:
    result = _result(day, job, cases)
    if result.expected is None and job is not first:  # the other variant is all there is to go by
        result = compared([day.result(first), result])[1]
    if (result := excused(result)).failed:
        mismatch = f"got {result.answer}, expected {result.expected}" if result.status == "wrong" else None
        _fail("\n".join(filter(None, (mismatch, result.told()))))
    if result.example_suspect:
        pytest.skip(str(result.told()))
    if result.status != "correct":
        pytest.skip("unsolved" if result.answer is None else f"nothing to compare {result.answer} with")
