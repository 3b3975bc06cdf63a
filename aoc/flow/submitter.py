"""The submit service: from a claim to its outcome, by way of the site where the rules allow."""

from collections.abc import Callable

from aoc.errors import SiteError
from aoc.flow.ledger import Ledger
from aoc.puzzle import clock
from aoc.results import Outcome
from aoc.rules import Claim, Record, decide, open_range
from aoc.site.replies import Reply

_BEYOND_THE_PAGE = ("foreign", "ruled_out", "stale", "disputed", "logged_out")  # no request can change these


def consider(claim: Claim, ledger: Ledger) -> Outcome:
    """What the rules say from all that is known so far, with no request."""
    return decide(claim, ledger.record(claim.part, claim.input_text))


def settle(claim: Claim, ledger: Ledger, on_departure: Callable[[], object]) -> Outcome:
    """`on_departure` is called just before an answer leaves."""
    if _is_certain(claim, record := ledger.record(claim.part, claim.input_text)):
        return decide(claim, record)
    ledger.is_own(claim.input_text)
    with ledger.lock():  # from reading the record to writing it, so that two runs cannot both send
        record = ledger.record(claim.part, claim.input_text)
        if not _is_certain(claim, record) and (record.cooldown <= 0 or claim.part in record.written):
            ledger.look()
            record = ledger.record(claim.part, claim.input_text)
        if (outcome := decide(claim, record)).kind != "send":
            return outcome
        on_departure()
        reply = ledger.post(claim.part, claim.answer)
    return _outcome_of(reply, claim, ledger)


def _is_certain(claim: Claim, record: Record) -> bool:
    """Stored answers are believed only where they all bear the claim out, or where the site cannot be asked."""
    outcome = decide(claim, record)
    if outcome.kind == "solved":
        return bool(record.logged_out) or claim.answer == outcome.accepted == record.accepted.get(claim.part)
    return outcome.kind in _BEYOND_THE_PAGE


def _outcome_of(reply: Reply, claim: Claim, ledger: Ledger) -> Outcome:
    match reply.kind:
        case "correct":
            return Outcome("correct", accepted=claim.answer)
        case "wrong" | "too_high" | "too_low":
            notes = (
                reply.quoted if "someone else" in reply.message else f"the site says {reply.kind.replace('_', ' ')}",
                open_range(ledger.record(claim.part, claim.input_text).guesses),
                reply.cooldown and f"the next answer can go in {clock(reply.cooldown)}",
            )
            return Outcome(reply.kind, "; ".join(note for note in notes if note), wait=reply.cooldown)
        case "too_soon":
            submit = claim.puzzle.command("submit", f"--part {claim.part}")
            return Outcome("too_soon", f"{reply.quoted}. After that, {submit} sends it.", wait=reply.cooldown)
        case "wrong_level":
            ledger.look(again=True)
            if (outcome := consider(claim, ledger)).kind in ("solved", "out_of_order"):
                reason = outcome.reason or f"part {claim.part} is solved already."
                return outcome._replace(reason=f"{reply.quoted}: {reason}")
    raise SiteError(f"The answer was not judged: {reply.quoted} See {claim.puzzle.url}, and run again.")
