"""The loop runs the day, waits for a save or a key, and acts on the key. Each of those steps returns the next."""

import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from aoc import files
from aoc.cli import options
from aoc.cli.printer import Printer
from aoc.cli.terminal import say, show_interruption, show_status
from aoc.events import Concluded, Event, Events, NextStep, Noted, Opened, Ran, Revised
from aoc.features.examples.advice import advised
from aoc.features.examples.parameters import find_parameters
from aoc.features.play.game import Game, reporting_errors
from aoc.features.play.keyboard import Keyboard
from aoc.features.play.keys import most_useful, show_key_line
from aoc.features.play.recap import show_recap
from aoc.features.play.round import SLOW_SECONDS, Controls, LoopRun, Round
from aoc.features.play.saves import Saves, Waker
from aoc.features.play.screen import Acts, Again, Cancelled, Then
from aoc.features.play.spare import Spare
from aoc.hooks import hooks
from aoc.puzzle import clock
from aoc.results import Outcome, Result, Step, revise
from aoc.run.day_run import Plan, lazy_session
from aoc.runner import plugins
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Workspace

_QUICK_SECONDS = 0.05  # a run looks for no save or key before this, as most have ended by then
_HINT_SECONDS = 2  # a run that lasts this long gets a key line
_WRITE_SECONDS = 0.2  # how long an editor may take to fill a file that it has emptied


class Press(NamedTuple):
    """The loop's next step is to act on a key."""

    letter: str
    then: Again | Then = Then.WAIT  # unless the key has a wish of its own


Next = Again | Press | Then


