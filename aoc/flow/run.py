"""One day, from its examples to its stars."""

from collections.abc import Callable, Generator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from aoc import files
from aoc.errors import LOG_IN, DayError, DebuggerQuit, UserError
from aoc.events import Concluded, Event, Events, Noted, Opened, Planned, Ran, Revised
from aoc.puzzle import Puzzle
from aoc.registry import DEFAULT
from aoc.results import Case, Result, Step, compared
from aoc.runner.day import Day, VariantJobs
from aoc.runner.messages import Runner
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import example_named
from aoc.workspace.layout import Workspace
from aoc.workspace.selection import parts_of

if TYPE_CHECKING:
    from aoc.flow.ledger import Ledger
    from aoc.flow.session import Session
    from aoc.flow.submit import Person


class Plan(NamedTuple):
    part: int | None = None
    variant: str = DEFAULT
    on_examples: bool = True
    on_input: bool = True
    offline: bool = False
    given: Case | None = None  # in place of the account's input
    submit: Literal["auto", "ask", "never"] = "never"
    profile: bool = False
    debug: bool = False
    example: str | None = None  # only the one of this name
    params: Mapping[str, object] = {}  # for the input or, in a run without it, the examples
    skip_slower_than: float | None = None  # seconds: skip the input for a slower solved part, and all after a timeout
    film: bool = False  # a trial, which records and holds nothing
    quiet: bool = False  # discard what the parts print
    live: bool = False  # started by a save
    several: bool = False


def lazy_session(workspace: Workspace, *, paced: bool = False) -> "Callable[[], Session]":
    """Made, and imported, by the first call: a solved day needs none of it."""

    @cache
    def session() -> "Session":
        from aoc.flow.session import Session

        return Session(workspace, paced=paced)

    return session


