"""A script as the runner takes a day: it is tried until it is run as its author runs it, and its answers are read."""

import re
import shutil
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from math import inf
from pathlib import Path
from typing import NamedTuple

from aoc import files
from aoc.day.answer import judge
from aoc.day.registry import DEFAULT, SOLVE, Registry, Variant
from aoc.features.scripts.account import Account, Attempts
from aoc.features.scripts.execution import QUICK_SECONDS, ScriptCode
from aoc.features.scripts.feeding import Feed
from aoc.features.scripts.input_name import InputNames, content_of, text_of
from aoc.features.scripts.printed import items
from aoc.features.scripts.reading import Reader, Reading
from aoc.features.scripts.scratch import Folder, Layer
from aoc.features.scripts.script_file import DISREGARDED, Outcome, Try
from aoc.puzzle import Puzzle
from aoc.runner import audit
from aoc.runner.messages import Apart, Attempt, Job, Outline, Settings
from aoc.runner.program import Program
from aoc.workspace.layout import Workspace

_MINDS_ARGUMENTS = r"argv|argparse|unittest|click|typer"
_MINDS_THE_ENDING = r"""split\(["']\\n["']\)|\[:-1\]|read(_text)?\(\)(?!\.(r?strip|splitlines|split\(\)))"""
_WRITES = r"""["'][wax]b?\+?["']|write_|dump|save|to_csv|to_pickle"""
_WRITES_TO = r"""["']([^"'\n]+)["'](?:, *["']w|\)\.write_)"""
_NO_ANSWER = ("none", "todo")


class Start(NamedTuple):
    """How a run of a day is started."""

    source: Callable[[], ScriptCode]  # it also forgets the user's modules, and imports libraries in advance
    folder: Path
    arguments: Callable[[str], list[str]] | None  # those of `command`, given the path of the input


class Habits(NamedTuple):
    """How a script wants to be run, as far as we know."""

    folder: Path
    gets_argument: bool
    ending: str = "\n"  # of the text, unless the author's own file shows it
    hidden: frozenset[Path] = frozenset()  # what it has made from the user's input, and must make again from another


class Run(NamedTuple):
    """One try. Only the one that is kept is shown, or teaches us anything."""

    habits: Habits
    did: Outcome
    scratch: Folder
    reader: Reader  # with what it has learned from this run
    found: dict[int, Reading]
    wrong: int  # how many known answers it did not give

    @property
    def is_clean(self) -> bool:
        return self.did.is_taken and not self.did.failure


def printing_program(runs: Collection[int | None], attempts: Callable[..., Attempts]) -> Program:
    """Return a day that prints its answers. It has a run for each part or, under None, one for both."""
    latest: dict[int | None, Attempts] = {}  # by computation

    def attempt(job: Job, apart: Apart, settings: Settings) -> Attempt:
        if None not in runs:
            return attempts(job.part, job, apart, settings).get(job.part) or Attempt("unsolved", is_written=True)
        found = latest.pop(job.computation, None)
        if found is None or job.part == 1:
            latest.clear()
            found = latest[job.computation] = attempts(None, job, apart, settings)
        return found.get(job.part) or Attempt("unsolved", is_written=not found)  # one may be all it has

    variant = SOLVE if None in runs else Variant("script")
    parts: Registry = {part: {DEFAULT: variant} if None in runs or part in runs else {} for part in (1, 2)}
    return Program(Outline(parts, None, has_generator=False, advice={}), attempt=attempt)


