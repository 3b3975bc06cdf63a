"""The one way to the site for an answer: one that a run has just given, one that it held, or one worked out by hand."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from typing import Protocol

from aoc import signals
from aoc.day.answer import is_picture
from aoc.errors import AocError, SiteError, UserError
from aoc.events import Concluded, Events, NextStep, Noted, Opened, Ran
from aoc.puzzle import Puzzle, clock, event
from aoc.results import Case, Evidence, Outcome, Result, Step, settled
from aoc.site.replies import Reply
from aoc.submit.ledger import Ledger
from aoc.submit.rules import Claim, Record, decide, open_range, why_stale
from aoc.text import fingerprint
from aoc.workspace.documents import load_answers
from aoc.workspace.layout import Workspace

_BEYOND_THE_PAGE = ("foreign", "ruled_out", "stale", "disputed", "logged_out")  # no request can change these


class Person(Protocol):
    """Someone at a terminal."""

    def confirm(self, question: str) -> bool: ...
    def wait(self, seconds: float, label: str) -> None: ...


def offer(claim: Claim, results: Sequence[Result], ledger: Ledger, person: Person | None) -> Events:
    """Settle the claim that these results make. A person is asked about doubt, and waits out a cooldown."""
    while True:
        # Once an answer leaves, signals wait until its verdict has been recorded and shown.
        with ExitStack() as until_told:
            try:
                outcome = _settle(claim, ledger, lambda: until_told.enter_context(signals.deferred()))
            except AocError as error:
                ledger.faults.append(error)
                outcome = Outcome("failed", "there is no verdict, because of the error", Step("Run again to retry."))
            except KeyboardInterrupt:
                yield Concluded(results)
                raise
            if outcome.accepted is not None:
                ledger.write({claim.part: outcome.accepted})
            yield from ledger.take_faults()
            if not person or outcome.kind not in ("in_doubt", "too_soon"):
                yield Concluded([settled(result, outcome) for result in results])
                if outcome.kind == "correct":
                    from aoc.runner import plugins  # only a star pays for finding them

                    puzzle, workspace = claim.puzzle, ledger.files.workspace
                    yield from plugins.announce(workspace.root, plugins.Star(*puzzle, claim.part, claim.answer))
                    if claim.part == puzzle.parts[-1]:
                        yield NextStep(after_day(workspace, puzzle))
                return
        if outcome.kind == "too_soon":
            person.wait(outcome.wait + 1, "a cooldown is running: sending in")
        elif person.confirm(f"In doubt: {outcome.reason}. Send {claim.answer}?"):
            claim = claim._replace(confirmed=True)
        else:
            person = None


def _settle(claim: Claim, ledger: Ledger, on_departure: Callable[[], object]) -> Outcome:
    """Ask the rules, the site if need be, the rules again, and post. `on_departure` is called just before that."""
    # First with no request, since most answers that must not go can be told from the files.
    outcome, record = consider(claim, ledger)
    if _is_certain(claim, outcome, record):
        return outcome
    ledger.verify_input(claim.input_text)  # if it fails, the record says `foreign` from now on
    with ledger.lock():  # from reading the record to writing it, so that two runs cannot both send
        outcome, record = consider(claim, ledger)
        # The page shows stars that were won elsewhere. During a cooldown nothing can go, so it can wait.
        is_page_needed = record.cooldown <= 0 or claim.part in record.in_answers_file
        if is_page_needed and not _is_certain(claim, outcome, record):
            ledger.fetch_page()
            outcome, record = consider(claim, ledger)
        if outcome.kind != "send":
            return outcome
        on_departure()
        reply = ledger.post(claim.part, claim.answer)
    return _outcome_of(reply, claim, ledger)


def consider(claim: Claim, ledger: Ledger) -> tuple[Outcome, Record]:
    """What the rules say from the files as they are at this moment, with no request."""
    record = ledger.record(claim.part, claim.input_text)
    return decide(claim, _evidence(claim, ledger), record), record


def _evidence(claim: Claim, ledger: Ledger) -> Evidence:
    if claim.variant is None or claim.case is None:
        return Evidence()  # no code stands behind an answer by hand
    return ledger.files.evidence_on(claim.part, claim.case, claim.sources)


def _is_certain(claim: Claim, outcome: Outcome, record: Record) -> bool:
    """Stored answers are believed only where they all bear the claim out, or where the site cannot be asked."""
    if claim.is_unasked:  # a save makes no request unless an answer is to go
        return outcome.kind != "send"
    if outcome.kind == "solved":
        return bool(record.logged_out) or claim.answer == outcome.accepted == record.accepted.get(claim.part)
    return outcome.kind in _BEYOND_THE_PAGE


def _outcome_of(reply: Reply, claim: Claim, ledger: Ledger) -> Outcome:
    match reply.kind:
        case "correct":
            return Outcome("correct", accepted=claim.answer)
        case "wrong" | "too_high" | "too_low":
            guesses = ledger.record(claim.part, claim.input_text).guesses
            said = reply.quoted if "someone else" in reply.message else f"the site says {reply.kind.replace('_', ' ')}"
            wait = f"the next answer can go in {clock(reply.cooldown)}" if reply.cooldown else None
            reason = "; ".join(filter(None, (said, open_range(guesses), wait)))
            return Outcome(reply.kind, reason, wait=reply.cooldown)
        case "too_soon":
            step = Step(f"After that, {claim.puzzle.command('submit', f'--part {claim.part}')} sends it.")
            return Outcome("too_soon", reply.quoted, step, wait=reply.cooldown)
        # The site does not say whether the part is solved or not yet open, but the page does.
        case "wrong_level":
            ledger.fetch_page(again=True)
            outcome, _ = consider(claim, ledger)
            if outcome.kind in ("solved", "out_of_order"):
                reason = outcome.reason or f"part {claim.part} is solved already."
                return outcome._replace(reason=f"{reply.quoted}: {reason}")
    raise SiteError(f"The answer was not judged: {reply.quoted} See {claim.puzzle.url}, and run again.")


def after_day(workspace: Workspace, puzzle: Puzzle) -> str:
    """Say what follows a solved day, which is the next open day of its year if there is one."""
    for later in event(puzzle.year)[puzzle.day :]:
        if not is_finished(workspace, later):
            return f"Next: {later.command('play')}"
    return f"Claim the final star at {puzzle.url}#part2" if puzzle.is_last else "Every later day of its year is solved."


def is_finished(workspace: Workspace, puzzle: Puzzle) -> bool:
    with suppress(UserError):  # playing it says what is wrong with the file
        return load_answers(workspace, workspace.input_file(puzzle)).keys() >= set(puzzle.parts)
    return False


def point_to_part_2(ledger: Ledger) -> Events:
    if ledger.files.answers().keys() == {1} and not ledger.puzzle.is_last:
        play, read = map(ledger.puzzle.command, ("play", "read"))
        yield NextStep(f"Next: {play} goes on with part 2;\n{read} only shows it.")


def against_guesses(result: Result, ledger: Ledger) -> Result:
    """For a run that sends nothing: an answer that earlier verdicts rule out is wrong all the same."""
    if result.answer and result.part:
        with suppress(UserError):  # the run has told of it already
            outcome, _ = consider(Claim(result.puzzle, result.part, result.answer, result.case), ledger)
            if outcome.kind == "ruled_out":
                return settled(result, outcome)._replace(outcome=None)
    return result


def submit(
    ledger: Ledger, parts: list[int], by_hand: str | None, person: Person | None, shown: str | None = None
) -> Events:
    """The `submit` command, which overrules doubt. With `shown`, the held answer goes only if it is that one."""
    files = ledger.files
    part = _part_to_send(ledger, parts, by_hand)
    yield Opened(ledger.puzzle)
    if by_hand is None and len(parts) > 1 and not files.answers():
        with suppress(SiteError):  # it comes up again if the answer could otherwise go
            ledger.fetch_page()  # part 1 may have been solved in the browser, or its verdict lost
        if won := files.answers().get(1):
            yield Noted(f"Nothing is sent: the site has accepted {won} for part 1, so that part is solved already.")
            yield from point_to_part_2(ledger)
            return
    if part in files.answers() and by_hand is None:
        what = "it" if len(parts) > 1 else f"part {part}"
        yield Noted(f"Nothing to send: {what} is solved already, says {files.answers_name}.")
        return

    claim, seconds = (
        (Claim(ledger.puzzle, part, by_hand, files.input()), None) if by_hand else _held_claim(ledger, part)
    )
    if shown not in (None, claim.answer):
        raise UserError(f"Not sent: another run has given part {part} another answer since. Save, to run again.")
    yield from _send(claim._replace(confirmed=True), seconds, ledger, person)
    first = files.answers().get(1)
    if part == 1 and len(parts) > 1 and by_hand and first not in (None, by_hand):
        yield Noted(f"Part 1 was solved elsewhere. If {by_hand} is for part 2, add `--part 2`.", "below")
    elif part == 1 and first == claim.answer:
        yield from point_to_part_2(ledger)


def _part_to_send(ledger: Ledger, parts: list[int], by_hand: str | None) -> int:
    solved = ledger.files.answers()
    # The same command given twice must not send part 1's answer as part 2.
    return next((part for part in parts if solved.get(part, by_hand) == by_hand), parts[-1])


def _held_claim(ledger: Ledger, part: int) -> tuple[Claim, float | None]:
    """With the seconds that it took."""
    run = ledger.puzzle.command("run")
    case = ledger.files.input()
    if not (held := ledger.files.held.load_to_send(part)):
        raise UserError(f"No answer for part {part} yet. Get one with {run}, or give `--answer`.")
    claim = Claim(ledger.puzzle, part, held.answer, case, held.variant, held.sources, held.dispute, held.case)
    is_same_input = case and fingerprint(case.text) == held.input_fingerprint
    if reason := why_stale(claim, _evidence(claim, ledger) if is_same_input else Evidence(changed="the input")):
        answer = "a picture" if is_picture(held.answer) else held.answer
        by_hand = ledger.puzzle.command("submit", f"--part {part} --answer TEXT")
        raise UserError(f"Not sent: part {part} last gave {answer}, but {reason}. Run {run} again, or use {by_hand}.")
    return claim, held.seconds


def _send(claim: Claim, seconds: float | None, ledger: Ledger, person: Person | None) -> Events:
    """As `offer`, for a user who has asked: where nothing goes, they are told why."""
    case = Case("input", ledger.files.input_file.name, claim.input_text or "", is_own_input=True)
    result = Result(claim.puzzle, "unverified", claim.part, claim.variant, case, claim.answer, seconds=seconds)
    yield Ran(result, pending=True)
    # Closed here, since a signal that it has deferred would be lost if the collector closed it.
    with closing(offer(claim, [result], ledger, person)) as events:
        for each in events:
            if isinstance(each, Concluded) and (outcome := each.results[0].outcome):
                if outcome.kind == "logged_out":
                    yield SiteError(f"This needs the site, but {outcome.told()}")
                if outcome.kind == "solved" and not outcome.reason:
                    outcome = outcome._replace(reason=f"part {claim.part} is solved already")
                    each = Concluded([settled(result, outcome)])
            yield each
