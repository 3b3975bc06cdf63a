"""Checking many days, in parallel workers."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from aoc.day.registry import ALL
from aoc.errors import DayError, Interrupted, UserError
from aoc.events import Checked, Event, Events, Noted
from aoc.files import shown
from aoc.puzzle import Puzzle
from aoc.results import Result, compared, excused, revise
from aoc.run.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import cases_to_check, load_answers
from aoc.workspace.held import HeldAnswers
from aoc.workspace.layout import Workspace

_QUICK_SECONDS = 0.1  # after a longer day, a new process costs next to nothing


class Check:
    def __init__(self, workspace: Workspace, puzzles: list[Puzzle], variant: str, settings: Settings) -> None:
        self._workspace, self._puzzles, self._variant, self._settings = workspace, puzzles, variant, settings
        self._results: dict[Puzzle, list[Result]] = {puzzle: [] for puzzle in puzzles}
        self._faults: dict[Puzzle, list[UserError]] = {}
        self._variant_exists = False
        self._stop = threading.Event()
        self._idle: SimpleQueue[Worker] = SimpleQueue()

    def events(self, jobs: int) -> Events:
        """Each day in order, as soon as it is done. Ctrl-C loses none of the results so far."""
        # Each thread only waits on a worker process, which it takes from the idle ones.
        workers = [Worker(self._workspace, self._puzzles[0], self._settings, self._poll) for _ in range(jobs)]
        for worker in workers:
            self._idle.put(worker)
        pool = ThreadPoolExecutor(jobs)
        going = {puzzle: pool.submit(self._day, puzzle) for puzzle in self._puzzles}
        try:
            for puzzle in self._puzzles:
                while wait([going[puzzle]], timeout=1).not_done:  # Windows cannot interrupt an endless wait
                    pass
                going.pop(puzzle).result()
                gaps: Sequence[Event] = self._faults.get(puzzle) or self._answers_left_out(puzzle)
                yield Checked(puzzle, self._results[puzzle], is_complete=not gaps)
                yield from (Noted(remark, "aside") for remark in self._workspace.remarks_on(puzzle))
                yield from gaps or self._why_unchecked(puzzle)
        except KeyboardInterrupt:
            self._stop.set()
            pool.shutdown(cancel_futures=True)
            yield from (Checked(puzzle, self._results[puzzle], False) for puzzle in going if self._results[puzzle])
            places = (str(day.exception() or "") for day in going.values() if not day.cancelled())
            raise Interrupted("\n".join(filter(None, places))) from None
        finally:
            self._stop.set()
            pool.shutdown(cancel_futures=True)
            for worker in workers:
                worker.close()
        if not self._variant_exists:
            yield UserError(f"None of these days has a variant `{self._variant}`. Leave out `--variant` to check all.")

    def _answers_left_out(self, puzzle: Puzzle) -> list[Noted]:
        """A line for each recorded answer that no code was run for."""
        results = self._results[puzzle]
        if self._variant != ALL or any(row.part is None for row in results):
            return []
        tried = {(row.label, row.part) for row in results if row.status != "unsolved"}
        notes = []
        for answers_file in self._workspace.answers_files(puzzle):
            input_file = answers_file.with_suffix(".txt")
            why = "no code has answered it" if input_file.exists() else f"there is no {shown(input_file)}"
            for part in self._recorded_parts(input_file):
                if part in puzzle.parts and (input_file.name, part) not in tried:
                    text = f"Part {part} is missing: {shown(answers_file)} has its answer, but {why}."
                    notes.append(Noted(text, "warning"))
        return notes

    def _recorded_parts(self, input_file: Path) -> list[int]:
        with suppress(UserError):  # it is told once the input is there
            return sorted(load_answers(self._workspace, input_file))
        return []

    def _why_unchecked(self, puzzle: Puzzle) -> list[Noted]:
        results = self._results[puzzle]
        if self._variant != ALL or any(row.failed or row.status == "correct" or row.example_suspect for row in results):
            return []
        if results and all(row.status == "unsolved" for row in results):
            return [Noted(f"no part is written yet: {puzzle.command('play')}", "below")]
        text = (
            "It has no example, and no input with answers.\n"
            f"Go on with {puzzle.command('play')}; or, if it is solved, `python -m aoc status {puzzle.year} --sync`."
        )
        return [Noted(text, "below")]

    def _poll(self) -> None:
        if self._stop.is_set():
            raise KeyboardInterrupt

    def _day(self, puzzle: Puzzle) -> None:
        worker, results = self._idle.get(), self._results[puzzle]
        try:
            worker.switch_to(puzzle)
            self._check(worker, results)
            self._remember(worker, results)
            # A day that failed or ran long may have left its process in a bad state.
            if any(row.failed for row in results) or sum(row.seconds or 0 for row in results) > _QUICK_SECONDS:
                worker.close()
        finally:
            self._idle.put(worker)

    def _remember(self, worker: Worker, results: list[Result]) -> None:
        held = HeldAnswers(self._workspace, worker.puzzle)
        sources = self._workspace.behind(worker.puzzle, worker.unwatched.all | worker.sources)
        for row in results:
            held.keep_time(row, sources)

    def _check(self, worker: Worker, results: list[Result]) -> None:
        """In a process that another day has used it is a trial, and a new process repeats one that fails."""
        day_files = DayFiles(self._workspace, worker.puzzle)
        if worker.is_second_hand and not day_files.evidence.is_empty():
            worker.close()  # a pass may end what is recorded, so it must be no trial
        is_trial = worker.is_second_hand
        try:
            day = Day(worker, None if is_trial else day_files)
        except DayError as error:
            self._variant_exists = True  # for all that we can tell
            results.append(Result(worker.puzzle, "error", failure=error.failure))
        else:
            self._run(day, results, until_failure=is_trial)
        if is_trial and any(row.failed for row in results):
            worker.close()
            results.clear()
            self._check(worker, results)

    def _run(self, day: Day, results: list[Result], *, until_failure: bool) -> None:
        if day.has_variant(self._variant):
            self._variant_exists = True
        cases, self._faults[day.puzzle] = cases_to_check(self._workspace, day.puzzle, day.outline.parameters)
        for jobs in day.jobs(cases, day.puzzle.parts, self._variant):
            results += map(excused, compared([day.result(job) for job in jobs]))
            for revised in day.take_revised():
                results[:] = revise(results, revised)
            if until_failure and any(row.failed for row in results):
                return
