"""The one enumeration of case × part × variant, and each job's attempt judged."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from aoc.day.registry import ALL, DEFAULT, SOLVE
from aoc.errors import UserError, suggest
from aoc.hooks import hooks
from aoc.results import Case, Result, Step, judged, noted
from aoc.runner.messages import Attempt, Job, Probe, Runner
from aoc.workspace.day_files import DayFiles

HOW_TO_GENERATE = """Give the class one, whose text grows in proportion to `size`:

    @staticmethod
    def generate(rng: random.Random, size: int) -> str:
        return "\\n".join(str(rng.randrange(100)) for _ in range(size))"""

VariantJobs = list[Job]  # the variants that are due for one part of one case


class Day:
    """A loaded day. Raises DayError if it fails to import."""

    input_probes: tuple[Probe, ...] = ()  # an adviser may set these, for the input's jobs in a run

    def __init__(self, runner: Runner, files: DayFiles | None) -> None:
        """With no `files` it is a trial, which records nothing."""
        self.runner = runner
        self.files = files
        self.puzzle = runner.puzzle
        self.outline = runner.outline()
        self._computations = count()
        self._broken: dict[int | None, Attempt] = {}  # a computation runs once for both parts, even if it fails
        self._answering: set[tuple[int | None, str | None]] = set()  # each part and variant that has given an answer
        self._unsolved: list[Result] = []  # the examples that got nothing from the others

    def has_variant(self, name: str) -> bool:
        return name in (ALL, DEFAULT) or any(name in variants for variants in self.outline.parts.values())

    def require_variant(self, name: str, parts: Sequence[int]) -> None:
        known = dict.fromkeys(name for part in parts for name in self.outline.parts[part])
        if name not in (ALL, DEFAULT, *known):
            raise UserError(f"{self.puzzle} has no variant `{name}` to run. {suggest(name, [*known, ALL])}")

    def require_parameters(self, names: Iterable[str]) -> None:
        known = self.outline.parameters
        for name in names:
            if known is not None and name not in known:
                raise UserError(f"{self.puzzle} has no parameter `{name}`. {suggest(name, known)}")

    def variants(self, part: int, wanted: str, *, slow: bool) -> list[str]:
        """The names due. A part that is not written is due as `default`, to be shown as unsolved."""
        registered = self.outline.parts[part]
        if wanted != ALL:
            return [wanted] if wanted == DEFAULT or wanted in registered else []
        names = [name for name, variant in registered.items() if slow or not variant.slow]
        return sorted(names, key=lambda name: name != DEFAULT) if registered else [DEFAULT]

    def jobs(
        self, cases: Iterable[Case], parts: Sequence[int], wanted: str, *, slow: bool = False
    ) -> Iterator[VariantJobs]:
        """Slow variants are due on examples and, with `slow`, on every case."""
        for case in cases:
            computation = next(self._computations)
            for part in case.parts_among(parts):
                if names := self.variants(part, wanted, slow=slow or case.source == "example"):
                    # The parts that one `solve()` answers share a number, by which part 2 resumes part 1.
                    joint = [name for name in names if self.outline.parts[part].get(name) == SOLVE]
                    yield [Job(case, part, name, computation if name in joint else None) for name in names]

    def result(self, job: Job) -> Result:
        """Every command, and pytest, runs a job through here. So this is the one writer of evidence."""
        attempt = self._attempt(job)
        fields = attempt._asdict()
        del fields["is_written"]
        result = Result(self.puzzle, part=job.part, variant=job.variant, case=job.case, **fields)
        result = judged(result, job.case.expected.get(job.part))
        if result.status == "unsolved" and not result.notes:
            result = result._replace(notes=self.outline.advice.get(job.part) or None)
        if attempt.is_written and result.expected and (result.source == "input" or job.part in job.case.accepted_parts):
            result = noted(result._replace(status="wrong"), f"Part {job.part} is solved, but now gives nothing.")
        if result.doubt and result.status == "correct" and not job.probes:
            result = result._replace(notes=None)  # they explain a doubt that the known answer has settled
        if self.files and job.variant in self.outline.parts[job.part]:
            self.files.evidence.record(result, self.runner.sources, self.runner.unwatched.readable)
        # Silence on an example fails it only once the same code has answered something, which may come later.
        if result.answer is not None:
            self._answering.add((job.part, job.variant))
        elif result.status == "unsolved" and result.source == "example" and result.expected is not None:
            if (job.part, job.variant) in self._answering:
                result = _failed_by_silence(result)
            else:
                self._unsolved.append(result)
        return self._advised(result)

    def take_revised(self) -> list[Result]:
        """The examples that were told as unsolved, but have failed: their variant has since answered another case."""
        failed = [row for row in self._unsolved if (row.part, row.variant) in self._answering]
        self._unsolved = [row for row in self._unsolved if row not in failed]
        return [self._advised(_failed_by_silence(row)) for row in failed]

    def _attempt(self, job: Job) -> Attempt:
        registered = self.outline.parts[job.part]
        if job.part == 2 and job.computation in self._broken:
            return self._broken.pop(job.computation)
        if job.variant not in registered:
            others = f"No default variant: choose with `--variant {next(iter(registered))}`." if registered else None
            if not registered and job.case.source == "input" and job.part in job.case.expected:
                others = f"Part {job.part} is missing: it has a recorded answer, but no code."
            return Attempt("unsolved", notes=others)
        attempt = self.runner.run(job)
        if job.computation is not None and job.part == 1 and attempt.failure:
            self._broken = {job.computation: attempt}
        return attempt

    def _advised(self, result: Result) -> Result:
        if (
            result.failed
            and result.is_unchecked
            and result.expected
            and result.case
            and result.part in result.case.accepted_parts
        ):
            failure = result.failure.headline if result.failure else f"It expects {result.expected}."
            notes = f"{failure}\nThe site has accepted part {result.part}, so this scraped example is doubtful."
            return result._replace(
                status="unverified", failure=None, notes=notes, step=mend_step(result), example_suspect=True
            )
        if self.files and result.source == "example" and result.status in ("wrong", "error") and result.expected:
            from aoc.runner.quiet import Quiet

            self.input_probes = (Quiet(),)  # the input's prints would bury the example's
        for advise in hooks().advisers if self.files else ():
            result = advise(result, self)
        return result


def mend_step(result: Result) -> Step:
    return Step(f"Mend it with {result.puzzle.command('example', f'--part {result.part}')}.", "Mend it with the key e.")


def _failed_by_silence(result: Result) -> Result:
    notes = f"Part {result.part} gave nothing here, though it answers other cases."
    return result._replace(status="wrong", notes=notes)
