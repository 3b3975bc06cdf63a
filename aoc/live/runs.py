"""A day's runs in the loop: one for each save, shown as it goes."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from aoc import files
from aoc.errors import AocError, DebuggerQuit
from aoc.events import Concluded, Event, Events, Noted, Opened, Ran, Revised
from aoc.flow.ledger import Ledger, open_ledger
from aoc.flow.parameters import Proposal, find_parameters
from aoc.flow.run import DayRun, Plan, lazy_session
from aoc.flow.why import Explanation
from aoc.live.keyboard import Keyboard
from aoc.live.saves import Saves
from aoc.live.spare import Spare
from aoc.puzzle import Puzzle, clock
from aoc.report.printer import Printer, show_recap
from aoc.report.terminal import complain, say, show_interruption
from aoc.results import Result, Step, revise
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Workspace

_WRITE_SECONDS = 0.2  # how long an editor may take to fill a file that it has emptied
_SLOW_SECONDS = 0.5  # a solved part that took longer is not run on the input at every save

Arrange = Callable[[Workspace], tuple[Plan, Settings]]  # asked before each run, as the config and `--input` may change


class Again(Exception):
    """What is running, or on screen, is out of date."""

    def __init__(self, *, everything: bool = False, untimed: bool = False, after_star: bool = False) -> None:
        self.everything, self.untimed, self.after_star = everything, untimed, after_star


class Round:
    """One run, and what is on screen from it."""

    def __init__(self, cause: Again) -> None:
        self.cause = cause
        self._started = time.monotonic()
        self.plan = Plan()
        self.run: DayRun | None = None
        self.worker: Worker | None = None  # while it runs
        self.results: list[Result] = []
        self.proposal: Proposal | None = None
        self.rejected: Result | None = None  # by the site, and not yet looked into
        self.explanation: Explanation | None = None
        self.send_at: float | None = None  # an answer is waiting out a cooldown
        self.has_skipped = self.was_stopped = self.has_key_line = False

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def sendable(self) -> Result | None:
        """The first answer on screen that came from the account's input, for a part that is not solved."""
        refuted = {row.part for row in self.results if row.refutes and row.variant == self.plan.variant}
        for row in self.results:
            if row.answer and row.case and row.case.is_own_input and row.part not in refuted:
                is_solved = row.expected is not None or row.part in row.case.accepted_parts
                if not is_solved:
                    return row
        return None


