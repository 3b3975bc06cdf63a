"""Offering an answer to the site: one that a run has just given, one that it held, or one worked out by hand."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from typing import Protocol

from aoc import signals
from aoc.answer import is_picture
from aoc.errors import AocError, SiteError, UserError
from aoc.events import Concluded, Events, Noted, Opened, Ran
from aoc.flow.ledger import Ledger
from aoc.flow.submitter import settle
from aoc.results import Case, Outcome, Result, settled
from aoc.rules import Claim
from aoc.workspace.day_files import DayFiles
from aoc.workspace.held import Held


class Person(Protocol):
    """Someone at a terminal."""

    def confirm(self, question: str) -> bool: ...
    def wait(self, seconds: float, label: str) -> None: ...


def offer(
    claim: Claim, results: Sequence[Result], sources: Mapping[str, str], ledger: Ledger, person: Person | None
) -> Events:
    """Settle the claim that these results make. A person is asked about doubt, and waits out a cooldown."""
    while True:
        claim = claim._replace(changed=ledger.outdated)
        with ExitStack() as until_told:
            try:
                outcome = settle(claim, ledger, lambda: until_told.enter_context(signals.deferred()))
            except AocError as error:
                ledger.faults.append(error)
                outcome = Outcome("failed", "there is no verdict, because of the error. Run again to retry.")
            except KeyboardInterrupt:
                yield Concluded(results)
                raise
            if outcome.accepted is not None:
                ledger.write({claim.part: outcome.accepted})
            yield from ledger.take_faults()
            if not person or outcome.kind not in ("in_doubt", "too_soon"):
                yield Concluded([settled(result, outcome) for result in results])
                if outcome.kind == "correct" and claim.puzzle.is_last:
                    yield Noted(f"Claim the final star at {claim.puzzle.url}#part2", "next")
                elif outcome.kind == "correct" and claim.part == 2:
                    yield Noted(f"Next: {claim.puzzle._replace(day=claim.puzzle.day + 1).command('play')}", "next")
                return
        if outcome.kind == "too_soon":
            person.wait(outcome.wait + 1, "a cooldown is running: sending in")
        elif person.confirm(f"In doubt: {outcome.doubt}. Send {claim.answer}?"):
            claim = claim._replace(confirmed=True)
        else:
            person = None
        ledger.outdated = ledger.files.held.changed(sources)


def submit(
    ledger: Ledger, parts: list[int], by_hand: str | None, person: Person | None, shown: str | None = None
) -> Events:
    """The `submit` command, which overrules doubt. With `shown`, the held answer goes only if it is that one."""
    puzzle, files = ledger.puzzle, ledger.files
    if by_hand is None and len(parts) > 1 and not files.answers():
        with suppress(SiteError):  # it comes up again if the answer could otherwise go
            ledger.look()  # part 1 may have been solved in the browser
    solved = files.answers()
    # The same command given twice must not send part 1's answer as part 2.
    part = next((part for part in parts if part not in solved or solved[part] == by_hand), parts[-1])
    yield Opened(puzzle)
    if part in solved and by_hand is None:
        what = "it" if len(parts) > 1 else f"part {part}"
        yield Noted(f"Nothing to send: {what} is solved already, says {files.answers_name}.")
        return

    text = files.input_text()
    held = Held("", None, "", None, by_hand, {}) if by_hand else _still_held(files, part, text)
    if shown not in (None, held.answer):
        raise UserError(f"Not sent: another run has given part {part} another answer since. Save, to run again.")
    case = Case("input", files.input_name, text or "", is_own_input=True)
    result = Result(puzzle, "unverified", part, held.variant or None, case, held.answer, None, held.seconds)
    result = result._replace(dispute=held.dispute)
    claim = Claim(puzzle, part, held.answer, text, held.dispute, None, (), changed=None, confirmed=True)
    yield Ran(result, pending=True)
    # Closed here, since a signal that it has deferred would be lost if the collector closed it.
    with closing(offer(claim, [result], held.sources, ledger, person)) as events:
        for event in events:
            if isinstance(event, Concluded) and (outcome := event.results[0].outcome):
                if outcome.kind == "logged_out":
                    yield SiteError(f"This needs the site, but {outcome.reason}")
                if outcome.kind == "solved" and not outcome.reason:
                    event = Concluded([settled(result, outcome._replace(reason=f"part {part} is solved already"))])
            yield event
    if part == 1 and len(parts) > 1 and by_hand and files.answers().get(1, by_hand) != by_hand:
        yield Noted(f"Part 1 was solved elsewhere. If {by_hand} is for part 2, add `--part 2`.", "below")
    elif part == 1 and files.answers().get(1) == held.answer:
        yield from point_to_part_2(ledger)


def _still_held(files: DayFiles, part: int, text: str | None) -> Held:
    run = files.puzzle.command("run")
    if (held := files.held.load(part)) is None:
        raise UserError(f"No answer for part {part} yet. Get one with {run}, or give `--answer`.")
    if reason := files.held.why_stale(held, text):
        answer = "a picture" if is_picture(held.answer) else held.answer
        raise UserError(f"Not sent: part {part} last gave {answer}, but {reason}. Run {run} again, or give `--answer`.")
    return held


def point_to_part_2(ledger: Ledger) -> Events:
    if ledger.files.answers().keys() == {1} and not ledger.puzzle.is_last:
        play, read = ledger.puzzle.command("play"), ledger.puzzle.command("read")
        yield Noted(f"Next: {play} goes on with part 2;\n{read} only shows it.", "next")
