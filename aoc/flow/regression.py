"""Checking many days, in parallel workers."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from queue import Empty, SimpleQueue
from typing import NamedTuple

from aoc.errors import DayError, Interrupted, UserError
from aoc.puzzle import Puzzle
from aoc.results import Result, compared
from aoc.runner.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.inputs import cases_to_check
from aoc.workspace.layout import Workspace

_QUICK_SECONDS = 0.1  # after a longer day, a new process costs next to nothing


class Findings(NamedTuple):
    rows: list[Result]
    faults: list[UserError]


class Regression:
    """`findings` is filled in as the work goes, so Ctrl-C loses none of them."""

    def __init__(self, workspace: Workspace, puzzles: list[Puzzle], variant: str, settings: Settings) -> None:
        self.findings = {puzzle: Findings([], []) for puzzle in puzzles}
        self.variant_exists = False
        self._workspace = workspace
        self._variant = variant
        self._settings = settings
        self._stop = threading.Event()
        self._waiting: SimpleQueue[Puzzle] = SimpleQueue()
        for puzzle in puzzles:
            self._waiting.put(puzzle)

    def run(self, jobs: int, advance: Callable[[], None]) -> None:
        with ThreadPoolExecutor(jobs) as pool:
            lanes = [pool.submit(self._lane, advance) for _ in range(min(jobs, len(self.findings)))]
            try:
                while wait(lanes, timeout=1).not_done:  # in steps, as Windows cannot interrupt an endless wait
                    pass
            except KeyboardInterrupt:
                self._stop.set()
                places = (str(lane.exception() or "") for lane in lanes)
                raise Interrupted("\n".join(filter(None, places))) from None
            finally:
                self._stop.set()
        for lane in lanes:
            lane.result()

    def _lane(self, advance: Callable[[], None]) -> None:
        first = next(iter(self.findings))
        with Worker(self._workspace, first, self._settings, self._abandon_if_stopped) as worker:
            while puzzle := self._next():
                worker.switch_to(puzzle)
                rows = self.findings[puzzle].rows
                self._check(puzzle, worker)
                if any(row.failed for row in rows) or sum(row.seconds or 0 for row in rows) > _QUICK_SECONDS:
                    worker.close()
                advance()

    def _next(self) -> Puzzle | None:
        try:
            return self._waiting.get_nowait()
        except Empty:
            return None

    def _abandon_if_stopped(self) -> None:
        if self._stop.is_set():
            raise KeyboardInterrupt

    def _check(self, puzzle: Puzzle, worker: Worker) -> None:
        """A failure in a process that another day has used counts only if a new process repeats it."""
        rows, faults = self.findings[puzzle]
        for results in self._parts(puzzle, worker, faults):
            if any(row.failed and row.status != "timeout" for row in results) and worker.renew_if_second_hand():
                rows.clear()
                self._check(puzzle, worker)
                return
            rows.extend(results)

    def _parts(self, puzzle: Puzzle, worker: Worker, faults: list[UserError]) -> Iterator[list[Result]]:
        try:
            day = Day(worker)
        except DayError as error:
            self.variant_exists = True  # for all that we can tell
            yield [Result(puzzle, "error", detail=str(error))]
            return
        if day.has_variant(self._variant):
            self.variant_exists = True
        cases, faults[:] = cases_to_check(self._workspace, puzzle, day.outline.parameters)
        for rivals in day.jobs(cases, puzzle.parts, self._variant):
            yield compared([day.result(job) for job in rivals])
