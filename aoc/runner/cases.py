"""Which variants are due on a case, and their outcomes judged."""

from collections.abc import Sequence

from aoc.answer import is_picture, judge
from aoc.errors import UserError, suggest
from aoc.puzzle import Puzzle
from aoc.registry import ALL, DEFAULT
from aoc.results import Case, Result, disagreement
from aoc.runner.protocol import Outcome, Outline, Runner, Task

UNCHECKED_HINT = "This example was scraped and is still `unchecked`: it may be at fault, not your code."

HOW_TO_GENERATE = """Give the class one, whose text grows in proportion to `size`:

    @staticmethod
    def generate(rng: random.Random, size: int) -> str:
        return "\\n".join(str(rng.randrange(100)) for _ in range(size))"""


class Day:
    """A loaded day. Raises DayError if it fails to import."""

    def __init__(self, puzzle: Puzzle, runner: Runner) -> None:
        self.puzzle = puzzle
        self.runner = runner
        self.outline: Outline = runner.outline()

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

    def due(self, case: Case, part: int, wanted: str) -> list[str]:
        return self.variants(part, wanted, slow=case.source == "example")

    def result(self, case: Case, part: int, variant: str, *, profile: bool = False) -> Result:
        registered = self.outline.parts[part]
        if variant in registered:
            outcome = self.runner.run(Task(part, variant, case.text, case.params, profile))
        else:
            others = f"No default variant: choose with `--variant {next(iter(registered))}`." if registered else None
            outcome = Outcome("unsolved", detail=others)
        status, answer, seconds, detail = outcome
        result = Result(self.puzzle, status, part, variant, case.source, case.name, answer, None, seconds, detail)
        result = judged(result, case.expected.get(part))
        if result.failed and case.unchecked and case.expected:
            return noted(result, UNCHECKED_HINT)
        return result


def judged(result: Result, expected: str | None) -> Result:
    if result.answer is None:
        return result._replace(expected=expected)
    answer, status = judge(result.answer, expected)
    result = result._replace(answer=answer, expected=expected, status=status)
    if status == "unverified" and is_picture(answer) and result.source == "input":
        return noted(result, "Some of this picture's letters could not be read.")
    return result


def compared(results: list[Result]) -> list[Result]:
    """The variants of one part on one case. With no expected answer, they have only each other."""
    if (dispute := disagreement(results)) and results[0].expected is None:
        return [noted(result._replace(disputed=True), dispute) for result in results]
    return results


def noted(result: Result, note: str) -> Result:
    """The result with one more line of detail."""
    if result.detail and note in result.detail:
        return result
    return result._replace(detail=f"{result.detail}\n{note}" if result.detail else note)
