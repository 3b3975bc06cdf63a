"""A part of the account's input with no recorded answer: only the site can judge it."""

from collections.abc import Mapping, Sequence

from aoc.errors import UserError
from aoc.events import Concluded, Events
from aoc.flow.ledger import Ledger
from aoc.flow.run import Plan
from aoc.flow.submit import Person, offer, point_to_part_2
from aoc.results import Case, Evidence, Result, settled
from aoc.rules import Claim, Record, decide

_ASKED = {"ask": "config.yaml says `submit: ask`"}


class OpenPart:
    def __init__(self, ledger: Ledger, case: Case, part: int, evidence: Evidence) -> None:
        self._ledger, self._part, self._evidence = ledger, part, evidence
        self._record: Record | None = None
        try:
            self._record = ledger.record(part, case.text)
            ledger.write(self._record.accepted)  # stars won in another workspace, or with aocd
            case = case._replace(expected={**self._record.accepted, **case.expected})
        except UserError as error:
            ledger.faults.append(error)
        self.case = case

    def against_guesses(self, result: Result) -> Result:
        if self._record and result.answer and (outcome := decide(self._claim([result]), self._record)):
            return settled(result, outcome)._replace(outcome=None) if outcome.kind == "ruled_out" else result
        return result

    def conclude(
        self, results: Sequence[Result], sources: Mapping[str, str], plan: Plan, person: Person | None
    ) -> Events:
        yield from self._ledger.take_faults()
        sending = plan.submit != "never" and self._part not in self.case.expected
        if sending and any(result.answer for result in results):
            claim = self._claim(results)
            claim = claim._replace(doubt=self._doubt_about(plan) or claim.doubt or _ASKED.get(plan.submit))
            if plan.live and self._record and (outcome := decide(claim, self._record)).kind != "send":
                yield Concluded([settled(result, outcome) for result in results])  # a save makes no request for this
            else:
                yield from offer(claim, results, sources, self._ledger, person)
            return
        yield Concluded(results)
        if sending and self._part == 2 and results[0].status == "unsolved":
            yield from point_to_part_2(self._ledger)

    def _doubt_about(self, plan: Plan) -> str | None:
        if plan.params:
            return "it was got with `--param`"
        if plan.live and self._record and self._record.guesses:  # an editor saves by itself, and each miss costs more
            return f"an answer to part {self._part} has been judged wrong before"
        return None

    def _claim(self, results: Sequence[Result]) -> Claim:
        answers = {result.variant: result.answer for result in results if result.answer}
        answer, evidence = next(iter(answers.values())), self._evidence
        return Claim(
            self._ledger.puzzle,
            self._part,
            answer,
            self.case.text,
            dispute=results[0].dispute,
            doubt=results[0].doubt or evidence.untested(self._part, answers) or evidence.unlike(self._part, answer),
            example_answers=[each for example in evidence.examples for each in example.expected.values()],
            changed=None,
            confirmed=False,
        )
