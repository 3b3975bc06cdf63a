"""Gathering the facts, applying the rules, sending, and recording what came back."""

import re
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aoc.errors import SiteError
from aoc.puzzle import Puzzle, clock
from aoc.results import Submission
from aoc.site.client import Site
from aoc.site.learning import look
from aoc.site.replies import Reply
from aoc.site.rules import Decision, Facts, Rule, decide, open_range
from aoc.text import fingerprint
from aoc.workspace import files
from aoc.workspace.documents import own_answers
from aoc.workspace.layout import Workspace

_SETTLED_WITHOUT_THE_PAGE = (Rule.FOREIGN, Rule.SOLVED, Rule.RULED_OUT, Rule.DISPUTED)
_NEXT_STEP = {
    Rule.FOREIGN: "Rename {day:02}.txt and {day:02}.yaml to {day:02}-old.*, and a run fetches the right one.",
    Rule.DISPUTED: "Find the faulty one with {stress}.",
    Rule.UNREADABLE: "Read it yourself, then {by_hand}.",
    Rule.OUT_OF_ORDER: "Solve it first, then run again.",
    Rule.IN_DOUBT: "To send it anyway: {submit}.",
    Rule.TOO_SOON: "After that, {submit} sends it.",
}


class Person(NamedTuple):
    """Someone at a terminal."""

    confirm: Callable[[str], bool]
    wait: Callable[[float, str], None]
    tell: Callable[[str], None]


class Settlement(NamedTuple):
    submission: Submission | None  # None if the part turns out to be solved
    accepted: str | None = None
    wrong_because: str | None = None


class Submitter(NamedTuple):
    workspace: Workspace
    site: Site
    puzzle: Puzzle
    person: Person | None

    def settle(self, claim: Facts, input: str | None) -> Settlement:
        """Send the claim's answer if the rules allow. `input` is the fingerprint of its input."""
        own_input = input is None or input == fingerprint(self.site.input(self.puzzle))
        claim = claim._replace(own_input=own_input)
        while True:
            # One lock from reading the record to writing it, so that two runs cannot both send.
            with self.site.account.lock(f"{self.puzzle.year}_{self.puzzle.day:02}"):
                facts = self._facts(claim)
                decision = decide(facts)
                reply = self._send(facts) if decision.rule is Rule.SEND else None
            if reply and not (reply.kind == "too_soon" and self.person):
                return self._answered(claim, reply)
            if reply and self.person:
                self.person.tell(_quoted(reply))
                self.person.wait(reply.cooldown + 1, "sending in")
            elif decision.rule is Rule.TOO_SOON and self.person:
                self.person.wait(facts.cooldown + 1, "a cooldown is running: sending in")
            elif decision.rule is Rule.IN_DOUBT and self._confirmed(facts, decision):
                claim = claim._replace(confirmed=True)
            else:
                return self._unsent(facts, decision)

    def _confirmed(self, facts: Facts, decision: Decision) -> bool:
        return bool(self.person and self.person.confirm(f"In doubt: {decision.reason}. Send {facts.answer}?"))

    def _facts(self, claim: Facts) -> Facts:
        """All that is known, with a look at the page only where that could change the outcome."""
        facts = self._with_record(claim)
        if decide(facts).rule in _SETTLED_WITHOUT_THE_PAGE or (facts.cooldown > 0 and not self.person):
            return facts
        look(self.workspace, self.site, self.puzzle)
        return self._with_record(claim)

    def _with_record(self, claim: Facts) -> Facts:
        record = self.site.account.record(self.puzzle)
        guesses = record.guesses[claim.part]
        return claim._replace(accepted=record.accepted, guesses=guesses, cooldown=record.cooldown)

    def _send(self, facts: Facts) -> Reply:
        with _ctrl_c_deferred():
            reply = self.site.post(self.puzzle, facts.part, facts.answer)
            if reply.is_verdict or reply.kind == "too_soon":
                self.site.account.add_submission(self.puzzle, facts.part, facts.answer, reply)
        if reply.kind == "correct":
            self.site.account.add_accepted(self.puzzle, {facts.part: facts.answer})
        return reply

    def _answered(self, claim: Facts, reply: Reply) -> Settlement:
        match reply.kind:
            case "correct":
                return Settlement(Submission("correct"), accepted=claim.answer)
            case "wrong" | "too_high" | "too_low":
                notes = (
                    f"the site says {reply.kind.replace('_', ' ')}" if reply.is_plain else _quoted(reply),
                    open_range(self._with_record(claim).guesses),
                    reply.cooldown and f"the next answer can go in {clock(reply.cooldown)}",
                )
                reason = "; ".join(note for note in notes if note)
                return Settlement(Submission(reply.kind, reason), wrong_because=reason)
            case "too_soon":
                return self._held(_quoted(reply), Rule.TOO_SOON, claim.part)
            case "wrong_level":
                answers = look(self.workspace, self.site, self.puzzle, again=True).answers
                if claim.part in answers:
                    reason = f"part {claim.part} is solved already; {_quoted(reply)}"
                    return Settlement(Submission("held", reason), accepted=answers[claim.part])
                if claim.part == 2 and not answers:
                    return self._held(f"part 1 is still open; {_quoted(reply)}", Rule.OUT_OF_ORDER, 2)
        raise SiteError(f"The answer was not judged: {_quoted(reply)} See {self.puzzle.url}, and run again.")

    def _unsent(self, facts: Facts, decision: Decision) -> Settlement:
        if decision.rule is Rule.SOLVED:
            return Settlement(None, accepted=facts.accepted[facts.part])
        if decision.rule is Rule.RULED_OUT:
            return Settlement(Submission("held", decision.reason), wrong_because=decision.reason)
        return self._held(decision.reason, decision.rule, facts.part)

    def _held(self, reason: str, rule: Rule, part: int) -> Settlement:
        if rule is Rule.OUT_OF_ORDER and 1 in own_answers(self.workspace, self.puzzle):
            name = files.shown(self.workspace.answers_file(self.puzzle))
            return Settlement(Submission("held", f"{reason}. To have it sent, remove `part_1` from {name}."))
        step = _NEXT_STEP[rule].format(
            day=self.puzzle.day,
            stress=self.puzzle.command("stress"),
            submit=self.puzzle.command("submit", f"--part {part}"),
            by_hand=self.puzzle.command("submit", f"--part {part} --answer TEXT"),
        )
        return Settlement(Submission("held", f"{reason}. {step}"))


def _quoted(reply: Reply) -> str:
    words = re.sub(r"\s*\[[^]]*\]$", "", reply.message)  # its last words are a link
    return f'the site says "{words}"'


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """An answer cannot be called back, so hear its verdict first. A second Ctrl-C leaves at once."""
    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield
    finally:
        if signal.signal(signal.SIGINT, usual) is usual:
            signal.raise_signal(signal.SIGINT)
