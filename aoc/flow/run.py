"""One day, from its examples to its stars."""

import time
from collections.abc import Callable, Generator, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from aoc.errors import LOG_IN, DayError, DebuggerQuit, UserError, suggest
from aoc.events import Concluded, Event, Events, Noted, Opened, Planned, Ran
from aoc.registry import DEFAULT
from aoc.results import Case, Evidence, Result, compared
from aoc.runner.day import Day, Rivals
from aoc.runner.messages import Runner
from aoc.workspace import files
from aoc.workspace.documents import example_named, load_answers, load_examples
from aoc.workspace.held import HeldAnswers
from aoc.workspace.inputs import load_input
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
    skip_solved_over: float | None = None  # seconds; a solved part that took longer is not run on the input
    live: bool = False  # started by a save
    several: bool = False


def lazy_session(*, paced: bool = False) -> "Callable[[], Session]":
    """Made, and imported, by the first call: a solved day needs none of it."""
    return cache(lambda: import_module("aoc.flow.session").Session(paced=paced))


class DayRun:
    def __init__(
        self,
        workspace: Workspace,
        runner: Runner,
        plan: Plan,
        session: "Callable[[], Session]",
        person: "Person | None" = None,
    ) -> None:
        self._person = person
        self._workspace, self._runner, self._plan, self._session = workspace, runner, plan, session
        self._puzzle = runner.puzzle
        self._input_file = workspace.input_file(runner.puzzle)
        self._held = HeldAnswers(workspace, runner.puzzle)
        examples_file = workspace.examples_file(runner.puzzle)
        runner.sources[examples_file] = files.fingerprint_of(examples_file)

    @cached_property
    def _ledger(self) -> "Ledger":
        return self._session().ledger(self._workspace, self._puzzle)

    def events(self) -> Events:
        plan, parts = self._plan, parts_of(self._puzzle, self._plan.part)
        yield Opened(self._puzzle)
        try:
            day = Day(self._runner)
        except DebuggerQuit:
            raise
        except DayError as error:
            yield Ran(broken := Result(self._puzzle, "error", detail=str(error)))
            yield Concluded([broken])
            return
        if plan.several and not day.has_variant(plan.variant):
            yield Noted(f"No variant `{plan.variant}`.", "aside")
            return
        day.require_variant(plan.variant, parts)
        if (known := day.outline.parameters) is not None:
            for name in plan.params.keys() - known:
                raise UserError(f"{self._puzzle} has no parameter `{name}`. {suggest(name, known)}")
        examples = self._examples(day) if plan.on_examples else []
        yield Planned(
            [plan.given.name if plan.given else self._input_file.name, *(example.label for example in examples)],
            [name for part in parts for name in day.variants(part, plan.variant, slow=True)],
        )
        evidence = Evidence(examples, [])
        for rivals in day.jobs(examples, parts, plan.variant):
            results = yield from self._try(day, rivals)
            evidence.results.extend(results)
            self._held.distrust(results)
            yield Concluded(results)
        if plan.on_input:
            yield from self._on_input(day, parts, evidence)
        elif not examples:
            yield Noted(f"No examples in {files.shown(self._workspace.examples_file(self._puzzle))}.")

    def _examples(self, day: Day) -> list[Case]:
        examples = load_examples(self._workspace, self._puzzle, day.outline.parameters, self._runner.sources)
        if self._plan.example is not None:
            examples = example_named(self._plan.example, examples)
        return examples if self._plan.on_input else list(map(self._overridden, examples))

    def _on_input(self, day: Day, parts: list[int], evidence: Evidence) -> Events:
        for part in filter(evidence.blocks, parts):
            yield Noted(f"Part {part} is not run on the input, as its example failed.", "aside")
        parts = [part for part in parts if not evidence.blocks(part)]
        for part in list(filter(self._is_spared, parts)):
            parts.remove(part)
            yield Noted(f"Part {part} is solved and slow, so it runs on the input only on the key a.", "aside")
        if not parts or not (case := self._plan.given or (yield from self._own_input())):
            return
        for rivals in day.jobs([case], parts, self._plan.variant):
            if self._plan.given or rivals[0].part in case.expected:
                yield Concluded(results := (yield from self._try(day, rivals)))
                if not self._plan.given and any(result.status == "wrong" for result in results):
                    yield from self._name_the_answers_file(rivals[0].part)
            else:
                yield from self._open_part(day, rivals, evidence)

    def _is_spared(self, part: int) -> bool:
        limit = self._plan.skip_solved_over
        if limit is None or self._plan.given or self._plan.params or self._plan.part:
            return False
        held = self._held.load(part)
        return bool(held and (held.seconds or 0) > limit and part in load_answers(self._workspace, self._input_file))

    def _overridden(self, case: Case) -> Case:
        """With other parameters, what is recorded says nothing of its answers."""
        return case._replace(params={**case.params, **self._plan.params}, expected={}) if self._plan.params else case

    def _name_the_answers_file(self, part: int) -> Events:
        name = files.shown(self._workspace.answers_file(self._puzzle))
        yield Noted(f"That is `part_{part}` in {name}. If the site never accepted it, remove the line.", "below")

    def _open_part(self, day: Day, rivals: Rivals, evidence: Evidence) -> Events:
        from aoc.flow.open_part import OpenPart

        plan, part = self._plan, OpenPart(self._ledger, rivals[0].case, rivals[0].part, evidence)
        sending = plan.submit != "never" and rivals[0].part not in part.case.expected
        rivals = [job._replace(case=part.case) for job in rivals]
        results = yield from self._try(day, rivals, None if sending else part.against_guesses)
        yield from part.conclude(results, self._workspace.by_name(self._runner.sources), plan, self._person)

    def _try(
        self, day: Day, rivals: Rivals, judge: Callable[[Result], Result] | None = lambda result: result
    ) -> Generator[Event, None, list[Result]]:
        """Run each variant, and tell of it as it ends. With no `judge`, that is left to the site."""
        plan, results = self._plan, []
        on_input = rivals[0].case.source == "input"
        profile = plan.profile and (on_input or not (plan.on_input and (plan.given or self._input_file.exists())))
        for job in rivals:
            case = self._overridden(job.case) if on_input else job.case
            result = day.result(job._replace(case=case, profile=profile, debug=plan.debug))
            results.append(judge(result) if judge else result)
            yield Ran(results[-1], pending=not judge and result.answer is not None)
        results = compared(results)
        # An experiment with a parameter takes the held answer's place only where the user is offered to send it.
        is_offered = (plan.live or plan.submit != "never") and rivals[0].part not in rivals[0].case.expected
        if on_input and not plan.given and (is_offered or not plan.params):
            self._held.keep(results, self._workspace.by_name(self._runner.sources), timed=not (profile or plan.params))
        return results

    def _own_input(self) -> Generator[Event, None, Case | None]:
        if not self._input_file.exists():
            paste = f"paste it into {files.shown(self._input_file)}"
            if self._plan.offline:
                yield Noted(f"No input yet. Run without `--offline` to fetch it, or {paste}.")
                return None
            self._puzzle.require_unlocked(time.time())
            if reason := self._ledger.session.logged_out:
                yield Noted(f"No input yet, and {reason}.\nRun {LOG_IN} to fetch it, or {paste}.")
                return None
            self._ledger.fetch_input()
        return load_input(self._workspace, self._input_file)._replace(is_own_input=True)
