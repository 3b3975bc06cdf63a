"""Cases, their results, and how results are judged."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from aoc.day.answer import is_picture, judge
from aoc.errors import Failure
from aoc.puzzle import Puzzle
from aoc.text import fingerprint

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
    unchecked: Collection[int] = ()  # the parts for which it was scraped, and that nobody has confirmed
    file: str | None = None  # an example's text is in this file, beside its YAML
    is_own_input: bool = False  # it is `DD.txt`
    accepted_parts: Collection[int] = ()  # those that are solved, for an example or an overridden input
    draft_part: int | None = None  # the only part that a draft runs

    @property
    def label(self) -> str:
        return f"example {self.name}" if self.source == "example" else self.name

    @property
    def fingerprint(self) -> str:
        """Of all that the day is given."""
        return fingerprint(f"{self.source} {sorted(self.params.items())}\n{self.text}")

    def vouches_for(self, part: int) -> bool:
        """Whether it is an example of this part that the user stands behind."""
        return self.source == "example" and part in self.expected and part not in self.unchecked

    def parts_among(self, parts: Sequence[int]) -> list[int]:
        """An example runs only the parts that it names; a draft that names none, or an input, runs them all."""
        if self.source == "example" and self.expected:
            return [part for part in parts if part in self.expected]
        return [part for part in parts if self.draft_part in (None, part)]

    def answered(self, part: int, answer: str, *, unchecked: bool = False) -> "Case":
        """The example with this answer for one part."""
        others = [other for other in self.unchecked if other != part and other in self.expected]
        marked = tuple(sorted(others + [part] * unchecked))
        return self._replace(expected={**self.expected, part: answer}, unchecked=marked, draft_part=None)


class Step(NamedTuple):
    """What to do next, as a sentence. The printer takes the one with a key where there are keys."""

    by_command: str
    by_key: str | None = None

    def words(self, *, has_keys: bool = False) -> str:
        return self.by_key if has_keys and self.by_key else self.by_command


class Outcome(NamedTuple):
    """What becomes of an answer that is offered: the rule that holds it, or the site's verdict."""

    kind: Rule | Verdict | Literal["send", "failed"]
    reason: str | None = None
    step: Step | None = None
    accepted: str | None = None  # the part's right answer, once that is known
    wait: float = 0  # seconds until an answer can go

    @property
    def verdict(self) -> Verdict | Literal["held"] | None:
        """None for a part that turned out, with nothing to tell, to be solved."""
        if self.kind in ("correct", "wrong", "too_high", "too_low"):
            return self.kind
        return "held" if self.reason else None

    def told(self, *, has_keys: bool = False) -> str | None:
        """The reason, with the next step."""
        return f"{self.reason}. {self.step.words(has_keys=has_keys)}" if self.step else self.reason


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
    failure: Failure | None = None
    notes: str | None = None
    needed: float | None = None  # after a timeout: the seconds that it would have taken, if that is known
    doubt: str | None = None
    step: Step | None = None
    outcome: Outcome | None = None
    example_suspect: bool = False  # it failed an example that is more likely to be wrong than the code is
    dispute: str | None = None  # how the variants differ, where nothing says which is right

    @property
    def source(self) -> Source | None:
        return self.case.source if self.case else None

    @property
    def label(self) -> str:
        return self.case.label if self.case else ""

    @property
    def detail(self) -> str | None:
        """The reason for its status."""
        return "\n".join(filter(None, (self.failure and str(self.failure), self.notes))) or None

    @property
    def failed(self) -> bool:
        return bool(self.dispute) or self.status in ("wrong", "error", "timeout")

    @property
    def is_unchecked(self) -> bool:
        """Whether its example was scraped, and nobody has vouched for it."""
        return self.case is not None and self.part in self.case.unchecked

    @property
    def refutes(self) -> bool:
        """Whether it shows the code to be wrong."""
        return bool(self.failed and self.case and self.part and self.case.vouches_for(self.part))

    def told(self, *, has_keys: bool = False) -> str | None:
        """The detail, with the next step."""
        return f"{self.detail}\n{self.step.words(has_keys=has_keys)}" if self.step else self.detail


class Observation(NamedTuple):
    """One variant's result on one case, with all that lay behind it. It counts while that is unchanged."""

    part: int
    variant: str
    case: str  # its fingerprint
    status: Status
    answer: str | None
    expected: str | None
    sources: Mapping[str, str]  # the fingerprint of each of the user's modules and data files
    passed_since: bool = False  # the same code has given the expected answer too
    unwatched: Mapping[str, str] = {}  # the files that a program which the day started could have read

    @property
    def outcome(self) -> tuple[str | None, str | None]:
        return self.answer, self.expected


class Evidence(NamedTuple):
    """What the workspace shows of an answer, at the moment that it is to go."""

    observations: Sequence[Observation] = ()  # of its part, by code that is unchanged
    cases: Sequence[Case] = ()  # the examples, and the inputs that have answers
    changed: str | None = None  # something behind the answer that has been edited since
    fault: str | None = None  # why there may be more, which could not be read or kept
    copies: Sequence[Case] = ()  # the examples that another day has too, and that are not on this day's page


def disagreement(results: Sequence[Result] | Sequence[Observation]) -> str | None:
    """How the variants of one part differ on one case, if they do. To raise alone is to differ."""
    given = dict.fromkeys((row.variant, row.answer) for row in results if row.answer or row.status == "error")
    if len({variant for variant, _ in given}) < 2 or len({answer for _, answer in given}) < 2:
        return None
    listed = (f"{variant} gives {answer or 'an error'}" for variant, answer in given)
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
    if outcome.kind == "disputed":
        return result._replace(dispute=outcome.reason)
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


def excused(result: Result) -> Result:
    """A draft may be no input at all, so to raise or time out on one is no failure, unless variants differ there."""
    if result.source != "example" or result.expected or result.dispute or not result.failure:
        return result
    notes = f"{result.failure.headline} (a draft, so it fails nothing)"
    return result._replace(status="unverified", failure=None, notes=notes, example_suspect=True)


def revise(results: Sequence[Result], revised: Result) -> list[Result]:
    """The results, with this one in the place of its earlier self."""
    job = revised.case, revised.part, revised.variant
    return [revised if (row.case, row.part, row.variant) == job else row for row in results]


def noted(result: Result, note: str) -> Result:
    """The result with one more line of detail."""
    if result.notes and note in result.notes:
        return result
    return result._replace(notes=f"{result.notes}\n{note}" if result.notes else note)
