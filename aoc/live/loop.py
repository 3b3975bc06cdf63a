"""Run, show, wait for a save or a key; and again."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from aoc import files
from aoc.errors import AocError, DebuggerQuit
from aoc.events import Concluded, Event, Events, Noted, Opened, Ran, Revised
from aoc.flow.ledger import Ledger, open_ledger
from aoc.flow.parameters import Proposal, find_parameters, take_proposal
from aoc.flow.run import DayRun, Plan, lazy_session
from aoc.flow.submit import submit
from aoc.live import key_actions
from aoc.live.key_line import KEYS, show_all_keys, show_key_line
from aoc.live.keyboard import Keyboard
from aoc.live.saves import Saves
from aoc.live.spare import Spare
from aoc.puzzle import Puzzle, clock
from aoc.report.input_look import show_look
from aoc.report.printer import Printer, show_recap
from aoc.report.terminal import complain, say, show_interruption, show_status
from aoc.results import Result, Step, revise
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Workspace

_POLL_SECONDS = 0.006
_QUICK_LOOKS = 10  # at the day's code, for each look at every file
_WRITE_SECONDS = 0.2  # how long an editor may take to fill a file that it has emptied
_SLOW_SECONDS = 0.5  # a solved part that took longer is not run on the input at every save
_HINT_SECONDS = 2  # a run that lasts this long gets a key line

Arrange = Callable[[Workspace], tuple[Plan, Settings]]  # asked before each run, as the config and `--input` may change


class _Again(Exception):
    """What is running, or on screen, is out of date."""

    def __init__(self, *, everything: bool = False, untimed: bool = False, after_star: bool = False) -> None:
        self.everything, self.untimed, self.after_star = everything, untimed, after_star


class _Done(Exception):
    pass


class _Round:
    """One run, and what is on screen from it."""

    def __init__(self, cause: _Again) -> None:
        self.cause = cause
        self.started = time.monotonic()
        self.plan = Plan()
        self.run: DayRun | None = None
        self.worker: Worker | None = None  # while it runs
        self.results: list[Result] = []
        self.proposal: Proposal | None = None
        self.send_at: float | None = None  # an answer is waiting out a cooldown
        self.has_skipped = self.was_stopped = self.has_key_line = False

    @property
    def sendable(self) -> Result | None:
        """The first answer on screen that came from the account's input, for a part that is not solved."""
        rows = (row for row in self.results if row.case and row.case.is_own_input)
        return next((row for row in rows if row.answer and row.expected is None), None)


