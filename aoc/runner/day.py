"""The one enumeration of case × part × variant, and each job's attempt judged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from aoc.errors import UserError, suggest
from aoc.registry import ALL, DEFAULT, SOLVE
from aoc.results import Case, Result, Step, judged, noted
from aoc.runner.messages import Attempt, Job, Runner
from aoc.workspace.evidence import EvidenceStore

# How code fails on text that is not the puzzle's kind of input.
_MISREAD = r"(ValueError|IndexError|KeyError|StopIteration|AssertionError)\b|\w+Error: .*'NoneType'"

HOW_TO_GENERATE = """Give the class one, whose text grows in proportion to `size`:

    @staticmethod
    def generate(rng: random.Random, size: int) -> str:
        return "\\n".join(str(rng.randrange(100)) for _ in range(size))"""

VariantJobs = list[Job]  # the variants that are due for one part of one case


class Day:
    """A loaded day. Raises DayError if it fails to import."""

    def __init__(self, runner: Runner, evidence: EvidenceStore | None) -> None:
        """With no `evidence` it is a trial, which records nothing."""
        self.runner = runner
        self.puzzle = runner.puzzle
        self.outline = runner.outline()
        self._evidence = evidence
        self._computations = count()
        self._is_script = self.outline.parameters is None
        self._broken: dict[int | None, Attempt] = {}  # a script runs once for both parts, even if it fails
        self._answering: set[tuple[int | None, str | None]] = set()  # each part and variant that has given an answer
        self._passed: set[str] = set()  # the text of each example that has passed for a part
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
                    joint = [name for name in names if self.outline.parts[part].get(name) == SOLVE]
                    yield [Job(case, part, name, computation if name in joint else None) for name in names]

    def result(self, job: Job) -> Result:
        """Every command, and pytest, runs a job through here. So this is the one writer of evidence."""
        attempt = self._attempt(job)
        if attempt.status == "unsolved" and not attempt.detail:
            attempt = attempt._replace(detail=self.outline.advice.get(job.part) or None)
        fields = attempt._asdict()
        is_written = fields.pop("is_written")
        result = Result(self.puzzle, part=job.part, variant=job.variant, case=job.case, **fields)
        result = judged(result, job.case.expected.get(job.part))
        if is_written and result.expected and (result.source == "input" or job.part in job.case.accepted_parts):
            result = noted(result._replace(status="wrong"), f"Part {job.part} is solved, but now gives nothing.")
        if result.doubt and result.status == "correct" and not job.profile:
            result = result._replace(detail=None)
        if self._evidence and job.variant in self.outline.parts[job.part]:
            self._evidence.record(result, self.runner.sources, self.runner.unwatched.readable)
        if result.status == "correct" and result.source == "example":
            self._passed.add(job.case.text)
            if self._evidence and (job.case.unchecked or self.outline.parameters):  # nothing asks after the others
                self._evidence.examples.note_pass(job.case, job.part)
        if result.answer is not None:
            self._answering.add((job.part, job.variant))
        elif result.status == "unsolved" and result.source == "example" and result.expected is not None:
            if (job.part, job.variant) in self._answering:
                return self._blamed(_failed_by_silence(result))
            self._unsolved.append(result)
        return self._blamed(result)

    def take_revised(self) -> list[Result]:
        """The examples that were told as unsolved, but have failed: their variant has since answered another case."""
        failed = [row for row in self._unsolved if (row.part, row.variant) in self._answering]
        self._unsolved = [row for row in self._unsolved if row not in failed]
        return [self._blamed(_failed_by_silence(row)) for row in failed]

    def _attempt(self, job: Job) -> Attempt:
        registered = self.outline.parts[job.part]
        if job.part == 2 and job.computation in self._broken:
            return self._broken.pop(job.computation)
        if self._is_script and not registered and job.case.source == "input" and job.part in job.case.expected:
            return Attempt("unsolved", detail=f"Part {job.part} is missing: it has a recorded answer, but no file.")
        if job.variant not in registered:
            others = f"No default variant: choose with `--variant {next(iter(registered))}`." if registered else None
            return Attempt("unsolved", detail=others)
        attempt = self.runner.run(job)
        is_joint = self._is_script and job.computation is not None
        if is_joint and job.part == 1 and attempt.status in ("error", "timeout"):
            self._broken = {job.computation: attempt}
        return attempt

    def _blamed(self, result: Result) -> Result:
        """The failure of a scraped example may be the scraper's, or come from a parameter that it lacks."""
        case, part = result.case, result.part
        if not (result.failed and case and part and part in case.unchecked and case.expected):
            return result
        command = result.puzzle.command("example", f"--part {part}")
        mend = Step(f"Mend it with {command}.", "Mend it with the key e.")
        last_line = (result.detail or "").rpartition("\n")[2]
        if part in case.accepted_parts:
            failure = last_line or f"It expects {result.expected}."
            detail = f"{failure}\nThe site has accepted part {part}, so this scraped example is doubtful."
            return result._replace(status="unverified", detail=detail, step=mend, example_suspect=True)
        notes = self._evidence.examples if self._evidence else None
        if not notes or notes.has_passed(case, part):
            return result
        is_misread = result.status == "wrong" or re.match(_MISREAD, last_line)
        if is_misread and not (case.text in self._passed or notes.input_has_passed(case)):
            result = noted(result, "This example was scraped and is `unchecked`: it may be at fault, not your code.")
            result = result._replace(step=mend)
        if (is_misread or result.status == "timeout") and (names := self._unset_integers(case)):
            result = noted(result, f"The example may need its own value of {' or '.join(names)}.")
            result = result._replace(step=mend)
        return result

    def _unset_integers(self, case: Case) -> list[str]:
        from aoc.runner.integers import integer_parameters

        unset = [name for name in self.outline.parameters or () if name not in case.params]
        return [f"`{name}`" for name in integer_parameters(unset, self.runner.sources)] if unset else []


def _failed_by_silence(result: Result) -> Result:
    detail = f"Part {result.part} gave nothing here, though it answers other cases."
    return result._replace(status="wrong", detail=detail)
