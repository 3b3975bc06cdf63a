"""Run, wait for a save or a key, and do what the key says; and again."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from aoc import files
from aoc.events import Events, Noted
from aoc.flow.parameters import take_proposal
from aoc.flow.submit import submit
from aoc.flow.traps import find_traps
from aoc.flow.why import explain, save_cut
from aoc.live import key_actions
from aoc.live.key_line import KEYS, show_all_keys, show_key_line
from aoc.live.runs import Again, Arrange, Runs
from aoc.puzzle import Puzzle, clock
from aoc.registry import DEFAULT
from aoc.report.input_look import show_look
from aoc.report.terminal import say, show_status
from aoc.report.why import show_explanation, show_findings
from aoc.results import Result, Step
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

_POLL_SECONDS = 0.006
_QUICK_LOOKS = 10  # at the day's code, for each look at every file
_TRAP_SECONDS, _WHY_SECONDS = 5, 10
_HINT_SECONDS = 2  # a run that lasts this long gets a key line
_STOPPING_KEYS = "evw"  # they need the terminal or the processor


class _Done(Exception):
    pass


class _GiveWay(Exception):
    """A key has been pressed for which a run, or a search, must stop. It is put back, to be read next."""


class Loop(Runs):
    """`watch`. It sends only on a key, unless its plan says more."""

    def __init__(
        self,
        workspace: Workspace,
        puzzle: Puzzle,
        arrange: Arrange,
        also: Path | None = None,
        against: Path | None = None,
    ) -> None:
        """`against` is a second solution, for the key w."""
        super().__init__(workspace, puzzle, arrange, also)
        self._against = against

    def run(self) -> None:
        cause = Again()
        with closing(self.spare), self.keyboard.listening(), suppress(_Done):
            while True:
                try:
                    self._one_round(cause)
                except Again as again:
                    cause = again

    def end(self) -> None:
        raise _Done

    def _one_round(self, cause: Again) -> None:
        try:
            self.run_once(cause)
        except _GiveWay:
            self.round.was_stopped = True
            key = self.keyboard.key()
            self._obey(key)
            if key != "w":  # what it has found must stay on screen
                raise cause from None
        while True:
            self._obey(self._next_key())

    def during_run(self) -> None:
        key = self._pressed()
        if key and key in _STOPPING_KEYS:
            self.keyboard.put_back(key)
            raise _GiveWay
        self._obey(key)
        if self.round.elapsed > _HINT_SECONDS and not self.round.has_key_line and self.keyboard.is_free():
            self.round.has_key_line = True
            show_key_line("Running.", "tx", "Ctrl-C stop", self._renamed_keys())

    def _next_key(self) -> str:
        self.look_for_saves()  # after `e`, the run comes first
        if self.round.rejected:
            self.consume(self._look_for_traps(self.round.rejected))
        if self.keyboard.is_there:
            show_key_line("Watching.", self._useful_keys(), "q quit", self._renamed_keys())
        else:
            say(f"Watching; {self.puzzle.command('submit')} sends an answer.", "dim")
        with show_status() as status:
            while True:
                for _ in range(_QUICK_LOOKS):
                    if key := self._pressed(_POLL_SECONDS):
                        return key
                    if self.saves.is_code_saved():
                        raise Again
                self.look_for_saves()
                if self.round.send_at is not None:
                    status(f"sending in {clock(self.round.send_at - time.time())}")

    def _pressed(self, wait: float = 0) -> str | None:
        if self.round.send_at is not None and time.time() >= self.round.send_at:
            return "s"
        key = self.keyboard.key(wait)
        return key if key in KEYS else None

    def _useful_keys(self) -> Iterator[str]:
        results, sendable = self.round.results, self.round.sendable
        on_input = [row for row in results if row.source == "input"]
        useful = {
            "s": sendable and not sendable.failed and not self.round.plan.offline,
            "p": self.round.proposal,
            "k": self.round.explanation and self.round.explanation.cut,
            "w": any(row.status == "wrong" or row.dispute for row in on_input),
            "t": any(row.status == "timeout" for row in results),
            "x": self.examples_only,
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
        renamed = {"x": "input too"} if self.examples_only else {}
        return renamed | ({"d": "debug off"} if self.round.plan.debug else {})

    def _obey(self, key: str | None) -> None:
        match key:
            case "s":
                self.look_for_saves()
                self.round.send_at = None
                self.consume(self._send())
            case "p":
                self.consume(self._take_proposal())
            case "e":
                self.consume(self._choose_example())
            case "w":
                self.consume(self._why())
            case "k":
                self.consume(self._keep_cut())
            case "v":
                self.consume(self._view())
            case "r":
                self.read()
            case "i":
                self.consume(self.look_at_input())
            case "d":
                self.debug_flipped = not self.debug_flipped
                say(f"`self.debug` is {'off' if self.round.plan.debug else 'on'} for the input.")
                raise Again
            case "t":
                self._lift_timeout()
            case "x":
                self.examples_only = not self.examples_only
                say("Now examples only." if self.examples_only else "No longer examples only.")
                raise Again
            case "a":
                raise Again(everything=True)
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

    def _choose_example(self) -> Events:
        with self.keyboard.whole_lines():
            yield from key_actions.choose_example(self.ledger(), offline=self.round.plan.offline)

    def _look_for_traps(self, rejected: Result) -> Events:
        """In the cooldown, unasked. So it speaks only if it finds one."""
        self.round.rejected = None
        assert rejected.part and rejected.case
        day_files, variant = DayFiles(self.workspace, self.puzzle), rejected.variant or DEFAULT
        with suppress(_GiveWay):
            with show_status() as status:
                status("looking for known traps")
                found = find_traps(day_files, rejected.part, rejected.case, _TRAP_SECONDS, self._cancel, variant)
            if found.findings:
                show_findings(found.findings)
            else:
                command = self.puzzle.command("why")
                yield Noted("", "plain", Step(f"{command} looks for the reason.", "Press w to look for the reason."))

    def _why(self) -> Events:
        if self.round.plan.given or self.round.plan.params:
            yield Noted("The key w is for your own input as it is: leave out `--input` and `--param`.", "warning")
            return
        day_files = DayFiles(self.workspace, self.puzzle)
        try:
            with show_status() as status:
                found = explain(day_files, self.round.plan.part, self._against, _WHY_SECONDS, status, self._cancel)
        except _GiveWay:
            yield Noted("The search is cancelled.", "aside")
        else:
            self.round.explanation = found
            show_explanation(found, has_keys=True)

    def _cancel(self) -> None:
        """Called again and again during a search, which a save or a key ends."""
        self.look_for_saves()
        if key := self._pressed():
            self.keyboard.put_back(key)
            raise _GiveWay

    def _keep_cut(self) -> Events:
        if self.round.explanation:
            yield from save_cut(DayFiles(self.workspace, self.puzzle), self.round.explanation)
        else:
            yield Noted("There is nothing to keep. The key w looks for a small input that shows the fault.", "warning")

    def _view(self) -> Events:
        from aoc.flow.filming import HOW_TO_SHOW, Films
        from aoc.live.viewing import view_films

        plan, settings = self.arrange(self.workspace)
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
            raise Again(everything=True, untimed=True)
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