class Script:
    """One file for all of a day's cases, since the examples show how to feed it and how to read its answers."""

    earlier: "Script | None" = None  # part 1's, whose files this one may read

    def __init__(
        self, workspace: Workspace, puzzle: Puzzle, part: int | None, by_part: Mapping[int | None, Path], start: Start
    ) -> None:
        self._workspace, self._puzzle, self._part, self._start = workspace, puzzle, part, start
        self._file = by_part.get(part) or by_part[None]
        self._other_files = {str(file) for file in by_part.values() if file != self._file}
        self._names, self._reader = InputNames(workspace, puzzle, self._file), Reader(puzzle.parts)
        self._habits = Habits(start.folder, gets_argument=False)
        self._examples: set[str] = set()
        self._account = Account(workspace, self._names, files.shown(self._file))
        self._written: set[Path] = set()
        self._kept: dict[str, Folder] = {}  # the latest case's layer, for part 2

    def attempts(self, job: Job, apart: Apart, settings: Settings) -> Attempts:
        with audit.unheard():  # what we look at to decide is not behind the answer
            run = self._best(job, apart, settings)
            for is_output, text in run.did.held:
                (sys.stdout if is_output else sys.stderr).write(text)
            audit.disregard(run.did.displaced)  # an earlier try may have read one as it is
            if not run.is_clean:
                raise self._account.error(run.did)
            self._habits, self._reader = run.habits, run.reader
            doubt = self._account.doubt(job.case, run.did, self._handed_on())
        return attempts_of(run.found, doubt, self._account.fed_as(run.did))

    def _best(self, job: Job, apart: Apart, settings: Settings) -> Run:
        self._job, self._apart, self._settings, self._source = job, apart, settings, self._start.source()
        self._leftovers: set[Path] = set()  # the user's files that this job's tries have written
        if is_example := job.case.source == "example":
            self._examples.add(job.case.text)
        # Its author runs it bare on the input if it lets them, and names the file for an example.
        run = self._try(self._habits._replace(gets_argument=is_example))
        if self.earlier and not run.is_clean and self._handed_on() & run.did.left:
            self.earlier._best(job, apart, settings)
            run = self._try(run.habits)
        if not run.did.is_taken and not self._start.arguments and (run.did.failure or self._says(_MINDS_ARGUMENTS)):
            other = self._try(run.habits._replace(gets_argument=not is_example), after=run)
            run = other if other.did.is_taken or not run.did.missed else run
        while run.did.failure and not run.did.is_debugged and (folder := self._folder_wanted(run)):
            run = self._try(run.habits._replace(folder=folder))
        run = self._with_its_ending(self._with_its_own_tables(run))
        if run.did.failure and settings.pdb and not run.did.is_debugged:
            run = self._try(run.habits, is_debugged=True)
        self._written |= run.did.written
        self._kept = {job.case.fingerprint: run.scratch} if self._part == 1 else {}
        return run

    def _try(
        self, habits: Habits, *, after: Run | None = None, is_debugged: bool = False, is_test: bool = False
    ) -> Run:
        if after and after.did.is_debugged:  # nobody would want a second debugger
            return after
        case, scratch, handed_on = self._job.case, Folder(), self._handed_on()
        feed = Feed(scratch.path, case.text, habits.ending, self._names, self._examples)
        feed.handed_on = handed_on
        if is_test or not self._job.may_write:
            before = self.earlier and self.earlier._kept.get(case.fingerprint)
            if before and (before.path / "layer").exists():
                shutil.copytree(before.path / "layer", scratch.path / "layer")
            hidden = frozenset() if case.is_own_input else habits.hidden | handed_on
            feed.layer = Layer(self._workspace.root, scratch.path / "layer", hidden)
        # A quick failure waits until we know that no other try is better, and is then repeated for the debugger.
        debug_after = inf if not self._settings.pdb else 0 if is_debugged else QUICK_SECONDS
        did = Try(
            self._workspace,
            self._puzzle,
            case,
            self._source,
            self._arguments(habits, feed),
            habits.folder,
            feed,
            self._other_files,
            debug_after,
            is_seen=not self._settings.silent,
        ).run(self._apart)
        did = did._replace(leftovers=did.left & self._leftovers - did.written)
        self._leftovers |= set() if feed.layer else did.written
        printed, reader = [item for item in items(did.lines) if item.at != DISREGARDED], copy(self._reader)
        found = reader.answers(self._part, printed, case.expected)
        # An example for one part may be no input at all for the other.
        is_answered = case.expected and {*case.expected} <= {item.part for item in printed}
        if case.source == "example" and not self._part and is_answered:
            did = did._replace(failure=None)
        known = case.expected.keys() & found.keys()
        wrong = sum(judge(found[part].item.value, case.expected[part])[1] != "correct" for part in known)
        return Run(habits, did, scratch, reader, found, wrong)

    def _arguments(self, habits: Habits, feed: Feed) -> Sequence[str]:
        """Name the input as its author would, since a script may choose its constants by that name."""
        name = "input.txt"
        if self._job.case.source == "example":
            name = "test-example.txt" if self._says(r"""["']test["'] +(not )?in|\(["']example\.""") else "example.txt"
            name = "sample.txt" if self._says(r"""["']sample["'] +(not )?in|= *["']sample\.""") else name
        if self._start.arguments:
            return self._start.arguments(feed.copy(name))
        if not habits.gets_argument:
            return []
        if self._says(r"subprocess|ctypes|cffi|os\.(system|popen)"):  # other programs need a file that is there
            return [feed.copy(name)]
        feed.argument = habits.folder / name
        return [name]

    def _handed_on(self) -> frozenset[Path]:
        """Return the files that part 1 writes, as far as its runs and its source show."""
        if not self.earlier:
            return frozenset()
        names = re.findall(_WRITES_TO, text_of(self.earlier._file))
        paths = self.earlier._written | {(self.earlier._habits.folder / name).resolve() for name in names}
        return frozenset(path for path in paths if not (path.is_dir() or self._names.is_sure(path)))

    def _folder_wanted(self, run: Run) -> Path | None:
        """Return the next folder up from which a path that it has missed leads somewhere."""
        did, here = run.did, run.habits.folder
        above = [folder for folder in here.parents if folder.is_relative_to(self._workspace.root)]
        if did.failure and did.failure.kind == "ModuleNotFoundError" and self._says(r"sys\.path"):
            return next(iter(above), None)
        # A file that was not there may have been given our text, when the real one is found from further up.
        missed = [path for path in (*did.displaced, here / (did.missed or "")) if not path.exists()]
        names = [path.relative_to(here) for path in missed if here in path.parents]
        return next(
            (up for up in above for name in names if (up / ((name.parent.name and name.parent) or name)).exists()), None
        )

    def _with_its_own_tables(self, run: Run) -> Run:
        """Hide a file that it makes only if that is absent, since the one that is there is for the user's input."""
        if self._job.case.is_own_input or not self._says(_WRITES):
            return run
        hidden = {path for path in run.did.left if self._workspace.root in path.parents and path.is_file()}
        hidden = (hidden - self._handed_on()) | run.habits.hidden
        while hidden - run.habits.hidden:
            other = self._try(run.habits._replace(hidden=frozenset(hidden)), after=run)
            if other.did.missed:
                made = hidden - {(run.habits.folder / other.did.missed).resolve()}
            else:
                made = hidden & other.did.written
            if made == hidden:
                return other if other.is_clean else run
            hidden = made  # the rest is plain data
        return run

    def _with_its_ending(self, run: Run) -> Run:
        """After a failure or a wrong answer, try the other ending, unless the author's own file has shown it."""
        did = run.did
        is_shown = did.displaced and all(map(content_of, did.displaced))
        is_too_slow = did.seconds > QUICK_SECONDS and not self._says(_MINDS_THE_ENDING)
        if not did.is_taken or not (did.failure or run.wrong) or is_shown or is_too_slow:
            return run
        habits = run.habits._replace(ending="" if run.habits.ending else "\n")
        other = self._try(habits, after=run, is_test=True)
        if not (other.is_clean and other.found and (did.failure or other.wrong < run.wrong)):
            return run
        return self._try(habits) if self._job.may_write and other.did.written else other

    def _says(self, pattern: str) -> bool:
        return bool(re.search(pattern.encode(), self._source.content))


def attempts_of(found: dict[int, Reading], doubt: str | None = None, remark: str = "") -> Attempts:
    """Return readings as the runner takes them. Each one's time runs from the answer before it."""
    attempts = {}
    for part, (item, own_doubt) in found.items():
        earlier = max((other.at for other, _ in found.values() if other.at < item.at), default=0)
        notes = doubt or own_doubt
        if item.value.lower() not in _NO_ANSWER:
            reason = notes and notes.partition("\n")[0]
            notes, remark = f"{notes or ''}\n{remark}".strip(), ""  # the remark stands below the first
            attempts[part] = Attempt("unverified", item.value, item.at - earlier, notes=notes, doubt=reason)
    return attempts
