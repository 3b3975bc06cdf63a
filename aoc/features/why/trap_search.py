"""The search for known traps: a trial that records nothing, prints nothing and gives out no answer."""

from collections.abc import Callable
from contextlib import closing, suppress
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
from aoc.results import Case, Result
from aoc.run.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.signals import monotonic
from aoc.workspace.day_files import DayFiles

_MOST = 3
_INPUT_SHARE = 0.7  # of the time left, for the first run of the input
_LEAST_SECONDS = 0.5  # for one run, which may have to start a process


class Finding(NamedTuple):
    file: str
    line: int
    what: str  # one sentence, with the values
    input: str  # cut down, and it still happens on this
    code: str  # the line's text


class TrapSearch(NamedTuple):
    findings: list[Finding]  # at most three, the likeliest first
    gap: str | None  # why the search was incomplete or impossible


def find_traps(
    day_files: DayFiles,
    part: int,
    case: Case,
    seconds: float,
    poll: Callable[[], None] = lambda: None,
    variant: str = DEFAULT,
) -> TrapSearch:
    """What is found within `seconds`, or by Ctrl-C. `poll` may raise to cancel."""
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
    return TrapSearch(list(search.found.values()), search.gap)


class _Run(NamedTuple):
    result: Result
    reached: set[Suspect]
    noticed: dict[Suspect, Noticed]

    @property
    def answer(self) -> str | None:
        return self.result.answer

    @property
    def has_passed(self) -> bool:
        return self.result.status == "correct"

    @property
    def is_late(self) -> bool:
        return self.result.status == "timeout"


class _Search:
    def __init__(self, day_files: DayFiles, part: int, case: Case, budget: Budget, variant: str) -> None:
        self._files, self._part, self._variant, self._budget = day_files, part, variant, budget
        self._case = case._replace(expected={})
        settings = Settings(silent=True, memory=day_files.workspace.config.memory)
        self.worker = Worker(day_files.workspace, day_files.puzzle, settings, budget.keep)
        self.found: dict[Suspect, Finding] = {}
        self.gap: str | None = None

    def run(self) -> None:
        self._day = Day(self.worker, None)
        examples = [each for each in self._files.examples(self._day.outline.parameters) if self._part in each.expected]
        runs = [self._try(example, Watch()) for example in examples]
        self._examples = [example for example, run in zip(examples, runs, strict=True) if run.has_passed]
        if not self._examples:
            self.gap = f"No example passes for part {self._part}, so there is nothing to compare the input with."
            return
        started = monotonic()
        plain = self._try(self._case, self._watch(self._case.text), self._budget.left * _INPUT_SHARE)
        self._patience = max(_LEAST_SECONDS, 3 * (monotonic() - started))
        if plain.is_late:
            self.gap = "There was no time to finish the input, so only some traps were looked for."
        elif plain.answer is None:
            self.gap = f"Part {self._part} gave no answer on the input, so only some traps were looked for."
        for suspect in sorted(plain.noticed):
            if self._has_room_for(suspect) and _stands_out(suspect, runs) and self._matters(suspect, plain):
                self._note(plain.noticed[suspect], self._case.text)
        with suppress(OutOfTime):  # a longer input is no gap in the search
            for suspect in self.found:
                self._cut(suspect)

    def _has_room_for(self, suspect: Suspect) -> bool:
        """A line gets one finding."""
        lines = {(other.file, other.line) for other in self.found}
        return len(self.found) < _MOST and (suspect.file, suspect.line) not in lines

    def _matters(self, suspect: Suspect, plain: _Run) -> bool:
        """Whether the line's other reading, if it has one, passes the examples and gives another answer."""
        if not TRAPS[suspect.trap].otherwise:
            return True
        if plain.answer is None:
            return False
        watch = Watch(only=suspect, otherwise=True)
        if not all(self._try(example, watch, self._patience).has_passed for example in self._examples):
            return False
        other = self._read_otherwise(suspect, self._case.text, max(self._patience, self._budget.left / 2))
        if other.is_late:
            self.gap = "There was no time to try every line that might be a trap."
        return other.answer not in (None, plain.answer)

    def _read_otherwise(self, suspect: Suspect, text: str, seconds: float) -> _Run:
        watch = self._watch(text, suspect)._replace(otherwise=True)
        return self._try(self._case._replace(text=text), watch, seconds)

    def _cut(self, suspect: Suspect) -> None:
        """To an input on which it happens, and still changes the answer."""

        def holds(text: str) -> bool:
            run = self._try(self._case._replace(text=text), self._watch(text, suspect), self._patience)
            if run.answer is None or suspect not in run.noticed:
                return False
            sightings[text] = run.noticed[suspect]
            if not TRAPS[suspect.trap].otherwise:
                return True
            return self._read_otherwise(suspect, text, self._patience).answer not in (None, run.answer)

        sightings: dict[str, Noticed] = {}
        for text in smaller(self._case.text, holds):
            self._note(sightings[text], text)

    def _note(self, noticed: Noticed, text: str) -> None:
        _, file, line = noticed.suspect
        self.found[noticed.suspect] = Finding(files.shown(Path(file)), line, noticed.what or "", text, noticed.code)

    def _watch(self, text: str, only: Suspect | None = None) -> Watch:
        return Watch(outgrown_sizes([example.text for example in self._examples], text), only)

    def _try(self, case: Case, watch: Watch, seconds: float = inf) -> _Run:
        heard: list[Noticed] = []
        self.worker.listener = lambda job, noticed: heard.append(noticed)
        [job] = next(self._day.jobs([case], [self._part], self._variant))
        result = self._day.result(job._replace(probes=(Lookout(watch),), limit=seconds))
        return _Run(result, {each.suspect for each in heard}, {each.suspect: each for each in heard if each.what})


def _stands_out(suspect: Suspect, examples: list[_Run]) -> bool:
    """Whether the examples leave room for it. One that never reaches the line says nothing of what is usual there."""
    trap = TRAPS[suspect.trap]
    if trap.on_examples:
        return True
    is_reached = trap.forms == "<statement>" or any(suspect in run.reached for run in examples)
    return is_reached and not any(suspect in run.noticed for run in examples)
