"""One day, from its examples to its stars."""

from collections.abc import Callable, Generator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from aoc import files
from aoc.day.registry import DEFAULT
from aoc.errors import LOG_IN, DayError, DebuggerQuit, UserError
from aoc.events import Concluded, Event, Events, Noted, Opened, Planned, Ran, Revised
from aoc.hooks import hooks
from aoc.results import Case, Result, compared, excused
from aoc.run.day import Day, VariantJobs
from aoc.runner.messages import Probe, Runner
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import example_named
from aoc.workspace.layout import Workspace
from aoc.workspace.selection import parts_of

if TYPE_CHECKING:
    from aoc.submit.ledger import Ledger
    from aoc.submit.sending import Person
    from aoc.submit.session import Session


class Plan(NamedTuple):
    """What the command line has asked for."""

    part: int | None = None
    variant: str = DEFAULT
    on_examples: bool = True
    on_input: bool = True
    offline: bool = False
    given: Case | None = None  # in place of the account's input
    submit: Literal["auto", "ask", "never"] = "never"
    debug: bool = False
    example: str | None = None  # only the one of this name
    params: Mapping[str, object] = {}  # for the input or, in a run without it, the examples
    probes: tuple[Probe, ...] = ()
    is_trial: bool = False  # it records and holds nothing
    is_among_others: bool = False  # so a day that lacks the variant is passed over


def lazy_session(workspace: Workspace, *, paced: bool = False) -> "Callable[[], Session]":
    """Return a function that opens the session on first use, so that a solved day never imports aocd."""

    @cache
    def session() -> "Session":
        from aoc.submit.session import Session

        return Session(workspace, paced=paced)

    return session


