"""One day, from its examples to its stars."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from aoc.errors import DayError
from aoc.puzzle import Puzzle
from aoc.registry import DEFAULT
from aoc.report.lines import Lines
from aoc.report.output import Output
from aoc.report.terminal import say
from aoc.results import Case, Evidence, Result, compared, disagreement
from aoc.runner.day import Day, Rivals
from aoc.runner.messages import Runner
from aoc.text import fingerprint
from aoc.workspace import files, inputs
from aoc.workspace.documents import load_examples
from aoc.workspace.last_run import LastRun, forget_last_run, save_last_run
from aoc.workspace.layout import Workspace
from aoc.workspace.selection import parts_of

if TYPE_CHECKING:
    from aoc.site.client import Site


class Plan(NamedTuple):
    part: int | None = None
    variant: str = DEFAULT
    examples: bool = True
    input: bool = True
    offline: bool = False
    given: Case | None = None  # in place of the account's input
    submit: Literal["auto", "ask", "never"] = "never"
    profile: bool = False
    several: bool = False
    remember: bool = False  # keep the answers for `submit`, and the times for `status`


class DayRun:
    """Runs days by one plan. They share a `Site`, and so its pace and its first failure."""

    def __init__(self, workspace: Workspace, plan: Plan, output: Output) -> None:
        self.workspace = workspace
        self.plan = plan
        self.output = output

    @cached_property
    def site(self) -> "Site":
        from aoc.site.client import Site

        return Site(paced=self.plan.several)

    def __call__(self, puzzle: Puzzle, runner: Runner) -> None:
        parts = parts_of(puzzle, self.plan.part)
        say(str(puzzle), "bold")
        try:
            day = Day(runner)
        except DayError as error:
            self.output.add(result := Result(puzzle, "error", detail=str(error)))
            Lines().show(result)
            return
        if self.plan.several and not day.has_variant(self.plan.variant):
            say(f"No variant `{self.plan.variant}`.", "dim", indent=2)
            return
        day.require_variant(self.plan.variant, parts)
        examples = load_examples(self.workspace, puzzle, day.outline.parameters) if self.plan.examples else []
        input_name = self.plan.given.name if self.plan.given else self.workspace.input_file(puzzle).name
        lines = Lines(
            [input_name, *(each.label for each in examples)],
            (name for part in parts for name in day.variants(part, self.plan.variant, slow=True)),
        )

        evidence = self._check_examples(day, examples, parts, lines)
        if not self.plan.input:
            if not examples:
                say(f"No examples in {files.shown(self.workspace.examples_file(puzzle))}.", indent=2)
            return
        case = None if all(map(evidence.blocks, parts)) else self.plan.given or self._own_input(puzzle)
        due = {rivals[0].part: rivals for rivals in day.jobs([case] if case else [], parts, self.plan.variant)}
        for part in parts:
            if evidence.blocks(part):
                say(f"Part {part} is not run on the input, as its example failed.", "dim", indent=2)
                if self.plan.remember:
                    forget_last_run(self.workspace, puzzle, part, evidence.failed_variants(part))
            elif case and part in due and (self.plan.given or part in case.expected):
                rows = self._run_part(day, due[part], lines.show)
                self._remember(puzzle, case, rows)
                self.output.add(*rows)
            elif part in due:
                self._run_open_part(day, due[part], lines, evidence)

    def _check_examples(self, day: Day, examples: list[Case], parts: list[int], lines: Lines) -> Evidence:
        evidence = Evidence(examples)
        for rivals in day.jobs(examples, parts, self.plan.variant):
            rows = self._run_part(day, rivals, lines.show)
            self.output.add(*rows)
            evidence.trials.extend((rivals[0].case, row) for row in rows)
        return evidence

    def _run_part(self, day: Day, rivals: Rivals, show: Callable[[Result], None]) -> list[Result]:
        """Each variant that is due, shown as it ends."""
        profile = self.plan.profile and (rivals[0].case.source == "input" or not self._has_input(day.puzzle))
        rows = []
        for job in rivals:
            rows.append(day.result(job._replace(profile=profile)))
            show(rows[-1])
        rows = compared(rows)
        if rows and rows[0].disputed:
            say(f"✗ {disagreement(rows)}", "red", indent=4)
        return rows

    def _run_open_part(self, day: Day, rivals: Rivals, lines: Lines, evidence: Evidence) -> None:
        """A part of the account's input with no recorded answer: only the site can judge it."""
        from aoc.flow.verdicts import Verdicts

        verdicts = Verdicts(self.workspace, self.site, day.puzzle, self.output)
        part = rivals[0].part
        case, against_guesses = verdicts.recall(rivals[0].case, part)
        rivals = [job._replace(case=case) for job in rivals]
        sending = self.plan.submit != "never" and part not in case.expected

        def show(row: Result) -> None:
            if sending and row.answer:
                lines.show(row, verdict=False)
            else:
                lines.show(against_guesses(row))

        rows = [against_guesses(row) for row in self._run_part(day, rivals, show)]
        self._remember(day.puzzle, case, rows)
        try:
            if sending:
                rows = verdicts.submit_run(case, rows, evidence, ask_first=self.plan.submit == "ask")
        finally:
            self.output.add(*rows)

    def _has_input(self, puzzle: Puzzle) -> bool:
        return self.plan.input and (self.plan.given is not None or self.workspace.input_file(puzzle).exists())

    def _own_input(self, puzzle: Puzzle) -> Case | None:
        path = self.workspace.input_file(puzzle)
        if not path.exists():
            paste = f"paste it into {files.shown(path)}"
            if self.plan.offline:
                say(f"No input yet. Run without `--offline` to fetch it, or {paste}.", indent=2)
                return None
            puzzle.require_unlocked(time.time())
            if self.site.token is None:
                from aoc.site.session import LOG_IN, no_token

                say(f"No input yet, and {no_token()}.\nRun {LOG_IN} to fetch it, or {paste}.", indent=2)
                return None
            from aoc.site.learning import fetch_input

            fetch_input(self.workspace, self.site, puzzle)
        return inputs.load_input(self.workspace, path)

    def _remember(self, puzzle: Puzzle, case: Case, rows: list[Result]) -> None:
        row = next((row for row in rows if row.answer is not None), None)
        if row and row.answer and row.part and row.variant and self.plan.remember:
            seconds = None if self.plan.profile else row.seconds
            run = LastRun(row.variant, seconds, fingerprint(case.text), disagreement(rows), row.answer)
            save_last_run(self.workspace, puzzle, row.part, run)