class Loop:
    """`watch`. It sends only on a key, unless its plan says more."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle, arrange: Arrange, also: Path | None = None) -> None:
        self.workspace, self.puzzle, self._arrange = workspace, puzzle, arrange
        own = workspace.day_file, workspace.examples_file, workspace.input_file, workspace.answers_file
        self._watched = [*(file(puzzle) for file in own), workspace.root / CONFIG, *filter(None, [also])]
        self._keyboard = Keyboard()
        self._printer = Printer(has_keys=self._keyboard.is_there)
        self._spare = Spare(puzzle, self._poll, self._keyboard.lend)
        self.round = _Round(_Again())
        self._examples_only = self._debug_flipped = False

    def run(self) -> None:
        cause = _Again()
        with closing(self._spare), self._keyboard.listening(), suppress(_Done):
            while True:
                try:
                    self._run_once(cause)
                    while True:
                        self._obey(self._next_key())
                except _Again as again:
                    cause = again

    def before_run(self) -> None:
        """What `play` adds."""

    def after_run(self) -> None:
        """Likewise."""

    def end(self) -> None:
        raise _Done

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

    # A run

    def _run_once(self, cause: _Again) -> None:
        if self.round.send_at is not None:
            say("The answer that was waiting is not sent.", "yellow")
        self._let_the_save_finish()
        self.before_run()
        self.round, self._saves = _Round(cause), Saves(self._watched)
        self._keyboard.was_borrowed = False
        say(f"\n── {self.puzzle}, {time.strftime('%X')} ──", "bold")
        try:
            self.consume(self._day_run())
        except KeyboardInterrupt as interrupt:
            if not self._keyboard.is_there:
                raise
            show_interruption(interrupt)
            self.round.was_stopped = True
        show_recap(self.round.results)
        self.after_run()

    def _let_the_save_finish(self) -> None:
        deadline = time.monotonic() + _WRITE_SECONDS
        while time.monotonic() < deadline and files.stamp(self.workspace.day_file(self.puzzle))[1] == 0:
            time.sleep(_POLL_SECONDS)

    def _day_run(self) -> Events:
        self.workspace = open_workspace(self.workspace.root)
        plan, settings = self._arrange(self.workspace)
        day_files = DayFiles(self.workspace, self.puzzle)
        self.round.plan = self._as_keys_have_it(plan, day_files)
        worker = self._spare.take(self.workspace, settings._replace(borrows_keyboard=self._keyboard.is_there))
        self.round.worker = worker
        self.round.run = DayRun(day_files, worker, self.round.plan, lazy_session(self.workspace))
        try:
            yield from self.round.run.events()
        finally:
            self._stop_run()
        self._spare.prepare_like(worker)

    def _as_keys_have_it(self, plan: Plan, day_files: DayFiles) -> Plan:
        plan = plan._replace(live=True, debug=plan.debug != self._debug_flipped)
        if self.round.cause.everything:
            return plan._replace(on_input=True, on_examples=True, example=None)
        if self.round.cause.after_star:  # nobody has saved, so nothing may push the star off the screen
            is_part_2_next = day_files.answers().keys() == {1} and not self.puzzle.is_last
            plan = plan._replace(quiet=True, part=plan.part or (2 if is_part_2_next else None))
        return plan._replace(on_input=plan.on_input and not self._examples_only, skip_slower_than=_SLOW_SECONDS)

    def _stop_run(self) -> None:
        worker, self.round.worker = self.round.worker, None
        if worker:
            was_busy = worker.is_busy
            worker.close()
            self._keyboard.take_back(was_stopped=was_busy)

    def take(self, event: Event) -> None:
        match event:
            case Opened() | Noted(tone="next"):
                return  # the loop itself is the next step
            case Concluded(results):
                self._conclude([self._scheduled(result) for result in results])
                return
            case Ran(result) if self.round.worker and not self.round.worker.is_busy:
                self._keyboard.take_back(was_stopped=result.failed and not self.round.worker.is_alive())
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
        self._keyboard.forget("s")  # pressed before this answer was on screen
        self._printer.show(Concluded(results))
        others = [row for row in self.round.results if (row.case, row.part) != (first.case, first.part)]
        self.round.results = sorted([*others, *results], key=lambda row: row.part or 0)
        if any(result.outcome and result.outcome.accepted is not None for result in results):
            if self.round.run:
                self.round.run.confirm_examples()
            raise _Again(after_star=True)
        if first.failed and first.source == "example" and not self.round.proposal:
            self._propose(first)

    def _propose(self, failed: Result) -> None:
        self.round.proposal = find_parameters(self.ledger(), failed, self._poll)
        if self.round.proposal:
            step = Step(f"Take it with {self.puzzle.command('example')}.", "Press p to take it.")
            self._printer.show(Noted(f"{self.round.proposal.words}.", "proposal", step))

    def _poll(self) -> None:
        """Called again and again while a part runs."""
        self._look_for_saves()
        if key := self._pressed():
            self._obey(key)
        if not (worker := self.round.worker):
            return
        if self.round.cause.untimed:
            worker.lift_timeout()
        elapsed = time.monotonic() - self.round.started
        if elapsed > _SLOW_SECONDS and worker.is_alive():
            self._spare.prepare_like(worker)  # a slow run is likely to end in a save
        if elapsed > _HINT_SECONDS and not self.round.has_key_line and self._keyboard.is_free():
            self.round.has_key_line = True
            show_key_line("Running.", "tx", "Ctrl-C stop", self._renamed_keys())

    def _look_for_saves(self) -> None:
        if self._saves.any(self.round.run.sources if self.round.run else {}):
            raise _Again

    # Keys

    def _next_key(self) -> str:
        self._look_for_saves()  # after `e`, the run comes first
        if self._keyboard.is_there:
            show_key_line("Watching.", self._useful_keys(), "q quit", self._renamed_keys())
        else:
            say(f"Watching; {self.puzzle.command('submit')} sends an answer.", "dim")
        with show_status() as status:
            while True:
                for _ in range(_QUICK_LOOKS):
                    if key := self._pressed(_POLL_SECONDS):
                        return key
                    if self._saves.is_code_saved():
                        raise _Again
                self._look_for_saves()
                if self.round.send_at is not None:
                    status(f"sending in {clock(self.round.send_at - time.time())}")

    def _pressed(self, wait: float = 0) -> str | None:
        if self.round.send_at is not None and time.time() >= self.round.send_at:
            return "s"
        key = self._keyboard.key(wait)
        return key if key in KEYS else None

    def _useful_keys(self) -> Iterator[str]:
        results, sendable = self.round.results, self.round.sendable
        on_input = [row for row in results if row.source == "input"]
        useful = {
            "s": sendable and not sendable.failed and not self.round.plan.offline,
            "p": self.round.proposal,
            "t": any(row.status == "timeout" for row in results),
            "x": self._examples_only,
            "a": self.round.has_skipped or self.round.was_stopped,
            "v": self._calls_show(),
            "d": self.round.plan.debug or any(row.failed for row in on_input),
        }
        yield from (key for key in useful if useful[key])
        yield from "er"

    def _calls_show(self) -> bool:
        """Going by the text of the code that the last run read."""
        sources = self.round.run.sources if self.round.run else {}
        code = [path for path in sources if path.suffix == ".py" and path.is_file()]
        return any(b".show(" in files.read_bytes(path) for path in code)

    def _renamed_keys(self) -> dict[str, str]:
        renamed = {"x": "input too"} if self._examples_only else {}
        return renamed | ({"d": "debug off"} if self.round.plan.debug else {})

    def _obey(self, key: str) -> None:
        """A key stops a running part only if it has to."""
        match key:
            case "s":
                self._look_for_saves()
                self.round.send_at = None
                self.consume(self._send())
            case "p":
                self.consume(self._take_proposal())
            case "e":
                self._aside(lambda: key_actions.choose_example(self.ledger(), offline=self.round.plan.offline))
            case "v":
                self._aside(self._view)
            case "r":
                self.read()
            case "i":
                self.consume(self.look_at_input())
            case "d":
                self._debug_flipped = not self._debug_flipped
                say(f"`self.debug` is {'off' if self.round.plan.debug else 'on'} for the input.")
                raise _Again
            case "t":
                self._lift_timeout()
            case "x":
                self._examples_only = not self._examples_only
                say("Now examples only." if self._examples_only else "No longer examples only.")
                raise _Again
            case "a":
                raise _Again(everything=True)
            case "?":
                show_all_keys()
            case "q":
                self.end()

    def read(self) -> None:
        self.consume(key_actions.read(self.ledger(), offline=self.round.plan.offline))

    def look_at_input(self) -> Events:
        day_files = DayFiles(self.workspace, self.puzzle)
        case = self.round.plan.given or day_files.input()
        if case is None:
            yield Noted("There is no input yet.", "warning")
        else:
            show_look(case.text, next((example.text for example in day_files.examples()), None))

    def _aside(self, action: Callable[[], Events]) -> None:
        """Something that needs the terminal. A part that is running gives way, and starts again afterwards."""
        was_running = self.round.worker is not None
        self._stop_run()
        with self._keyboard.whole_lines():
            self.consume(action())
        if was_running:
            raise _Again

    def _view(self) -> Events:
        from aoc.flow.filming import HOW_TO_SHOW, Films
        from aoc.live.viewing import view_films

        plan, settings = self._arrange(self.workspace)
        settings = settings._replace(progress_display=None, interactive=False, pdb=False)
        failed = next((row.case for row in reversed(self.round.results) if row.failed), None)
        with closing(Worker(self.workspace, self.puzzle, settings)) as worker:
            films = Films(DayFiles(self.workspace, self.puzzle), worker, plan, failed)
            if not (self._calls_show() and view_films(films)):
                yield Noted(HOW_TO_SHOW, "warning")

    def _take_proposal(self) -> Events:
        if self.round.proposal:
            yield from take_proposal(self.ledger(), self.round.proposal)
        else:
            yield Noted("No parameter has been found for an example. Give one with the key e.", "warning")

    def _lift_timeout(self) -> None:
        if self.round.worker:
            self.round.worker.lift_timeout()
            say("The timeout is lifted for this part. Ctrl-C stops it.", "yellow", 2)
        elif any(row.status == "timeout" for row in self.round.results):
            raise _Again(everything=True, untimed=True)
        else:
            say("No part is running, and none has timed out.", "yellow", 2)

    def _send(self) -> Events:
        row = self.round.sendable
        if self.round.plan.offline:
            yield Noted("Nothing is sent with `--offline`.", "warning")
        elif row is None or row.part is None:
            yield Noted("Nothing to send: no answer to an open part, from your input, is on screen.", "warning")
        else:
            yield from submit(self.ledger(), [row.part], None, None, shown=row.answer)
