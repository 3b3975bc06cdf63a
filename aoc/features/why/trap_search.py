"""The search for known traps: a trial that records nothing, prints nothing and gives out no answer."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import NamedTuple

from aoc import files
from aoc.day.registry import DEFAULT
from aoc.errors import DayError
from aoc.features.examples.budget import Budget, OutOfTime
from aoc.features.why.cutting import smaller
from aoc.features.why.traps.sizes import outgrown_sizes
from aoc.features.why.traps.table import TRAPS
from aoc.features.why.traps.watching import Lookout, Noticed, Suspect, Watch
from aoc.results import Case
from aoc.run.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.signals import monotonic
from aoc.workspace.day_files import DayFiles

_INPUT_SHARE = 0.7  # of the time left, for the first run of the input
_LEAST_SECONDS = 0.5  # for one run, which may have to start a process


class Finding(NamedTuple):
    file: str
    line: int
    what: str  # one sentence, with the values
    input: str  # cut down, and it still happens on this
    code: str  # the line's text


class TrapSearch(NamedTuple):
    findings: list[Finding]  # the likeliest, if there is any
    gap: str | None  # why the search was incomplete or impossible


def find_traps(
    day_files: DayFiles,
    part: int,
    case: Case,
    seconds: float,
    poll: Callable[[], None] = lambda: None,
    variant: str = DEFAULT,
) -> TrapSearch:
    """Return what is found within `seconds`, or by Ctrl-C. `poll` may raise to cancel."""
    search = _Search(day_files, part, case, Budget(seconds, poll), variant)
    with closing(search.worker):
        try:
            search.run()
        except OutOfTime:
            search.gap = f"The search for traps did not finish in {seconds:.2g} s."
        except KeyboardInterrupt:
            search.gap = "The search for traps was interrupted."
        except DayError:
            search.gap = "The day could not be loaded, so no traps were looked for."
    return TrapSearch(search.found, search.gap)


class _Run(NamedTuple):
    status: str
    answer: str | None
    noticed: dict[Suspect, Noticed]


class _Search:
    def __init__(self, day_files: DayFiles, part: int, case: Case, budget: Budget, variant: str) -> None:
        self._files, self._part, self._variant, self._budget = day_files, part, variant, budget
        self._case = case._replace(expected={})
        settings = Settings(silent=True, memory=day_files.workspace.config.memory)
        self.worker = Worker(day_files.workspace, day_files.puzzle, settings, budget.keep)
        self.found: list[Finding] = []
        self.gap: str | None = None

    def run(self) -> None:
        self._day = Day(self.worker, None)
        examples = [each for each in self._files.examples(self._day.outline.parameters) if self._part in each.expected]
        runs = [self._try(example, Watch()) for example in examples]
        self._examples = [example for example, run in zip(examples, runs, strict=True) if run.status == "correct"]
        if not self._examples:
            self.gap = f"No example passes for part {self._part}, so there is nothing to compare the input with."
            return
        started = monotonic()
        plain = self._on(self._case.text, None, self._budget.left * _INPUT_SHARE)
        self._patience = max(_LEAST_SECONDS, 3 * (monotonic() - started))
        if plain.answer is None:
            late = " in time" * (plain.status == "timeout")
            self.gap = f"Part {self._part} gave no answer on the input{late}, so only some traps were looked for."
        for suspect, noticed in sorted(plain.noticed.items()):
            is_unusual = TRAPS[suspect.trap].on_examples or not any(suspect in run.noticed for run in runs)
            if is_unusual and self._matters(suspect, self._case.text, plain, self._examples):
                self._note(noticed, self._case.text)
                with suppress(OutOfTime):  # a longer input is no gap in the search
                    list(smaller(self._case.text, partial(self._note_if_shown, suspect)))
                return

    def _matters(self, suspect: Suspect, text: str, plain: _Run, examples: list[Case]) -> bool:
        """Whether the line's other reading, if it has one, passes these examples and gives another answer."""
        if not TRAPS[suspect.trap].otherwise:
            return True
        runs = (self._try(example, Watch(only=suspect, otherwise=True), self._patience) for example in examples)
        if plain.answer is None or any(run.status != "correct" for run in runs):
            return False
        other = self._on(text, suspect, self._patience, otherwise=True)
        if other.status == "timeout" and not self.found:
            self.gap = "There was no time to try every line that might be a trap."
        return other.answer not in (None, plain.answer)

    def _note_if_shown(self, suspect: Suspect, text: str) -> bool:
        """Take this cut as the finding's input if the trap happens on it, and still changes the answer."""
        run = self._on(text, suspect, self._patience)
        if is_shown := run.answer is not None and suspect in run.noticed and self._matters(suspect, text, run, []):
            self._note(run.noticed[suspect], text)
        return is_shown

    def _note(self, noticed: Noticed, text: str) -> None:
        _, file, line = noticed.suspect
        self.found = [Finding(files.shown(Path(file)), line, noticed.what, text, noticed.code)]

    def _on(self, text: str, only: Suspect | None, seconds: float, *, otherwise: bool = False) -> _Run:
        sizes = outgrown_sizes([example.text for example in self._examples], text)
        return self._try(self._case._replace(text=text), Watch(sizes, only, otherwise), seconds)

    def _try(self, case: Case, watch: Watch, seconds: float = inf) -> _Run:
        heard: dict[Suspect, Noticed] = {}
        self.worker.listener = lambda job, noticed: heard.setdefault(noticed.suspect, noticed)
        [job] = next(self._day.jobs([case], [self._part], self._variant))
        result = self._day.result(job._replace(probes=(Lookout(watch),), limit=seconds))
        return _Run(result.status, result.answer, heard)