class DayRun:
    """One run of a day: its examples, then its input, with each answer offered to the site as it comes."""

    is_unasked = False  # a save has started it, and not the user

    def __init__(
        self,
        day_files: DayFiles,
        runner: Runner,
        plan: Plan,
        session: "Callable[[], Session]",
        person: "Person | None" = None,
    ) -> None:
        self.files, self._runner, self.plan, self._session, self._person = day_files, runner, plan, session, person
        self._workspace = day_files.workspace
        self._puzzle = day_files.puzzle
        self.results: list[Result] = []
        examples_name = self._workspace.name_of(day_files.examples_file)
        # It is taken before the examples are read, so that a save in between makes the answer stale.
        self.example_files = {day_files.examples_file: self._workspace.fingerprint(examples_name)}

    @property
    def sources(self) -> dict[Path, str]:
        """The fingerprint of each file behind the results so far, as it was read."""
        return self._runner.sources | self.example_files

    def _behind(self) -> dict[str, str]:
        return self._workspace.behind(self._puzzle, self._runner.unwatched.all | self.sources)

    @cached_property
    def _ledger(self) -> "Ledger":
        from aoc.submit.ledger import Ledger

        return Ledger(self._session(), self.files)

    def events(self) -> Events:
        plan, parts = self.plan, parts_of(self._puzzle, self.plan.part)
        yield Opened(self._puzzle)
        yield from (Noted(remark, "aside") for remark in self._workspace.remarks_on(self._puzzle))
        try:
            day = Day(self._runner, None if plan.is_trial else self.files)
        except DebuggerQuit:
            raise
        except DayError as error:
            broken = Result(self._puzzle, "error", failure=error.failure)
            yield Ran(broken)
            yield Concluded([broken])
            return
        if plan.is_among_others and not day.has_variant(plan.variant):
            yield Noted(f"No variant `{plan.variant}`.", "aside")
            return
        day.require_variant(plan.variant, parts)
        day.require_parameters(plan.params)
        examples = self._examples(day) if plan.on_examples else []
        yield Planned(
            [plan.given.name if plan.given else self.files.input_file.name, *(example.label for example in examples)],
            [name for part in parts for name in day.variants(part, plan.variant, slow=True)],
        )
        for jobs in day.jobs(examples, parts, plan.variant):
            yield from self._on_example(day, jobs)
        if plan.on_input:
            yield from self._on_input(day, parts)
            for hook in [] if plan.is_trial else hooks().after_run:
                hook(self)
        elif not examples:
            yield Noted(f"No examples in {files.shown(self.files.examples_file)}.")

    def _examples(self, day: Day) -> list[Case]:
        examples = self.files.examples(day.outline.parameters, self.example_files)
        if self.plan.example is not None:
            examples = example_named(self.plan.example, examples)
        return examples if self.plan.on_input else list(map(self._overridden, examples))

    def _on_example(self, day: Day, jobs: VariantJobs) -> Events:
        results = yield from self._try(day, jobs)
        yield Concluded(results)

    def _on_input(self, day: Day, parts: list[int]) -> Events:
        due = []
        for part in parts:
            if note := self._why_not_run(part):
                yield note
            else:
                due.append(part)
        if not due or not (case := self.plan.given or (yield from self._own_input())):
            return
        for jobs in day.jobs([case], due, self.plan.variant):
            part = jobs[0].part
            # Only an open part needs the ledger, which a solved day never imports.
            if not self.plan.given and part not in jobs[0].case.expected:
                yield from self._unsolved_part(day, jobs)
                continue
            results = yield from self._try(day, jobs)
            yield Concluded(results)
            if not self.plan.given and any(result.status == "wrong" for result in results):
                yield self._explain_changed_answer(jobs[0].case, part)

    def _why_not_run(self, part: int) -> Noted | None:
        if any(row.part == part and row.refutes for row in self.results):
            return Noted(f"Part {part} is not run on the input, as its example failed.", "aside")
        return None

    def _explain_changed_answer(self, case: Case, part: int) -> Noted:
        """A solved part has given another answer than the recorded one."""
        with suppress(UserError):
            if self._ledger.record(part, case.text).accepted.get(part) == case.expected[part]:
                return Noted(f"This edit broke part {part}: the site has accepted {case.expected[part]}.", "below")
        text = f"That is `part_{part}` in {self.files.answers_name}. If the site never accepted it, remove the line."
        return Noted(text, "below")

    def _overridden(self, case: Case) -> Case:
        """With other parameters, what is recorded says nothing of its answers."""
        if not self.plan.params:
            return case
        solved = tuple(case.expected) if case.is_own_input else case.accepted_parts
        return case._replace(params={**case.params, **self.plan.params}, expected={}, accepted_parts=solved)

    def _unsolved_part(self, day: Day, jobs: VariantJobs) -> Events:
        """A part of the account's input with no recorded answer: only the site can judge it."""
        from aoc.submit import sending as submit
        from aoc.submit.rules import Claim

        ledger, part = self._ledger, jobs[0].part
        case = ledger.with_accepted(jobs[0].case, part)
        is_sending = self.plan.submit != "never" and part not in case.expected
        # An answer that is to be sent is shown without a mark, as its verdict follows.
        judge = None if is_sending else partial(submit.against_guesses, ledger=ledger)
        results = yield from self._try(day, [job._replace(case=case) for job in jobs], judge)
        yield from ledger.take_faults()
        first = next((result for result in results if result.answer), None)
        if is_sending and first and first.answer:
            claim = Claim(
                self._puzzle,
                part,
                first.answer,
                first.case,
                first.variant,
                self._behind(),
                first.dispute,
                this_run=self.results,
                is_unasked=self.is_unasked,
                ask_first=self.plan.submit == "ask",
            )
            yield from submit.offer(claim, results, ledger, self._person)
            return
        yield Concluded(results)
        if is_sending and part == 2 and results[0].status == "unsolved":
            yield from submit.point_to_part_2(ledger)

    def _try(
        self, day: Day, jobs: VariantJobs, judge: Callable[[Result], Result] | None = lambda result: result
    ) -> Generator[Event, None, list[Result]]:
        """Run each variant, and tell of it as it ends. With no `judge`, that is left to the site."""
        plan = self.plan
        results = []
        on_input = jobs[0].case.source == "input"
        probes = plan.probes + (day.input_probes if on_input and not plan.debug else ())
        for job in jobs:
            case = self._overridden(job.case) if on_input else job.case
            may_write = case.is_own_input and not (plan.is_trial or plan.params)
            result = day.result(job._replace(case=case, debug=plan.debug, probes=probes, may_write=may_write))
            if result.is_unchecked and not jobs[1:]:  # on the user's own draft, or among variants, the error is wanted
                result = excused(result)
            for revised in day.take_revised():
                self.results.append(revised)
                yield Revised(revised)
            results.append(judge(result) if judge else result)
            yield Ran(results[-1], pending=not judge and result.answer is not None)
        results = compared(results)
        self.results += results
        # An experiment with a parameter takes the held answer's place only where the user is offered to send it.
        is_offered = (self.is_unasked or plan.submit != "never") and jobs[0].part not in jobs[0].case.expected
        if on_input and not plan.given and not plan.is_trial and (is_offered or not plan.params):
            self._hold(results)
        return results

    def _hold(self, results: list[Result]) -> None:
        self.files.held.keep(results, self._behind(), timed=not (self.plan.probes or self.plan.params))

    def _own_input(self) -> Generator[Event, None, Case | None]:
        if not self.files.has_input():
            paste = f"paste it into {files.shown(self.files.input_file)}"
            if self.plan.offline:
                yield Noted(f"No input yet. Run without `--offline` to fetch it, or {paste}.")
                return None
            self._puzzle.require_unlocked(self._ledger.now())
            if reason := self._ledger.session.logged_out:
                yield Noted(f"No input yet, and {reason}.\nRun {LOG_IN} to fetch it, or {paste}.")
                return None
            self._ledger.fetch_input()
        return self.files.input()
