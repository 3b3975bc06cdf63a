"""Run, show, wait for a save or a key; and again."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from aoc import files
from aoc.errors import AocError, DebuggerQuit
from aoc.events import Concluded, Event, Events, Noted, Opened, Revised
from aoc.flow.ledger import Ledger, open_ledger
from aoc.flow.run import DayRun, Plan, lazy_session
from aoc.flow.submit import submit
from aoc.live import key_actions
from aoc.live.keyboard import Keyboard
from aoc.live.saves import Saves
from aoc.live.spare import Spare
from aoc.puzzle import Puzzle, clock
from aoc.report.printer import Printer, show_recap
from aoc.report.terminal import complain, say, show_status
from aoc.results import Result, Step, revise
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import CONFIG, Workspace

_POLL_SECONDS = 0.004
_WRITE_SECONDS = 0.2  # how long an editor may take to fill a file that it has emptied
_SLOW_SECONDS = 0.5  # a solved part that took longer is not run on the input at every save
_KEYS = "s send  r read  e example  x examples only  a run all  q quit"

Arrange = Callable[[Workspace], tuple[Plan, Settings]]  # asked before each run, as the config and `--input` may change


class _Again(Exception):
    """What is running, or on screen, is out of date."""


class _Done(Exception):
    pass


class Loop:
    """`watch`. It sends only on a key, unless its plan says more."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle, arrange: Arrange, also: Path | None = None) -> None:
        self.workspace, self.puzzle, self._arrange = workspace, puzzle, arrange
        own = workspace.day_file, workspace.examples_file, workspace.input_file, workspace.answers_file
        self._watched = [workspace.root / CONFIG, *(file(puzzle) for file in own), *filter(None, [also])]
        self._keyboard = Keyboard()
        self._printer = Printer(has_keys=self._keyboard.is_there)
        self._spare = Spare(puzzle, self._poll)
        self._worker: Worker | None = None
        self._run: DayRun | None = None
        self._results: list[Result] = []
        self._send_at: float | None = None  # an answer is waiting out a cooldown
        self._examples_only = self._everything = self._offline = False

    def run(self) -> None:
        with closing(self._spare), suppress(_Done):
            while True:
                with suppress(_Again):
                    self._run_once()
                    while True:
                        self._obey(self._next_key())

    def before_run(self) -> None:
        """What `play` adds."""

    def end(self) -> None:
        raise _Done

    def ledger(self) -> Ledger:
        """A new one each time, so that one failure of the site does not last the evening."""
        return open_ledger(self.workspace, self.puzzle)

    def consume(self, events: Events) -> None:
        try:
            with closing(events):
                for event in events:
                    self._take(event)
        except DebuggerQuit:
            pass
        except (AocError, OSError) as error:
            complain(str(error))

    def _run_once(self) -> None:
        if self._send_at is not None:
            say("The answer that was waiting is not sent.", "yellow")
        self._results, self._send_at, self._worker, self._run = [], None, None, None
        self._let_the_save_finish()
        self.before_run()
        self._saves = Saves(self._watched)
        say(f"\n── {self.puzzle}, {time.strftime('%X')} ──", "bold")
        try:
            self.consume(self._day_run())
        finally:
            self._keyboard.put_back()
        show_recap(self._results)

    def _let_the_save_finish(self) -> None:
        deadline = time.monotonic() + _WRITE_SECONDS
        while time.monotonic() < deadline and files.stamp(self.workspace.day_file(self.puzzle))[1] == 0:
            time.sleep(_POLL_SECONDS)

    def _day_run(self) -> Events:
        self.workspace = open_workspace(self.workspace.root)
        plan, settings = self._arrange(self.workspace)
        self._offline = plan.offline
        if self._everything:
            plan, self._everything = plan._replace(on_input=True, on_examples=True, example=None), False
        else:
            plan = plan._replace(on_input=plan.on_input and not self._examples_only, skip_solved_over=_SLOW_SECONDS)
        self._started = time.monotonic()
        with closing(worker := self._spare.take(self.workspace, settings)):
            self._worker = worker
            day_files, session = DayFiles(self.workspace, self.puzzle), lazy_session(self.workspace)
            self._run = DayRun(day_files, worker, plan._replace(live=True), session)
            yield from self._run.events()
        self._spare.prepare_like(worker)

    def _take(self, event: Event) -> None:
        if isinstance(event, Opened) or (isinstance(event, Noted) and event.tone == "next"):
            return  # the loop itself is the next step
        if isinstance(event, Concluded):
            self._conclude([self._scheduled(result) for result in event.results])
            return
        if isinstance(event, Revised):
            self._results = revise(self._results, event.result)
        self._printer.show(event)

    def _scheduled(self, result: Result) -> Result:
        """An answer that only a cooldown holds goes when that ends."""
        if not result.outcome or result.outcome.kind != "too_soon":
            return result
        wait = result.outcome.wait + 1
        self._send_at = time.time() + wait
        step = Step(f"It goes in {clock(wait)}, unless you save.")
        return result._replace(outcome=result.outcome._replace(reason="a cooldown is running", step=step))

    def _conclude(self, results: list[Result]) -> None:
        self._printer.show(Concluded(results))
        others = [row for row in self._results if (row.case, row.part) != (results[0].case, results[0].part)]
        self._results = sorted([*others, *results], key=lambda row: row.part or 0)
        if any(result.outcome and result.outcome.accepted is not None for result in results):
            raise _Again

    def _poll(self) -> None:
        if self._saves.any(self._run.sources if self._run else {}):
            raise _Again
        if self._worker and self._worker.is_alive() and time.monotonic() - self._started > _SLOW_SECONDS:
            self._spare.prepare_like(self._worker)  # a slow run is likely to end in a save

    def _next_key(self) -> str:
        self._poll()  # after `e`, the run comes first
        with self._keyboard.listening():
            submit = self.puzzle.command("submit")
            keys = _KEYS.replace("examples only", "input too") if self._examples_only else _KEYS
            say(f"Watching.  {keys}" if self._keyboard.is_there else f"Watching; {submit} sends an answer.", "dim")
            with show_status() as status:
                while not (key := self._keyboard.key()) or key not in "srexaq":
                    self._poll()
                    if self._send_at is not None:
                        if time.time() >= self._send_at:
                            return "s"
                        status(f"sending in {clock(self._send_at - time.time())}")
                    time.sleep(_POLL_SECONDS)
        return key

    def _obey(self, key: str) -> None:
        match key:
            case "s":
                self._poll()
                self._send_at = None
                self.consume(self._send())
            case "r":
                self.consume(key_actions.read(self.ledger(), offline=self._offline))
            case "e":
                self.consume(key_actions.choose_example(self.ledger(), offline=self._offline))
            case "x" | "a":
                self._examples_only, self._everything = key == "x" and not self._examples_only, key == "a"
                raise _Again
            case "q":
                self.end()

    def _send(self) -> Events:
        """Only an answer that is on screen, and came from the account's input."""
        ledger = self.ledger()
        solved, rows = ledger.files.answers(), (row for row in self._results if row.case and row.case.is_own_input)
        row = next((row for row in rows if row.answer and row.part not in solved), None)
        if self._offline:
            yield Noted("Nothing is sent with `--offline`.", "warning")
        elif row is None or row.part is None:
            yield Noted("Nothing to send: the last run gave no answer to an open part on your input.", "warning")
        else:
            yield from submit(ledger, [row.part], None, None, shown=row.answer)