class DayRun:
    def __init__(
        self,
        day_files: DayFiles,
        runner: Runner,
        plan: Plan,
        session: "Callable[[], Session]",
        person: "Person | None" = None,
    ) -> None:
        self._files, self._runner, self._plan, self._session, self._person = day_files, runner, plan, session, person
        self._workspace, self._puzzle = day_files.workspace, day_files.puzzle
        self._results: list[Result] = []
        examples_name = self._workspace.name_of(day_files.examples_file)
        self._example_files = {day_files.examples_file: self._workspace.fingerprint(examples_name)}

    @property
    def sources(self) -> dict[Path, str]:
        """The fingerprint of each file behind the results so far, as it was read."""
        return self._runner.sources | self._example_files

    def _behind(self) -> dict[str, str]:
        return self._workspace.behind(self._puzzle, self._runner.unwatched.all | self.sources)

    @cached_property
    def _ledger(self) -> "Ledger":
        from aoc.flow.ledger import Ledger

        return Ledger(self._session(), self._files)

    def events(self) -> Events:
        plan, parts = self._plan, parts_of(self._puzzle, self._plan.part)
        yield Opened(self._puzzle)
        yield from which_script(self._workspace, self._puzzle)
        try:
            day = Day(self._runner, None if plan.film else self._files.evidence)
        except DebuggerQuit:
            raise
        except DayError as error:
            broken = Result(self._puzzle, "error", detail=str(error))
            yield Ran(broken)
            yield Concluded([broken])
            return
        if plan.several and not day.has_variant(plan.variant):
            yield Noted(f"No variant `{plan.variant}`.", "aside")
            return
        day.require_variant(plan.variant, parts)
        day.require_parameters(plan.params)
        examples = self._examples(day) if plan.on_examples else []
        yield Planned(
            [plan.given.name if plan.given else self._files.input_file.name, *(example.label for example in examples)],
            [name for part in parts for name in day.variants(part, plan.variant, slow=True)],
        )
        for jobs in day.jobs(examples, parts, plan.variant):
            if not self._waits_after_timeout(jobs[0].part):
                results = yield from self._try(day, jobs)
                yield Concluded(results)
        if plan.on_input:
            yield from self._on_input(day, parts)
            self.confirm_examples()
        elif not examples:
            yield Noted(f"No examples in {files.shown(self._files.examples_file)}.")

    def confirm_examples(self) -> None:
        """A scraped example that has passed, for code whose answer the site has accepted, is no longer `unchecked`."""
        passed = {row.part for row in self._results if row.status == "correct" and row.is_unchecked}
        if passed and not self._plan.film and passed & self._files.answers().keys():
            from aoc.flow.examples import confirm_passed

            edit = confirm_passed(self._files, self._results)
            if edit and edit[0] == self._example_files[self._files.examples_file]:
                self._example_files[self._files.examples_file] = edit[1]

    def _examples(self, day: Day) -> list[Case]:
        examples = self._files.examples(day.outline.parameters, self._example_files)
        if self._plan.example is not None:
            examples = example_named(self._plan.example, examples)
        return examples if self._plan.on_input else list(map(self._overridden, examples))

    def _on_input(self, day: Day, parts: list[int]) -> Events:
        due = []
        for part in parts:
            if note := self._why_not_run(part):
                yield note
            else:
                due.append(part)
        if not due:
            return
        case = self._plan.given or (yield from self._own_input())
        for jobs in day.jobs([case] if case else [], due, self._plan.variant):
            part = jobs[0].part
            if not self._plan.given and part not in jobs[0].case.expected:
                yield from self._unsolved_part(day, jobs)
                continue
            results = yield from self._try(day, jobs)
            yield Concluded(results)
            if not self._plan.given and any(result.status == "wrong" for result in results):
                yield self._whose_fault(jobs[0].case, part)

    def _why_not_run(self, part: int) -> Noted | None:
        plan, step = self._plan, Step(f"{self._puzzle.command('run')} runs it.", "It runs only on the key a.")
        if self._waits_after_timeout(part):
            return Noted(f"Part {part} is not run on the input, as an example timed out.", "aside", step)
        failures = [row for row in self._results if row.part == part and row.refutes]
        if any(row.status != "timeout" or not plan.live for row in failures):  # in the loop, the key a has asked
            return Noted(f"Part {part} is not run on the input, as its example failed.", "aside")
        if plan.skip_slower_than is None or plan.given or plan.params or plan.part:
            return None
        held = self._files.held.load(part)
        if held and (held.seconds or 0) > plan.skip_slower_than and part in self._files.answers():
            return Noted(f"Part {part} is solved and slow, so it is not run on the input.", "aside", step)
        return None

    def _waits_after_timeout(self, part: int) -> bool:
        """Its other cases would most likely time out too, each after a long wait."""
        has_timed_out = any(row.part == part and row.status == "timeout" for row in self._results)
        return has_timed_out and self._plan.skip_slower_than is not None

    def _whose_fault(self, case: Case, part: int) -> Noted:
        """A solved part has given another answer than the recorded one."""
        with suppress(UserError):
            if self._ledger.record(part, case.text).accepted.get(part) == case.expected[part]:
                return Noted(f"This edit broke part {part}: the site has accepted {case.expected[part]}.", "below")
        where = f"`part_{part}` in {self._files.answers_name}"
        return Noted(f"That is {where}. If the site never accepted it, remove the line.", "below")

    def _overridden(self, case: Case) -> Case:
        """With other parameters, what is recorded says nothing of its answers."""
        if not self._plan.params:
            return case
        solved = tuple(case.expected) if case.is_own_input else case.accepted_parts
        return case._replace(params={**case.params, **self._plan.params}, expected={}, accepted_parts=solved)

    def _unsolved_part(self, day: Day, jobs: VariantJobs) -> Events:
        """A part of the account's input with no recorded answer: only the site can judge it."""
        from aoc.flow import submit
        from aoc.rules import Claim

        ledger, part = self._ledger, jobs[0].part
        case = ledger.with_accepted(jobs[0].case, part)
        is_sending = self._plan.submit != "never" and part not in case.expected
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
                this_run=self._results,
                by_save=self._plan.live,
                ask_first=self._plan.submit == "ask",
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
        plan, results = self._plan, []
        on_input = jobs[0].case.source == "input"
        profile = plan.profile and (on_input or not (plan.on_input and (plan.given or self._files.has_input())))
        for job in jobs:
            case = self._overridden(job.case) if on_input else job.case
            result = day.result(
                job._replace(case=case, profile=profile, debug=plan.debug, quiet=plan.quiet, film=plan.film)
            )
            for revised in day.take_revised():
                self._results.append(revised)
                yield Revised(revised)
            results.append(judge(result) if judge else result)
            yield Ran(results[-1], pending=not judge and result.answer is not None)
        results = compared(results)
        self._results += results
        # An experiment with a parameter takes the held answer's place only where the user is offered to send it.
        is_offered = (plan.live or plan.submit != "never") and jobs[0].part not in jobs[0].case.expected
        if on_input and not plan.given and not plan.film and (is_offered or not plan.params):
            self._files.held.keep(results, self._behind(), timed=not (profile or plan.params))
        return results

    def _own_input(self) -> Generator[Event, None, Case | None]:
        if not self._files.has_input():
            paste = f"paste it into {files.shown(self._files.input_file)}"
            if self._plan.offline:
                yield Noted(f"No input yet. Run without `--offline` to fetch it, or {paste}.")
                return None
            self._puzzle.require_unlocked(self._ledger.now())
            if reason := self._ledger.session.logged_out:
                yield Noted(f"No input yet, and {reason}.\nRun {LOG_IN} to fetch it, or {paste}.")
                return None
            self._ledger.fetch_input()
        return self._files.input()


def which_script(workspace: Workspace, puzzle: Puzzle) -> Events:
    """Where a pattern matches several files."""
    if workspace.config.scripts and (others := workspace.passed_over(puzzle)):
        taken = " and ".join(map(files.shown, workspace.script_files(puzzle).values()))
        more = f" or {len(others) - 1} more" if others[1:] else ""
        yield Noted(f"Taking {taken}, and not {files.shown(others[0])}{more}.", "aside")
