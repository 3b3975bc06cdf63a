"""Running a part again to film it. That is a trial, which records, holds and sends nothing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from aoc.day.registry import ALL, DEFAULT
from aoc.features.show.film import Camera, Film, Reel, Shot
from aoc.results import Case, Source
from aoc.run.day import Day
from aoc.run.day_run import Plan
from aoc.runner.messages import Host, Job, Probe
from aoc.runner.quiet import hiding_output
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles

HOW_TO_SHOW = (
    "There are no frames, as no part has called `self.show`. Add a line where the grid changes:\n"
    '    self.show(grid, mark=path, label=f"step {step}")'
)


class Filming(Probe):
    """It gives the day a camera as `self.show`, and sends each frame home."""

    @contextmanager
    def around_job(self, host: Host, job: Job) -> Iterator[None]:
        # A paused `solve()` keeps the first job's `show`, so one camera serves every job.
        host.show = host.show or Camera(host.tell).show
        try:
            yield
        finally:
            host.show.__self__.finish()


class _Quiet(Probe):
    def around_part(self, host: Host, job: Job) -> AbstractContextManager[None]:
        return hiding_output()


class Films:
    """Those that the worker has made, and the others when they are asked for."""

    def __init__(self, day_files: DayFiles, worker: Worker, plan: Plan, failed: Case | None = None) -> None:
        """`failed` is the example to prefer."""
        self._files, self._worker, self._plan, self._failed = day_files, worker, plan, failed
        self._tried: set[tuple[Source, int]] = set()
        self.reels: dict[tuple[Source, int], tuple[str, Reel]] = {}  # the last filmed for each, with its case's label
        worker.listener = self._keep

    def last(self) -> Film | None:
        """Of the last case and part that had frames."""
        return self.of(*next(reversed(self.reels))) if self.reels else None

    def latest_part(self) -> int | None:
        """The latest that calls `show`. Examples come first, as the input may be slow."""
        if self.reels:
            return max(part for _, part in self.reels)
        parts = [self._plan.part] if self._plan.part else self._files.puzzle.parts[::-1]
        for part in parts:
            if self.of("example" if self.case("example", part) else "input", part):
                return part
        return next((part for part in parts if self.of("input", part)), None)

    def of(self, source: Source, part: int) -> Film | None:
        if (source, part) not in self.reels and (source, part) not in self._tried:
            self._tried.add((source, part))
            self._film(self.case(source, part), part)
        label, reel = self.reels.get((source, part), ("", None))
        return reel.film(f"{label}, part {part}") if reel else None

    def case(self, source: Source, part: int) -> Case | None:
        if source == "input":
            case = self._plan.given or self._files.input()
            return case and case._replace(params=self._plan.params)
        examples = [example for example in self._files.examples() if example.parts_among([part])]
        named = [example for example in examples if example.name == self._plan.example or example == self._failed]
        return next(iter(named or examples), None)

    def _keep(self, job: Job, shot: Shot) -> None:
        key = job.case.source, job.part
        if shot.frame.call == 1:
            self.reels.pop(key, None)
            self.reels[key] = job.case.label, Reel()
        self.reels[key][1].take(shot)

    def _film(self, case: Case | None, part: int) -> None:
        day = Day(self._worker, None)
        variant = DEFAULT if self._plan.variant == ALL else self._plan.variant
        for [job] in day.jobs([case] if case else [], [part], variant):
            try:
                day.result(job._replace(probes=(Filming(), _Quiet())))
            except KeyboardInterrupt:  # the frames so far are what is wanted
                self._worker.close()
