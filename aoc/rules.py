"""When an answer is sent: one pure function from a claim and the record to an outcome."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from aoc.answer import is_picture
from aoc.errors import LOG_IN
from aoc.puzzle import Puzzle, clock
from aoc.results import Outcome


class Guess(NamedTuple):
    """An answer that the site has called wrong."""

    answer: str
    verdict: str  # wrong, too_high or too_low


class Claim(NamedTuple):
    """An answer, and what stands behind it."""

    puzzle: Puzzle
    part: int
    answer: str
    input_text: str | None  # None for an answer by hand, with no input in the workspace
    dispute: str | None
    doubt: str | None  # what the run that gave it has against it
    example_answers: Collection[str]
    changed: str | None  # a file behind it that has been edited since
    confirmed: bool  # the user has overruled doubt


class Record(NamedTuple):
    """All that is known of a claim's part, for its input."""

    logged_out: str | None  # why there is no token
    foreign: bool
    accepted: Mapping[int, str]  # by the site
    page_seen: bool  # so `accepted` is all that there is
    elsewhere: str | None  # accepted from another account with the same input
    written: Mapping[int, str]  # in the answers file
    answers_file: str
    guesses: Sequence[Guess]
    unanswered: Collection[str]  # sent, with no verdict heard
    cooldown: float  # seconds left


def decide(claim: Claim, record: Record) -> Outcome:
    """The first rule that applies, with its reason and the next step."""
    puzzle, part = claim.puzzle, claim.part
    submit = puzzle.command("submit", f"--part {part}")
    if record.foreign:
        step = f"Rename {puzzle.day:02}.txt and its .yaml to {puzzle.day:02}-old.*, and a run fetches the right one."
        return Outcome("foreign", f"the input is not that of the account you are logged in to. {step}")
    if record.page_seen and (written := record.written.get(part)) not in (None, record.accepted.get(part)):
        step = f"Remove the line `part_{part}: {written}` from {record.answers_file}, and try again."
        return Outcome("misrecorded", f"the site has not accepted {written} for part {part}. {step}")
    if accepted := record.written.get(part) or record.accepted.get(part):
        return Outcome("solved", accepted=accepted)
    if reason := _ruled_out(claim.answer, record.guesses):
        return Outcome("ruled_out", reason)
    if record.elsewhere not in (None, claim.answer) and not is_picture(claim.answer):
        return Outcome("ruled_out", f"ruled out: {record.elsewhere} was accepted for this input from another account")
    if claim.changed:
        return Outcome("stale", f"{claim.changed} has changed meanwhile. Run again with {puzzle.command('run')}.")
    if claim.dispute:
        return Outcome("disputed", f"{claim.dispute}. Find the faulty one with {puzzle.command('stress')}.")
    if record.logged_out:
        return Outcome("logged_out", f"{record.logged_out}. Run {LOG_IN}, then run again.")
    if is_picture(claim.answer):
        by_hand = puzzle.command("submit", f"--part {part} --answer TEXT")
        return Outcome("unreadable", f"the picture could not be read into letters. Read it yourself, then {by_hand}.")
    if part == 2 and 1 not in record.accepted:
        step = f"To have it sent, remove `part_1` from {record.answers_file}."
        return Outcome("out_of_order", f"part 1 is still open. {step if 1 in record.written else 'Solve it first.'}")
    # Doubt comes before the cooldown, so that nobody waits five minutes to be asked a question.
    if not claim.confirmed and (doubt := _doubt(claim, record)):
        return Outcome("in_doubt", f"{doubt}. To send it anyway: {submit}.", doubt=doubt)
    if record.cooldown > 0:
        reason = f"a cooldown is running: wait {clock(record.cooldown)}. After that, {submit} sends it."
        return Outcome("too_soon", reason, wait=record.cooldown)
    return Outcome("send")


def _doubt(claim: Claim, record: Record) -> str | None:
    if claim.answer in record.unanswered:
        return "it was sent before, its verdict was lost, and the page shows no star for it"
    if claim.answer in claim.example_answers:
        return "it is the same as an example's answer"
    if claim.part == 2 and claim.answer == record.accepted[1]:
        return "it is the same as part 1's answer"
    if open_range(record.guesses) and _number(claim.answer) is None:
        return "it is not an integer, though the site has called a guess too high or too low"
    return claim.doubt


def _ruled_out(answer: str, guesses: Sequence[Guess]) -> str | None:
    """Why earlier guesses show this answer to be wrong, if they do."""
    number, (low, high) = _number(answer), _bounds(guesses)
    if number is not None and high is not None and number >= high:
        reason = f"{high} was too high"
    elif number is not None and low is not None and number <= low:
        reason = f"{low} was too low"
    elif any(guess.answer == answer for guess in guesses):
        reason = f"{answer} was judged wrong before"
    else:
        return None
    return "; ".join(filter(None, (f"ruled out: {reason}", open_range(guesses))))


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
