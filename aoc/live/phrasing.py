"""Next steps as they are taken in the loop: nobody need leave it for a command that has a key."""

from collections.abc import Callable
from contextlib import suppress

from aoc.errors import AocError
from aoc.events import Concluded, Event, Noted, Ran
from aoc.flow.choosing import part_in_hand
from aoc.flow.ledger import Ledger
from aoc.puzzle import clock
from aoc.results import Outcome


def rephrased(event: Event, ledger: Callable[[], Ledger], *, has_keys: bool) -> Event:
    match event:
        case Noted(text) if has_keys:
            return event._replace(text=_by_key(text, ledger()))
        case Ran(result) if has_keys and result.detail:
            return event._replace(result=result._replace(detail=_by_key(result.detail, ledger())))
        case Concluded(results):
            return Concluded([row._replace(outcome=row.outcome and _step(row.outcome, has_keys)) for row in results])
    return event


def _by_key(text: str, ledger: Ledger) -> str:
    with suppress(AocError):
        if ledger.puzzle.command("example")[:-1] in text:
            return text.replace(ledger.puzzle.command("example", f"--part {part_in_hand(ledger)}"), "the key e")
    return text


def _step(outcome: Outcome, has_keys: bool) -> Outcome:
    if outcome.kind == "too_soon":
        return outcome._replace(reason=f"a cooldown is running. It goes in {clock(outcome.wait + 1)}, unless you save.")
    if outcome.kind == "in_doubt" and has_keys:
        return outcome._replace(reason=f"{outcome.doubt}. Press s to send it.")
    return outcome
