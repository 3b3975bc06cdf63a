"""When an answer is sent: one pure function from the facts to a decision."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from aoc.answer import is_picture
from aoc.puzzle import clock
from aoc.site.replies import Kind


class Guess(NamedTuple):
    """An answer that the site has called wrong."""

    answer: str
    verdict: Kind


class Facts(NamedTuple):
    part: int
    answer: str
    accepted: Mapping[int, str] = {}
    guesses: Sequence[Guess] = ()
    cooldown: float = 0
    own_input: bool = True
    dispute: str | None = None
    untested: str | None = None  # why no example vouches for this part
    example_answers: Collection[str] = ()
    ask_first: bool = False
    confirmed: bool = False  # the user has overruled doubt


class Rule(Enum):
    FOREIGN = auto()
    SOLVED = auto()
    RULED_OUT = auto()
    DISPUTED = auto()
    UNREADABLE = auto()
    OUT_OF_ORDER = auto()
    IN_DOUBT = auto()
    TOO_SOON = auto()
    SEND = auto()


class Decision(NamedTuple):
    rule: Rule
    reason: str


def decide(facts: Facts) -> Decision:
    if not facts.own_input:
        return Decision(Rule.FOREIGN, "the input is not that of the account you are logged in to")
    if facts.part in facts.accepted:
        return Decision(Rule.SOLVED, f"part {facts.part} is solved already")
    if reason := ruled_out(facts.answer, facts.guesses):
        return Decision(Rule.RULED_OUT, reason)
    if facts.dispute:
        return Decision(Rule.DISPUTED, facts.dispute)
    if is_picture(facts.answer):
        return Decision(Rule.UNREADABLE, "the picture could not be read into letters")
    if facts.part == 2 and 1 not in facts.accepted:
        return Decision(Rule.OUT_OF_ORDER, "part 1 is still open")
    # Doubt comes before the cooldown, so that nobody waits five minutes to be asked a question.
    if not facts.confirmed and (reason := _doubt(facts)):
        return Decision(Rule.IN_DOUBT, reason)
    if facts.cooldown > 0:
        return Decision(Rule.TOO_SOON, f"a cooldown is running: wait {clock(facts.cooldown)}")
    return Decision(Rule.SEND, "nothing speaks against it")


def _doubt(facts: Facts) -> str | None:
    if facts.untested:
        return facts.untested
    if facts.answer in facts.example_answers:
        return "it is the same as an example's answer"
    if facts.part == 2 and facts.answer == facts.accepted[1]:
        return "it is the same as part 1's answer"
    if open_range(facts.guesses) and _number(facts.answer) is None:
        return "it is not an integer, though the site has called a guess too high or too low"
    return "config.yaml says `submit: ask`" if facts.ask_first else None


def ruled_out(answer: str, guesses: Sequence[Guess]) -> str | None:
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
    def numbers(verdict: Kind) -> list[Decimal]:
        judged = (_number(guess.answer) for guess in guesses if guess.verdict == verdict)
        return [number for number in judged if number is not None]

    return max(numbers("too_low"), default=None), min(numbers("too_high"), default=None)


def _number(answer: str) -> Decimal | None:
    # Decimal, because int refuses text of more than 4,300 digits.
    return Decimal(answer) if re.fullmatch(r"[-+]?[0-9]+", answer) else None
