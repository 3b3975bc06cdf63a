"""One round of the loop: a run, and what the loop and its own keys know of it."""

from contextlib import ExitStack
from dataclasses import dataclass

from aoc.day.registry import ALL
from aoc.events import Events, Noted
from aoc.features.examples.parameters import Proposal
from aoc.features.play.game import Game
from aoc.features.play.keyboard import Keyboard
from aoc.features.play.saves import Saves
from aoc.features.play.screen import Screen
from aoc.features.play.spare import LoopWorker
from aoc.results import Result, Step
from aoc.run.day import Day, VariantJobs
from aoc.run.day_run import DayRun
from aoc.submit.ledger import Ledger, open_ledger

SLOW_SECONDS = 0.5  # a solved part that took longer is not run on the input at every save


class LoopRun(DayRun):
    """A run that a save has started. It leaves out what would keep the user waiting, and ends at a star."""

    is_unasked = True
    runs_everything = has_skipped = has_star = False
    stopped: tuple[Result, Day] | None = None  # the example that Ctrl-C has stopped

    def _on_example(self, day: Day, jobs: VariantJobs) -> Events:
        try:
            yield from super()._on_example(day, jobs)
        except KeyboardInterrupt:
            case, part, variant = jobs[0][:3]
            # The user's patience is the time limit. This result is not recorded, as it says nothing of the code.
            self.stopped = Result(self._puzzle, "timeout", part, variant, case, expected=case.expected.get(part)), day
            raise

    def _on_input(self, day: Day, parts: list[int]) -> Events:
        with ExitStack() as self._at_the_end:
            yield from super()._on_input(day, parts)
        others = {name for part in parts for name in day.outline.parts[part]} - {self.plan.variant}
        if others and self.plan.variant != ALL:
            compare = self._puzzle.command("run", "--variant all")
            yield Noted(f"Other variants: {', '.join(sorted(others))}. Compare them with {compare}.", "aside")

    def _hold(self, results: list[Result]) -> None:
        if results[0].expected is None:
            super()._hold(results)
        else:  # a solved part is held only for its time, and the next part need not wait for that
            self._at_the_end.callback(super()._hold, results)

    def _unsolved_part(self, day: Day, jobs: VariantJobs) -> Events:
        if not self.has_star:  # part 2 must wait for its text and its example
            yield from super()._unsolved_part(day, jobs)

    def _why_not_run(self, part: int) -> Noted | None:
        note = super()._why_not_run(part)
        if note or self.runs_everything or self.plan.given or self.plan.params or self.plan.part:
            return note
        held = self.files.held.load(part)
        if held and (held.seconds or 0) > SLOW_SECONDS and part in self.files.answers():
            self.has_skipped = True
            step = Step(f"{self._puzzle.command('run')} runs it.", "It runs only on the key a.")
            return Noted(f"Part {part} is solved and slow, so it is not run on the input.", "aside", step)
        return None


@dataclass
class Controls:
    """What the loop's own keys use, and what lasts from one round to the next."""

    keyboard: Keyboard
    game: Game | None
    examples_only: bool = False
    debug_flipped: bool = False


class Round(Screen):
    """The screen, with what only the loop and its own keys use."""

    controls: Controls
    saves: Saves
    run: LoopRun | None = None
    worker: LoopWorker | None = None  # while it runs
    proposal: Proposal | None = None
    send_at: float | None = None  # an answer is waiting out a cooldown
    was_stopped = has_key_line = False

    def ledger(self) -> Ledger:
        """Return a new one each time, so that one failure of the site does not last the evening."""
        return open_ledger(self.files.workspace, self.puzzle)

    def is_outdated(self) -> bool:
        return self.saves.any(self.sources)

    @property
    def has_skipped(self) -> bool:
        return bool(self.run and self.run.has_skipped)

    @property
    def sendable(self) -> Result | None:
        """The first answer on screen that came from the account's input, for a part that is not solved."""
        refuted = {row.part for row in self.results if row.refutes and row.variant == self.plan.variant}
        for row in self.results:
            is_open = row.case and row.case.is_own_input and row.part not in (*refuted, *row.case.accepted_parts)
            if row.answer and is_open and not row.expected:
                return row
        return None

    def offers(self, letter: str) -> object:
        """Whether one of the loop's own keys belongs on the line of keys."""
        answer = self.sendable
        # Code that passes none of its part's examples most likely has a bug.
        failures = {row.failed for row in self.results if answer and row.part == answer.part and row.expected}
        return {
            "s": answer and not answer.failed and failures != {True} and not self.plan.offline,
            "p": self.proposal,
            "x": self.controls.examples_only,
            "a": self.has_skipped or self.was_stopped,
            "d": self.plan.debug or any(row.failed and row.source == "input" for row in self.results),
            "e": True,
            "r": True,
        }.get(letter)
