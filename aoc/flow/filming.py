"""Running a part again to film it. That is a trial, which records, holds and sends nothing."""

from aoc.film import Film
from aoc.flow.run import Plan
from aoc.registry import ALL, DEFAULT
from aoc.results import Case, Source
from aoc.runner.day import Day
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles

HOW_TO_SHOW = (
    "There are no frames, as no part has called `self.show`. Add a line where the grid changes:\n"
    '    self.show(grid, mark=path, label=f"step {step}")'
)


class Films:
    """Those that the worker has made, and the others when they are asked for."""

    def __init__(self, day_files: DayFiles, worker: Worker, plan: Plan, failed: Case | None = None) -> None:
        """`failed` is the example to prefer."""
        self._files, self._worker, self._plan, self._failed = day_files, worker, plan, failed
        self._tried: set[tuple[Source, int]] = set()

    def last(self) -> Film | None:
        """Of the last case and part that had frames."""
        return self.of(*next(reversed(self._worker.reels))) if self._worker.reels else None

    def latest_part(self) -> int | None:
        """The latest that calls `show`. Examples come first, as the input may be slow."""
        if self._worker.reels:
            return max(part for _, part in self._worker.reels)
        parts = [self._plan.part] if self._plan.part else self._files.puzzle.parts[::-1]
        for part in parts:
            if self.of("example" if self.case("example", part) else "input", part):
                return part
        return next((part for part in parts if self.of("input", part)), None)

    def of(self, source: Source, part: int) -> Film | None:
        if (source, part) not in self._worker.reels and (source, part) not in self._tried:
            self._tried.add((source, part))
            self._film(self.case(source, part), part)
        label, reel = self._worker.reels.get((source, part), ("", None))
        return reel.film(f"{label}, part {part}") if reel else None

    def case(self, source: Source, part: int) -> Case | None:
        if source == "input":
            case = self._plan.given or self._files.input()
            return case and case._replace(params=self._plan.params)
        examples = [example for example in self._files.examples() if example.parts_among([part])]
        named = [example for example in examples if example.name == self._plan.example or example == self._failed]
        return next(iter(named or examples), None)

    def _film(self, case: Case | None, part: int) -> None:
        day = Day(self._worker, None)
        variant = DEFAULT if self._plan.variant == ALL else self._plan.variant
        for [job] in day.jobs([case] if case else [], [part], variant):
            try:
                day.result(job._replace(film=True, quiet=True))
            except KeyboardInterrupt:  # the frames so far are what is wanted
                self._worker.close()
