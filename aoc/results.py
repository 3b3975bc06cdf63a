"""Cases, their results, and how results are judged."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from aoc.answer import is_picture, judge
from aoc.puzzle import Puzzle

Source = Literal["example", "input", "generated"]
Status = Literal["correct", "wrong", "unverified", "unsolved", "error", "timeout"]
Verdict = Literal["correct", "wrong", "too_high", "too_low"]
Rule = Literal[
    "foreign",
    "misrecorded",
    "stale",
    "solved",
    "ruled_out",
    "disputed",
    "logged_out",
    "unreadable",
    "out_of_order",
    "in_doubt",
    "too_soon",
]


class Case(NamedTuple):
    """A text to run a day on, with whatever is known of its answers."""

    source: Source
    name: str
    text: str
    expected: Mapping[int, str] = {}
    params: Mapping[str, object] = {}
    unchecked: bool = False
    file: str | None = None  # an example's text is in this file, beside its YAML
    is_own_input: bool = False  # it is `DD.txt`
    doubtful: Collection[int] = ()  # the parts that the site has accepted, while this is still unchecked

    @property
    def label(self) -> str:
        return f"example {self.name}" if self.source == "example" else self.name

    def parts_among(self, parts: Sequence[int]) -> list[int]:
        """An example runs only the parts that it names; a draft or an input runs them all."""
        if self.source == "example" and self.expected:
            return [part for part in parts if part in self.expected]
        return list(parts)


class Outcome(NamedTuple):
    """What becomes of an answer that is offered: the rule that holds it, or the site's verdict."""

    kind: Rule | Verdict | Literal["send", "failed"]
    reason: str | None = None  # with the next step
    accepted: str | None = None  # the part's right answer, once that is known
    doubt: str | None = None
    wait: float = 0  # seconds until an answer can go

    @property
    def verdict(self) -> Verdict | Literal["held"] | None:
        """None for a part that turned out, with nothing to tell, to be solved."""
        if self.kind in ("correct", "wrong", "too_high", "too_low"):
            return self.kind
        return "held" if self.reason else None


class Result(NamedTuple):
    """One part, by one variant, on one case. A day that fails to import has none of the three."""

    puzzle: Puzzle
    status: Status
    part: int | None = None
    variant: str | None = None
    case: Case | None = None
    answer: str | None = None
    expected: str | None = None
    seconds: float | None = None
    detail: str | None = None
    forecast: float | None = None
    doubt: str | None = None
    peak: int | None = None
    outcome: Outcome | None = None
    doubtful: bool = False  # it failed an example that is more likely to be wrong than the code is
    dispute: str | None = None  # how the variants differ, where nothing says which is right

    @property
    def source(self) -> Source | None:
        return self.case.source if self.case else None

    @property
    def label(self) -> str:
        return self.case.label if self.case else ""

    @property
    def failed(self) -> bool:
        return bool(self.dispute) or self.status in ("wrong", "error", "timeout")

    @property
    def refutes(self) -> bool:
        """Whether it shows the code to be wrong: it has failed an example that the user stands behind."""
        is_checked = self.case is not None and self.case.source == "example" and not self.case.unchecked
        return self.failed and is_checked and self.expected is not None


class Evidence(NamedTuple):
    """A day's examples, and how they went."""

    examples: Sequence[Case]
    results: list[Result]

    def blocks(self, part: int) -> bool:
        return any(row.refutes for row in self._judged(part))

    def untested(self, part: int, variants: Collection[str | None]) -> str | None:
        """Why the examples do not vouch for these variants of a part, if they do not."""
        if any(row.failed for row in self._judged(part)):
            return f"an unchecked example failed for part {part}"
        if not any(row.status == "correct" and row.variant in variants for row in self._judged(part)):
            return f"no example with an answer ran for part {part}"
        return None

    def unlike(self, part: int, answer: str) -> str | None:
        """Such as `5,000`, where the examples were too small to show the comma."""
        kinds = {str(row.expected).removeprefix("-").isdecimal() for row in self._judged(part)}
        is_odd = kinds == {True} and not answer.removeprefix("-").isdecimal()
        return "it is not an integer, though the examples' answers are" if is_odd else None

    def _judged(self, part: int) -> list[Result]:
        return [row for row in self.results if row.part == part and row.expected is not None]


def disagreement(results: Sequence[Result]) -> str | None:
    """How the variants of one part differ on one case, if they do. To raise alone is to differ."""
    given = {row.variant: row.answer for row in results if row.answer is not None or row.status == "error"}
    if len(set(given.values())) < 2:
        return None
    listed = (f"{variant} gives {answer or 'an error'}" for variant, answer in given.items())
    return f"the variants disagree: {', '.join(listed)}"


def judged(result: Result, expected: str | None) -> Result:
    if result.answer is None:
        return result._replace(expected=expected)
    answer, status = judge(result.answer, expected)
    if status == "unverified" and is_picture(result.answer) and not is_picture(answer):
        result = noted(result, result.answer)  # nothing else vouches for our reading of it
    result = result._replace(answer=answer, expected=expected, status=status)
    if status == "unverified" and is_picture(answer) and result.source == "input":
        return noted(result, "Some of this picture's letters could not be read.")
    return result


def settled(result: Result, outcome: Outcome) -> Result:
    if result.answer is None:
        return result
    result = result._replace(outcome=outcome)
    if outcome.accepted is not None:
        return judged(result, outcome.accepted)
    if outcome.reason and outcome.kind in ("ruled_out", "wrong", "too_high", "too_low"):
        return noted(result._replace(status="wrong"), outcome.reason)
    return result


def compared(results: list[Result]) -> list[Result]:
    """The variants of one part on one case. With no expected answer, they have only each other."""
    if (dispute := disagreement(results)) and results[0].expected is None:
        return [noted(result._replace(dispute=dispute), dispute) for result in results]
    return results


def noted(result: Result, note: str) -> Result:
    """The result with one more line of detail."""
    if result.detail and note in result.detail:
        return result
    return result._replace(detail=f"{result.detail}\n{note}" if result.detail else note)
