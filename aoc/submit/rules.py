"""When an answer is sent: one pure function from a claim, its evidence and the account's record to an outcome."""

import re
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from aoc.day.answer import is_picture
from aoc.errors import LOG_IN
from aoc.puzzle import Puzzle, clock
from aoc.results import Case, Evidence, Observation, Outcome, Result, Step, disagreement

_NOT_FOUND = {"0", "-1", "None", str(sys.maxsize), str(-sys.maxsize), str(-sys.maxsize - 1)}


class Claim(NamedTuple):
    """An answer, and how it was got."""

    puzzle: Puzzle
    part: int
    answer: str
    case: Case | None  # None for an answer by hand, with no input in the workspace
    variant: str | None = None  # None for an answer by hand
    sources: Mapping[str, str] = {}  # the fingerprint of each file behind it
    dispute: str | None = None  # how the variants differed in the run that gave it
    held_case: str | None = None  # the fingerprint of the case that a held answer was got on
    this_run: Sequence[Result] = ()  # the only place that a pass can come from
    is_unasked: bool = False  # a save started the run, and not the user
    ask_first: bool = False  # `submit: ask`
    confirmed: bool = False  # the user has overruled doubt

    @property
    def input_text(self) -> str | None:
        return self.case.text if self.case else None


class Guess(NamedTuple):
    """An answer that the site has called wrong."""

    answer: str
    verdict: str  # wrong, too_high or too_low


class Record(NamedTuple):
    """What the site has said of a claim's part, for its input."""

    logged_out: str | None  # why there is no token
    foreign: bool  # the site gives this account another input
    accepted: Mapping[int, str]  # by the site
    page_seen: bool  # by this command, so `accepted` is all that there is
    other_account_answer: str | None  # accepted for the same input
    in_answers_file: Mapping[int, str]
    answers_file: str
    guesses: Sequence[Guess]
    unanswered: Collection[str]  # sent, and the verdict was lost without a word
    failed: Collection[str]  # sent, and the user saw an error in place of a verdict
    cooldown: float  # seconds left


def decide(claim: Claim, evidence: Evidence, record: Record) -> Outcome:
    """The first rule that applies, with its reason and the next step."""
    puzzle, part = claim.puzzle, claim.part
    submit = puzzle.command("submit", f"--part {part}")
    written, accepted = record.in_answers_file.get(part), record.accepted.get(part)
    # The order matters: what the site has settled, then what is known to be wrong, then what is only in doubt.
    if record.foreign:
        step = Step(
            f"Rename {puzzle.day:02}.txt and its .yaml to {puzzle.day:02}-old.*, and a run fetches the right one."
        )
        return Outcome("foreign", "the input is not that of the account you are logged in to", step)
    if record.page_seen and written not in (None, accepted):
        step = Step(f"Remove the line `part_{part}: {written}` from {record.answers_file}, and try again.")
        return Outcome("misrecorded", f"the site has not accepted {written} for part {part}", step)
    if known := written or accepted:
        return Outcome("solved", accepted=known)
    if outcome := objection(claim, evidence, record):
        return outcome
    if record.logged_out:
        return Outcome("logged_out", record.logged_out, Step(f"Run {LOG_IN}, then run again."))
    if is_picture(claim.answer):
        step = Step(f"Read it yourself, then {puzzle.command('submit', f'--part {part} --answer TEXT')}.")
        return Outcome("unreadable", "the picture could not be read into letters", step)
    if part == 2 and 1 not in record.accepted:
        remove = f"To have it sent, remove `part_1` from {record.answers_file}."
        step = Step(remove if 1 in record.in_answers_file else "Solve it first.")
        return Outcome("out_of_order", "part 1 is still open", step)
    # Doubt comes before the cooldown, so that nobody waits five minutes to be asked a question.
    if not claim.confirmed and (reason := next(doubts(claim, evidence, record), None)):
        return Outcome("in_doubt", reason, Step(f"To send it anyway: {submit}.", "Press s to send it."))
    if record.cooldown > 0:
        reason = f"a cooldown is running: wait {clock(record.cooldown)}"
        return Outcome("too_soon", reason, Step(f"After that, {submit} sends it."), wait=record.cooldown)
    return Outcome("send")


def objection(claim: Claim, evidence: Evidence, record: Record) -> Outcome | None:
    """What is known against the answer itself. Nobody can overrule it."""
    puzzle = claim.puzzle
    if reason := _ruled_out(claim.answer, record):
        return Outcome("ruled_out", f"ruled out: {reason}")
    if reason := why_stale(claim, evidence):
        again = f"Run again with {puzzle.command('run')}"
        if evidence.changed and not is_picture(claim.answer):  # the user may know that the edit does not matter
            again += f", or send it by hand with {puzzle.command('submit', f'--part {claim.part} --answer TEXT')}"
        return Outcome("stale", reason, Step(f"{again}."))
    if reason := claim.dispute or _dispute(claim, evidence):
        return Outcome("disputed", reason, Step(f"Find the faulty one with {puzzle.command('stress')}."))
    return None


def why_stale(claim: Claim, evidence: Evidence) -> str | None:
    """What voids an answer, whatever the user says."""
    if evidence.changed:
        return f"{evidence.changed} has changed since"
    for case, failure in _failures(claim, evidence):
        if case.vouches_for(claim.part) and not failure.passed_since:
            return f"its code has failed {case.label}"
    return None