class Runs:
    def __init__(self, workspace: Workspace, puzzle: Puzzle, arrange: Arrange, also: Path | None) -> None:
        """`also` is one more file to watch."""
        self.workspace, self.puzzle, self.arrange = workspace, puzzle, arrange
        own = workspace.day_file, workspace.examples_file, workspace.input_file, workspace.answers_file
        self._watched = [*(file(puzzle) for file in own), workspace.root / CONFIG, *filter(None, [also])]
        self.keyboard = Keyboard()
        self._printer = Printer(has_keys=self.keyboard.is_there)
        self.spare = Spare(puzzle, self._poll, self.keyboard.lend)
        self.round, self.saves = Round(Again()), Saves(self._watched)
        self.examples_only = self.debug_flipped = False

    def before_run(self) -> None:
        """What `play` adds."""

    def during_run(self) -> None:
        """Where the keys are heard."""

    def after_run(self) -> None:
        """What `play` adds."""

    def ledger(self) -> Ledger:
        """A new one each time, so that one failure of the site does not last the evening."""
        return open_ledger(self.workspace, self.puzzle)

    def consume(self, events: Events) -> None:
        try:
            with closing(events):
                for event in events:
                    self.take(event)
        except DebuggerQuit:
            pass
        except (AocError, OSError) as error:
            complain(str(error))

    def run_once(self, cause: Again) -> None:
        if self.round.send_at is not None:
            say("The answer that was waiting is not sent.", "yellow")
        self._let_the_save_finish()
        self.before_run()
        self.round, self.saves = Round(cause), Saves(self._watched)
        self.keyboard.was_borrowed = False
        say(f"\n── {self.puzzle}, {time.strftime('%X')} ──", "bold")
        try:
            self.consume(self._day_run())
        except KeyboardInterrupt as interrupt:
            if not self.keyboard.is_there:
                raise
            show_interruption(interrupt)
            self.round.was_stopped = True
        show_recap(self.round.results)
        self.after_run()

    def _let_the_save_finish(self) -> None:
        deadline = time.monotonic() + _WRITE_SECONDS
        while time.monotonic() < deadline and files.stamp(self.workspace.day_file(self.puzzle))[1] == 0:
            time.sleep(0.005)

    def _day_run(self) -> Events:
        self.workspace = open_workspace(self.workspace.root)
        plan, settings = self.arrange(self.workspace)
        day_files = DayFiles(self.workspace, self.puzzle)
        self.round.plan = self._as_keys_have_it(plan, day_files)
        worker = self.spare.take(self.workspace, settings._replace(borrows_keyboard=self.keyboard.is_there))
        self.round.worker = worker
        self.round.run = DayRun(day_files, worker, self.round.plan, lazy_session(self.workspace))
        try:
            yield from self.round.run.events()
        finally:
            self.round.worker, was_busy = None, worker.is_busy
            worker.close()
            self.keyboard.take_back(was_stopped=was_busy)
        self.spare.prepare_like(worker)

    def _as_keys_have_it(self, plan: Plan, day_files: DayFiles) -> Plan:
        plan = plan._replace(live=True, debug=plan.debug != self.debug_flipped)
        if self.round.cause.everything:
            return plan._replace(on_input=True, on_examples=True, example=None)
        if self.round.cause.after_star:  # nobody has saved, so nothing may push the star off the screen
            is_part_2_next = day_files.answers().keys() == {1} and not self.puzzle.is_last
            plan = plan._replace(quiet=True, part=plan.part or (2 if is_part_2_next else None))
        return plan._replace(on_input=plan.on_input and not self.examples_only, skip_slower_than=_SLOW_SECONDS)

    def take(self, event: Event) -> None:
        match event:
            case Opened() | Noted(tone="next"):
                return  # the loop itself is the next step
            case Concluded(results):
                self._conclude([self._scheduled(result) for result in results])
                return
            case Ran(result) if self.round.worker and not self.round.worker.is_busy:
                self.keyboard.take_back(was_stopped=result.failed and not self.round.worker.is_alive())
            case Revised(result):
                self.round.results = revise(self.round.results, result)
            case Noted(tone="aside", step=Step()):
                self.round.has_skipped = True
        self._printer.show(event)

    def _scheduled(self, result: Result) -> Result:
        """An answer that only a cooldown holds goes when that ends."""
        if not result.outcome or result.outcome.kind != "too_soon":
            return result
        wait = result.outcome.wait + 1
        self.round.send_at = time.time() + wait
        step = Step(f"It goes in {clock(wait)}, unless you save.")
        return result._replace(outcome=result.outcome._replace(reason="a cooldown is running", step=step))

    def _conclude(self, results: list[Result]) -> None:
        first = results[0]
        self.keyboard.forget("s")  # pressed before this answer was on screen
        self._printer.show(Concluded(results))
        others = [row for row in self.round.results if not _is_same_row(row, first)]
        self.round.results = sorted([*others, *results], key=lambda row: row.part or 0)
        if any(result.outcome and result.outcome.accepted is not None for result in results):
            if self.round.run:
                self.round.run.confirm_examples()
            raise Again(after_star=True)
        if first.outcome and first.outcome.verdict in ("wrong", "too_high", "too_low"):
            self.round.rejected = first
        if first.failed and first.source == "example" and not self.round.proposal:
            self._propose(first)

    def _propose(self, failed: Result) -> None:
        self.round.proposal = find_parameters(self.ledger(), failed, self._poll)
        if self.round.proposal:
            step = Step(f"Take it with {self.puzzle.command('example')}.", "Press p to take it.")
            self._printer.show(Noted(f"{self.round.proposal.words}.", "proposal", step))

    def _poll(self) -> None:
        """Called again and again while a part runs."""
        self.look_for_saves()
        self.during_run()
        worker = self.round.worker
        if worker and self.round.cause.untimed:
            worker.lift_timeout()
        if worker and self.round.elapsed > _SLOW_SECONDS and worker.is_alive():
            self.spare.prepare_like(worker)  # a slow run is likely to end in a save

    def look_for_saves(self) -> None:
        if self.saves.any(self.round.run.sources if self.round.run else {}):
            raise Again


def _is_same_row(one: Result, other: Result) -> bool:
    """A run has one input, though the key s gives it back without its answers and parameters."""
    return one.part == other.part and (one.case == other.case or one.source == other.source == "input")