class Loop:
    """With no `game` this is `watch`. `plan_for` is asked before each run, as the config and `--input` may change."""

    def __init__(
        self,
        day_files: DayFiles,
        args: Namespace,
        plan_for: Callable[[Workspace], Plan],
        game: Game | None = None,
        also_watched: Sequence[Path] = (),
    ) -> None:
        workspace, self._puzzle = day_files.workspace, day_files.puzzle
        self._args, self._plan_for, self._game = args, plan_for, game
        own = workspace.day_file, workspace.examples_file, workspace.input_file, workspace.answers_file
        self._watched = [*(file(self._puzzle) for file in own), workspace.root / CONFIG, *also_watched]
        self._keyboard = Keyboard()
        self._controls = Controls(self._keyboard, game)
        self._printer = Printer(has_keys=self._keyboard.is_there)
        self._spare = Spare(self._puzzle, self._poll_run)
        self._waker = Waker()
        self._begin_round(day_files, Again())

    def run(self) -> None:
        for fault in plugins.load(self._round.files.workspace.root):
            self._show(Noted(str(fault), "warning"))
        step: Next = Again()
        with closing(self._spare), self._keyboard.listening():
            while step is not Then.QUIT:
                match step:
                    case Again():
                        step = self._run_day(step)
                    case Press(letter, then):
                        step = self._press(letter) or then
                    case Then.WAIT:
                        step = self._wait()

    def _run_day(self, cause: Again) -> Next:
        last = self._round
        if last.send_at:
            say("The answer that was waiting is not sent.", "yellow")
        deadline = time.monotonic() + _WRITE_SECONDS
        while time.monotonic() < deadline and files.stamp(last.files.workspace.day_file(self._puzzle))[1] == 0:
            time.sleep(0.001)
        if self._game and (step := self._consume(self._game.before_run(last.ledger(), last.results))):
            return step
        screen = self._begin_round(last.files, cause)
        say(f"\n── {self._puzzle}, {time.strftime('%X')} ──", "bold")
        try:
            if step := self._consume(self._day_events()):
                return step
        except Cancelled:
            screen.was_stopped = True
            return self._after_cancel
        except KeyboardInterrupt as interrupt:
            if not self._keyboard.is_there:
                raise
            show_interruption(interrupt)
            screen.was_stopped = True
            if screen.run and screen.run.stopped:
                with suppress(Cancelled, KeyboardInterrupt), reporting_errors():
                    stopped = advised(*screen.run.stopped)
                    if stopped.notes:
                        self._show(Noted(stopped.notes, "below", stopped.step))
                    self._propose(stopped, self._poll_search)
        show_recap(screen.results)
        if self._game and not screen.was_stopped:
            return self._game.after_run(screen.results, has_skipped=screen.has_skipped)
        return Then.WAIT

    def _press(self, letter: str) -> Again | Then | None:
        with reporting_errors():
            return self._consume(hooks().keys[letter].act(self._round))
        return None

    def _wait(self) -> Next:
        screen = self._round
        for hook in hooks().when_idle:
            if not screen.is_outdated():
                self._consume(hook(screen))
        if screen.is_outdated():  # as after the key e, when the run comes before the line of keys
            return Again()
        if self._game and not screen.was_stopped:
            self._game.ask_for_code(screen.results)
        for part in self._puzzle.parts:  # the first reading of a new note writes to the cache, so no save should do it
            screen.files.held.load(part)
        self._waker.watch([*self._watched, *screen.sources])
        if self._keyboard.is_there:
            show_key_line(screen, "Watching.", most_useful(screen), "q quit")
        else:
            say(f"Watching; {self._puzzle.command('submit')} sends an answer.", "dim")
        with show_status() as status:
            while not screen.is_outdated():
                if screen.send_at:
                    status(f"sending in {clock(screen.send_at - time.time())}")
                if letter := self._pressed():
                    return Press(letter)
                self._waker.sleep(has_keys=self._keyboard.is_there)
        return Again()

    def _begin_round(self, day_files: DayFiles, cause: Again) -> Round:
        screen = self._round = Round(day_files, self._args, self._poll_search)
        screen.controls = self._controls
        screen.saves = Saves(self._watched, lambda: day_files.workspace.day_files(day_files.puzzle))
        self._cause, self._started, self._keyboard.was_borrowed = cause, time.monotonic(), False
        self._after_cancel: Next = Again()
        return screen

    def _day_events(self) -> Events:
        screen = self._round
        workspace = open_workspace(screen.files.workspace.root)
        screen.files = DayFiles(workspace, self._puzzle)
        screen.plan = self._adjusted(self._plan_for(workspace))
        settings = options.interactive(self._args, workspace.config)._replace(timeout=self._args.timeout)
        worker = screen.worker = self._spare.take(workspace, settings)
        worker.keyboard = self._keyboard
        worker.is_quiet = self._cause.after_star  # nobody has saved, so nothing may push the star off the screen
        screen.run = LoopRun(screen.files, worker, screen.plan, lazy_session(workspace))
        screen.run.runs_everything = self._cause.everything
        try:
            yield from screen.run.events()
        finally:
            screen.worker = None
            worker.close()
            self._keyboard.take_back(was_stopped=worker.is_busy)
        self._spare.prepare_like(worker)

    def _adjusted(self, plan: Plan) -> Plan:
        """Return the plan as the keys, or a star, have changed it."""
        plan = plan._replace(debug=plan.debug != self._controls.debug_flipped)
        if self._cause.everything:
            return plan._replace(on_input=True, on_examples=True, example=None)
        if self._cause.after_star and self._round.files.answers().keys() == {1} and not self._puzzle.is_last:
            plan = plan._replace(part=plan.part or 2)
        return plan._replace(on_input=plan.on_input and not self._controls.examples_only)

    def _poll_run(self) -> None:
        """The worker calls this again and again. To end the run, it notes what comes next and raises."""
        screen, elapsed = self._round, time.monotonic() - self._started
        if elapsed < _QUICK_SECONDS:
            return
        if screen.is_outdated():
            raise Cancelled
        if letter := self._pressed():
            step = Press(letter, self._cause) if hooks().keys[letter].stops_run else self._press(letter)
            if step:
                self._after_cancel = step
                raise Cancelled
        if elapsed > _HINT_SECONDS and not screen.has_key_line and self._keyboard.is_free():
            screen.has_key_line = True
            show_key_line(screen, "Running.", "x", "Ctrl-C stop")
        if elapsed > SLOW_SECONDS and screen.worker and screen.worker.is_alive():
            self._spare.prepare_like(screen.worker)  # a slow run is likely to end in a save

    def _poll_search(self) -> None:
        if self._round.is_outdated():
            raise Cancelled
        if letter := self._pressed():
            self._keyboard.kept = letter
            raise Cancelled

    def _pressed(self) -> str | None:
        if self._round.send_at and time.time() >= self._round.send_at:
            return "s"
        letter = self._keyboard.key()
        return letter if letter in hooks().keys else None

    def _consume(self, acts: Acts) -> Again | Then | None:
        """Show all the events, and return the step that they call for. After a star come the plugins, so we go on."""
        step = None
        with reporting_errors(), closing(acts):
            for event in acts:
                step = event if isinstance(event, Again | Then) else self._show(event) or step
        return step

    def _show(self, event: Event) -> Again | None:
        screen = self._round
        match event:
            case Opened() | NextStep():  # the loop itself is the next step
                return None
            case Concluded(results):
                return self._conclude(results)
            case Ran(result) if self._game and self._game.hides(result):
                return None
            case Ran(result) if screen.worker and not screen.worker.is_busy:
                self._keyboard.take_back(was_stopped=result.failed and not screen.worker.is_alive())
            case Revised(result):
                screen.results = revise(screen.results, result)
        self._printer.show(event)
        return None

    def _with_step(self, result: Result) -> Result:
        """Return the result with the next step that holds in the loop, if its answer is held."""
        match outcome := result.outcome:
            case Outcome("too_soon", wait=wait):
                self._round.send_at = time.time() + wait + 1
                step = Step(f"It goes in {clock(wait + 1)}, unless you save.")
                outcome = outcome._replace(reason="a cooldown is running", step=step)
            case Outcome("in_doubt") if self._keyboard.is_there and not self._round.offers("s"):
                outcome = outcome._replace(step=None)
        return result._replace(outcome=outcome)

    def _conclude(self, results: Sequence[Result]) -> Again | None:
        screen, first = self._round, results[0]
        self._keyboard.forget("s")  # pressed before this answer was on screen
        others = [row for row in screen.results if not _is_same_row(row, first)]
        screen.results = sorted([*others, *results], key=lambda row: row.part or 0)
        self._printer.show(Concluded(list(map(self._with_step, results))))
        if screen.run and any(result.outcome and result.outcome.accepted is not None for result in results):
            screen.run.has_star = True
            self._after_cancel = Again(after_star=True)  # the new answers file will look like a save
            return self._after_cancel
        if first.failed and not screen.proposal:
            self._propose(first, self._poll_run)
        return None

    def _propose(self, failed: Result, poll: Callable[[], None]) -> None:
        """Look for the parameters with which a failed example would pass."""
        proposal = self._round.proposal = find_parameters(self._round.ledger(), failed, poll)
        if proposal:
            step = Step(f"Take it with {self._puzzle.command('example')}.", "Press p to take it.")
            self._show(Noted(proposal.words, "good", step))


def _is_same_row(one: Result, other: Result) -> bool:
    """A run has one input, though the key s gives it back without its answers and parameters."""
    return one.part == other.part and (one.case == other.case or one.source == other.source == "input")