def doubts(claim: Claim, evidence: Evidence, record: Record) -> Iterator[str]:
    """Every reason not to send an answer unasked, the gravest first."""
    part, answer = claim.part, claim.answer
    if answer in record.unanswered or (claim.is_unasked and answer in record.failed):
        yield "it was sent before, its verdict was lost, and the page shows no star for it"
    yield from _odd_looks(claim, evidence, record)
    if claim.case and claim.case.params:
        yield "it was got with `--param`"
    if claim.is_unasked and record.guesses:  # an editor saves by itself, and each miss costs more
        yield f"an answer to part {part} has been judged wrong before"
    if evidence.fault:
        yield evidence.fault
    for seen in _on_its_input(claim, evidence):
        if seen.variant == claim.variant and seen.answer not in (None, answer):
            yield f"the same code gave {seen.answer} on this input before, and now {answer}"
    given = [row for row in claim.this_run if row.part == part and row.source == "input" and row.answer]
    yield from (row.doubt for row in given if row.doubt)
    for case, failure in _failures(claim, evidence):
        if failure.passed_since:
            yield f"the same code has given both {failure.answer} and {failure.expected} on {case.label}"
        elif case.source == "example":
            yield f"an unchecked example failed for part {part}"
        else:
            yield f"its code has failed on {case.label}"
    passes = [row for row in claim.this_run if (row.part, row.source, row.status) == (part, "example", "correct")]
    # The pass must be by the variant that gave the answer.
    if not {row.variant for row in passes} & {row.variant for row in given}:
        yield f"no example with an answer ran for part {part}"
    elif all(row.case in evidence.copies for row in passes):
        yield "its example is the same as another day's, and is not on this day's page"
    if claim.ask_first:
        yield "config.yaml says `submit: ask`"


def _odd_looks(claim: Claim, evidence: Evidence, record: Record) -> Iterator[str]:
    """What the answer's own text has against it."""
    part, answer = claim.part, claim.answer
    examples = [case for case in evidence.cases if case.source == "example"]
    if any(answer in example.expected.values() for example in examples):
        yield "it is the same as an example's answer"
    if part == 2 and answer == record.accepted.get(1):
        yield "it is the same as part 1's answer"
    if answer in _NOT_FOUND:
        yield f'{answer} looks like "not found"'
    if _number(answer) is None:
        if open_range(record.guesses):
            yield "it is not an integer, though the site has called a guess too high or too low"
        expected = [_number(example.expected[part]) for example in examples if part in example.expected]
        if expected and None not in expected:  # such as `5,000`, where the examples were too small to show the comma
            yield "it is not an integer, though the examples' answers are"


def _failures(claim: Claim, evidence: Evidence) -> Iterator[tuple[Case, Observation]]:
    """Each case that the claim's variant has failed, and that still has the text and the answer that it had then."""
    for seen in evidence.observations:
        if seen.variant == claim.variant and seen.expected is not None:
            for case in evidence.cases:
                if (case.fingerprint, case.expected.get(claim.part)) == (seen.case, seen.expected):
                    yield case, seen


def _on_its_input(claim: Claim, evidence: Evidence) -> list[Observation]:
    fingerprint = claim.held_case or (claim.case and claim.case.fingerprint)
    return [seen for seen in evidence.observations if seen.case == fingerprint]


def _dispute(claim: Claim, evidence: Evidence) -> str | None:
    """The claim counts too, since its own observation may not have been kept."""
    own = Observation(claim.part, claim.variant or "", "", "unverified", claim.answer, None, claim.sources)
    return disagreement([*_on_its_input(claim, evidence), own])


def _ruled_out(answer: str, record: Record) -> str | None:
    """Why earlier verdicts show this answer to be wrong, if they do."""
    number = _number(answer)
    low, high = _bounds(record.guesses)
    if number is not None and high is not None and number >= high:
        reason = f"{high} was too high"
    elif number is not None and low is not None and number <= low:
        reason = f"{low} was too low"
    elif any(guess.answer == answer for guess in record.guesses):
        reason = f"{answer} was judged wrong before"
    elif record.other_account_answer not in (None, answer) and not is_picture(answer):
        return f"{record.other_account_answer} was accepted for this input from another account"
    else:
        return None
    return "; ".join(filter(None, (reason, open_range(record.guesses))))


def open_range(guesses: Sequence[Guess]) -> str | None:
    match _bounds(guesses):
        case None, None:
            return None
        case low, None:
            return f"the answer is above {low}"
        case None, high:
            return f"the answer is below {high}"
        case low, high:
            return f"the answer is between {low} and {high}"


def _bounds(guesses: Sequence[Guess]) -> tuple[Decimal | None, Decimal | None]:
    def numbers(verdict: str) -> list[Decimal]:
        judged = (_number(guess.answer) for guess in guesses if guess.verdict == verdict)
        return [number for number in judged if number is not None]

    return max(numbers("too_low"), default=None), min(numbers("too_high"), default=None)


def _number(answer: str) -> Decimal | None:
    # Decimal, because int refuses text of more than 4,300 digits.
    return Decimal(answer) if re.fullmatch(r"[-+]?[0-9]+", answer) else None
