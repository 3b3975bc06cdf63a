"""Offering an answer to the site: one that a run has just given, one that it held, or one worked out by hand."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Protocol

from aoc import signals
from aoc.errors import AocError, SiteError, UserError
from aoc.events import Concluded, Events, Noted, Opened, Ran
from aoc.flow.ledger import Ledger
from aoc.flow.submitter import settle
from aoc.results import Case, Outcome, Result, settled
from aoc.rules import Claim
from aoc.text import fingerprint


class Person(Protocol):
    """Someone at a terminal."""

    def confirm(self, question: str) -> bool: ...
    def wait(self, seconds: float, label: str) -> None: ...


def offer(claim: Claim, results: Sequence[Result], ledger: Ledger, person: Person | None) -> Events:
    """Settle the claim that these results make. A person is asked about doubt, and waits out a cooldown."""
    while True:
        with ExitStack() as until_told:
            try:
                outcome = settle(claim, ledger, lambda: until_told.enter_context(signals.deferred()))
            except AocError as error:
                ledger.faults.append(error)
                outcome = Outcome("failed", "there is no verdict, because of the error. Run again to retry.")
            if outcome.accepted is not None:
                ledger.write({claim.part: outcome.accepted})
            while ledger.faults:
                yield ledger.faults.pop(0)
            if not person or outcome.kind not in ("in_doubt", "too_soon"):
                yield Concluded([settled(result, outcome) for result in results])
                return
        if outcome.kind == "too_soon":
            person.wait(outcome.wait + 1, "a cooldown is running: sending in")
        elif person.confirm(f"In doubt: {outcome.doubt}. Send {claim.answer}?"):
            claim = claim._replace(confirmed=True)
        else:
            person = None


def submit(ledger: Ledger, parts: list[int], by_hand: str | None, person: Person | None) -> Events:
    """The `submit` command, which overrules doubt."""
    puzzle, files = ledger.puzzle, ledger.files
    if len(parts) > 1 and not files.answers():
        ledger.look()  # part 1 may have been solved in the browser
    solved = files.answers()
    # The same command given twice must not send part 1's answer as part 2.
    part = next((part for part in parts if part not in solved or solved[part] == by_hand), parts[-1])
    yield Opened(puzzle)
    if part in solved and by_hand is None:
        yield Noted(f"Nothing to send: {'it' if len(parts) > 1 else f'part {part}'} is solved already.")
        return

    text = files.input_text()
    result = Result(puzzle, "unverified", part, None, Case("input", files.input_name, text or ""), by_hand)
    claim = Claim(puzzle, part, by_hand or "", text, dispute=None, doubt=None, example_answers=(), confirmed=True)
    if by_hand is None:
        if (last := files.held.load(part)) is None:
            raise UserError(f"No answer for part {part} yet. Get one with {puzzle.command('run')}, or give `--answer`.")
        if text is None or last.input_fingerprint != fingerprint(text):
            raise UserError(f"{files.input_name} has changed since the last answer. Run {puzzle.command('run')}.")
        result = result._replace(variant=last.variant, answer=last.answer, seconds=last.seconds, dispute=last.dispute)
        claim = claim._replace(answer=last.answer, dispute=last.dispute)
    yield Ran(result, pending=True)
    for event in offer(claim, [result], ledger, person):
        if isinstance(event, Concluded) and (outcome := event.results[0].outcome):
            if outcome.kind == "logged_out":
                yield SiteError(f"This needs the site, but {outcome.reason}")
            if outcome.kind == "solved" and not outcome.reason:
                event = Concluded([settled(result, outcome._replace(reason=f"part {part} is solved already"))])
        yield event
    yield from point_to_part_2(ledger)


def point_to_part_2(ledger: Ledger) -> Events:
    if ledger.files.answers().keys() == {1} and not ledger.puzzle.is_last:
        read, new = ledger.puzzle.command("read"), ledger.puzzle.command("new")
        yield Noted(f"Next: {read} shows part 2,\nand {new} adds its example.", "next")
