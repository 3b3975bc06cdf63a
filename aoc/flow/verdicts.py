"""Applying to results what the site has said before, or says now."""

from collections.abc import Callable
from typing import NamedTuple

from aoc.errors import AocError, UserError
from aoc.puzzle import Puzzle
from aoc.report import terminal
from aoc.report.lines import show_settlement
from aoc.report.output import Output
from aoc.results import Case, Evidence, Result, Submission, disagreement, judged, noted
from aoc.site import session
from aoc.site.account import Account, current_account, owner_of
from aoc.site.client import Site
from aoc.site.learning import record_answers
from aoc.site.rules import Facts, ruled_out
from aoc.site.submitter import Person, Settlement, Submitter
from aoc.text import fingerprint
from aoc.workspace.documents import own_answers
from aoc.workspace.layout import Workspace

_PERSON = Person(terminal.confirm, terminal.count_down, lambda words: terminal.say(words, indent=4))


class Verdicts(NamedTuple):
    workspace: Workspace
    site: Site
    puzzle: Puzzle
    output: Output

    def recall(self, case: Case, part: int) -> tuple[Case, Callable[[Result], Result]]:
        """With no request: the case with every accepted answer, and a judge that applies the guesses."""
        guesses = []
        if owner := owner_of(self.puzzle, case.text):
            try:
                record = owner.record(self.puzzle)
                guesses = record.guesses[part]
                # Two accounts can share an input, and one's stars are not the other's.
                if owner == current_account() and owner.cached_input(self.puzzle) == case.text:
                    self._record(owner, record.accepted)
                    case = case._replace(expected=record.accepted | dict(case.expected))
            except UserError as error:
                self.output.fail(error)

        def against_guesses(row: Result) -> Result:
            reason = row.answer and row.expected is None and ruled_out(row.answer, guesses)
            return noted(row._replace(status="wrong"), reason) if reason else row

        return case, against_guesses

    def submit_run(self, case: Case, rows: list[Result], evidence: Evidence, *, ask_first: bool) -> list[Result]:
        """Consider what the variants of one part have just given."""
        answered = [row for row in rows if row.answer is not None]
        if not answered:
            if rows and rows[0].part == 2 and rows[0].status == "unsolved":
                self.point_to_part_2()
            return rows
        first = answered[0]
        assert first.part and first.answer
        claim = Facts(
            first.part,
            first.answer,
            dispute=disagreement(rows),
            untested=evidence.untested(first.part, [row.variant for row in answered]),
            example_answers=[answer for example in evidence.examples for answer in example.expected.values()],
            ask_first=ask_first,
        )
        if all(row.status == "wrong" for row in answered) and not claim.dispute:
            settlement = Settlement(Submission("held", first.detail))
        else:
            settlement = self.settle(claim, fingerprint(case.text), required=False)
        self.show(applied(settlement, first))
        return [applied(settlement, row) for row in rows]

    def settle(self, claim: Facts, input: str | None, *, required: bool) -> Settlement:
        """Send if the rules allow. Where the site is not `required`, having no token is no failure."""
        try:
            if not required and self.site.token is None:
                reason = f"{session.no_token()}. Run {session.LOG_IN}, then run again."
                return Settlement(Submission("held", reason))
            submitter = Submitter(self.workspace, self.site, self.puzzle, _PERSON if self.output.attended else None)
            settlement = submitter.settle(claim, input)
        except AocError as error:
            self.output.fail(error)
            return Settlement(Submission("held", "there is no verdict, because of the error. Run again to retry."))
        if settlement.accepted is not None:
            self._record(self.site.account, {claim.part: settlement.accepted})
        return settlement

    def show(self, row: Result) -> None:
        show_settlement(row)
        if row.submission and row.submission.verdict == "correct":
            if self.puzzle.is_last:
                terminal.say(f"Claim the final star at {self.puzzle.url}#part2", indent=4)
            elif row.part == 2:
                terminal.say(f"Next: {self.puzzle._replace(day=self.puzzle.day + 1).command('new')}", indent=4)

    def point_to_part_2(self) -> None:
        if own_answers(self.workspace, self.puzzle).keys() == {1}:
            read, new = self.puzzle.command("read"), self.puzzle.command("new")
            terminal.say(f"Next: {read} shows part 2,\nand {new} adds its example.", indent=4)

    def _record(self, account: Account, answers: dict[int, str]) -> None:
        try:
            record_answers(self.workspace, account, self.puzzle, answers)
        except UserError as error:  # the verdict stands all the same, and is safe in the account's folder
            self.output.fail(error)


def applied(settlement: Settlement, row: Result) -> Result:
    if row.answer is None:
        return row
    row = row._replace(submission=settlement.submission)
    if settlement.accepted is not None:
        return judged(row, settlement.accepted)
    if settlement.wrong_because:
        return noted(row._replace(status="wrong"), settlement.wrong_because)
    return row
