"""The one enumeration of case × part × variant, and each job's attempt judged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from aoc.errors import UserError, suggest
from aoc.registry import ALL, DEFAULT, SOLVE
from aoc.results import Case, Result, judged, noted
from aoc.runner.messages import Attempt, Job, Runner

# How code fails on text that is not the puzzle's kind of input.
_MISREAD = r"(ValueError|IndexError|KeyError|StopIteration|AssertionError)\b|\w+Error: .*'NoneType'"

HOW_TO_GENERATE = """Give the class one, whose text grows in proportion to `size`:

    @staticmethod
    def generate(rng: random.Random, size: int) -> str:
        return "\\n".join(str(rng.randrange(100)) for _ in range(size))"""

Rivals = list[Job]  # the variants that are due for one part of one case


class Day:
    """A loaded day. Raises DayError if it fails to import."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.puzzle = runner.puzzle
        self.outline = runner.outline()
        self._computations = count()
        self._is_script = self.outline.parameters is None
        self._broken: dict[int | None, Attempt] = {}  # a script runs once for both parts, even if it fails

    def has_variant(self, name: str) -> bool:
        return name in (ALL, DEFAULT) or any(name in variants for variants in self.outline.parts.values())

    def require_variant(self, name: str, parts: Sequence[int]) -> None:
        known = dict.fromkeys(name for part in parts for name in self.outline.parts[part])
        if name not in (ALL, DEFAULT, *known):
            raise UserError(f"{self.puzzle} has no variant `{name}` to run. {suggest(name, [*known, ALL])}")

    def variants(self, part: int, wanted: str, *, slow: bool) -> list[str]:
        """The names due. A part that is not written is due as `default`, to be shown as unsolved."""
        registered = self.outline.parts[part]
        if wanted != ALL:
            return [wanted] if wanted == DEFAULT or wanted in registered else []
        names = [name for name, variant in registered.items() if slow or not variant.slow]
        return sorted(names, key=lambda name: name != DEFAULT) if registered else [DEFAULT]

    def jobs(self, cases: Iterable[Case], parts: Sequence[int], wanted: str, *, slow: bool = False) -> Iterator[Rivals]:
        """Slow variants are due on examples and, with `slow`, on every case."""
        for case in cases:
            computation = next(self._computations)
            for part in case.parts_among(parts):
                if names := self.variants(part, wanted, slow=slow or case.source == "example"):
                    joint = [name for name in names if self.outline.parts[part].get(name) == SOLVE]
                    yield [Job(case, part, name, computation if name in joint else None) for name in names]

    def result(self, job: Job) -> Result:
        case, registered = job.case, self.outline.parts[job.part]
        if job.part == 2 and job.computation in self._broken:
            attempt = self._broken.pop(job.computation)
        elif job.variant in registered:
            attempt = self.runner.run(job)
            if (
                job.part == 1
                and job.computation is not None
                and attempt.status in ("error", "timeout")
                and self._is_script
            ):
                self._broken = {job.computation: attempt}
        else:
            others = f"No default variant: choose with `--variant {next(iter(registered))}`." if registered else None
            attempt = Attempt("unsolved", detail=others)
        if attempt.status == "unsolved" and not attempt.detail:
            attempt = attempt._replace(detail=self.outline.advice.get(job.part) or None)
        result = Result(self.puzzle, part=job.part, variant=job.variant, case=case, **attempt._asdict())
        result = judged(result, case.expected.get(job.part))
        if result.doubt and result.status == "correct" and not job.profile:
            result = result._replace(detail=None)
        return self._blamed(result, job) if result.failed and case.unchecked and case.expected else result

    def _blamed(self, result: Result, job: Job) -> Result:
        """The failure of a scraped example, which may be the scraper's."""
        mend = f"Mend it with {self.puzzle.command('example', f'--part {job.part}')}."
        last_line = (result.detail or "").rpartition("\n")[2]
        if job.part in job.case.doubtful:
            failure = last_line or f"It expects {result.expected}."
            detail = f"{failure}\nThe site has accepted part {job.part}, so this scraped example is doubtful. {mend}"
            return result._replace(status="unverified", detail=detail, doubtful=True)
        if result.status == "wrong" or re.match(_MISREAD, last_line):
            return noted(
                result, f"This example was scraped and is `unchecked`: it may be at fault, not your code.\n{mend}"
            )
        return result
