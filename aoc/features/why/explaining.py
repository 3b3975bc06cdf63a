"""Why an answer is wrong though the examples pass: by a second solution if there is one, else by known traps."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import count
from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

from aoc import files
from aoc.day.registry import DEFAULT
from aoc.errors import DayError, UserError
from aoc.events import Events, Noted
from aoc.features.examples.budget import Budget, OutOfTime
from aoc.features.examples.example_file import ExampleFile
from aoc.features.examples.notes import ExampleNotes
from aoc.features.why.comparison import Comparison, Side, Solver, failure_of, guest_solver
from aoc.features.why.counterexample import Counterexample
from aoc.features.why.trap_search import Finding, find_traps
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.submit.ledger import open_ledger
from aoc.submit.rules import open_range
from aoc.text import size_in_words
from aoc.workspace.day_files import DayFiles
from aoc.workspace.selection import parts_of

_MOST_LINES_SAVED, _MOST_BYTES_SAVED = 20, 1024
_VARIANTS_SHARE = 0.4  # of the budget: a slow one may never end on the whole input


class Explanation(NamedTuple):
    puzzle: Puzzle
    part: int
    findings: Sequence[Finding] = ()
    counterexample: Counterexample | None = None
    second: str | None = None  # the name of the solution that was compared
    agree: bool | None = None  # with it, on the whole input
    gaps: Sequence[str] = ()  # what could not be done, as sentences
    bounds: str | None = None
    is_out_of_time: bool = False
    is_interrupted: bool = False
    against: Path | None = None

    @property
    def is_found(self) -> bool:
        return bool(self.findings) or self.agree is False

    @property
    def cut(self) -> Counterexample | None:
        """The piece of the input that can be saved."""
        inputs = (Counterexample(self.part, finding.input, []) for finding in self.findings if finding.input)
        return self.counterexample or next(inputs, None)


def explain(
    day_files: DayFiles,
    part: int | None,
    against: Path | None,
    seconds: float,
    progress: Callable[[str], None],
    poll: Callable[[], None] = lambda: None,
) -> Explanation:
    """Offline, and off the record. The end of the budget, or Ctrl-C, gives what has been found so far."""
    puzzle, case = day_files.puzzle, day_files.input()
    parts = parts_of(puzzle, part)
    if case is None:
        where = files.shown(day_files.input_file)
        raise UserError(f"{puzzle} has no input yet. Fetch it with {puzzle.command('run')}, or paste it into {where}.")
    solved, guesses = set(day_files.answers()), {}
    with suppress(UserError):  # a fault in the account's folder costs only the bounds
        ledger = open_ledger(day_files.workspace, puzzle)
        for each in parts:
            record = ledger.record(each, case.text)
            solved |= record.accepted.keys()
            guesses[each] = record.guesses
    part = next((each for each in parts if each not in solved), parts[-1])
    explanation = Explanation(puzzle, part, bounds=open_range(guesses.get(part, ())), against=against)
    return _Search(day_files, case._replace(expected={}), explanation, Budget(seconds, poll), progress).run()


class _Search:
    def __init__(
        self, day_files: DayFiles, case: Case, blank: Explanation, budget: Budget, progress: Callable[[str], None]
    ) -> None:
        self._files, self._case, self._blank, self._part = day_files, case, blank, blank.part
        self._budget, self._progress = budget, progress
        self._comparison: Comparison | None = None
        self._variant = DEFAULT
        self._gaps: list[str] = []

    def run(self) -> Explanation:
        found = self._blank
        try:
            self._compare()
            if self._comparison is None or self._comparison.agree:
                found = found._replace(findings=self._traps())
        except OutOfTime:
            found = found._replace(is_out_of_time=True)
        except KeyboardInterrupt:  # its message may be a line of the second solution
            found = found._replace(is_interrupted=True)
        if compared := self._comparison:
            found = found._replace(counterexample=compared.smallest, second=compared.name, agree=compared.agree)
        return found._replace(gaps=self._gaps)

    def _compare(self) -> None:
        against = self._blank.against
        if against:
            files.read_bytes(against)  # a slip in its name is told at once
        with closing(Solver(self._files.workspace, self._files, self._part, self._tick)) as solver:
            self._variant, *variants = solver.variants()
            if not against and not variants:
                return
            own = Side("yours" if against else self._variant, solver, self._variant)
            answer = self._own_answer(own)
            file = against or self._files.workspace.day_file(self._files.puzzle)
            with guest_solver(file, self._files, self._part, self._tick) as guest:
                others = [_side_of(against, guest)] if against else [Side(name, guest, name) for name in variants]
                limit = inf if against else self._budget.seconds * _VARIANTS_SHARE / len(variants)
                for other in others:
                    if self._disagrees(Comparison(self._case, own, answer, other), limit):
                        return

    def _own_answer(self, own: Side) -> str:
        result = own.result(self._case)
        if result.status == "unsolved":
            raise UserError(f"Part {self._part} gives no answer yet. Write it, or choose the other with `--part`.")
        if result.answer is None:
            raise DayError(f"Part {self._part} fails on your input, so there is nothing to compare:\n{result.detail}")
        own.adapt_limit()
        return result.answer

    def _disagrees(self, comparison: Comparison, limit: float) -> bool:
        """If they do, cut the input down."""
        if failure := comparison.on_whole_input(limit):
            if self._blank.against:
                raise UserError(f"{files.shown(self._blank.against)} {failure}.")
            self._gaps.append(f"The variant `{comparison.name}` {failure}.")
            return False
        self._comparison = comparison
        if comparison.is_guessed:
            self._gaps.append(f"No example shows which line of {comparison.name} is its answer, so we have guessed.")
        if not comparison.agree:
            comparison.cut()
        return not comparison.agree

    def _traps(self) -> Sequence[Finding]:
        def poll() -> None:
            self._budget.poll()
            self._tell("Looking for traps")

        poll()
        left = max(self._budget.left, 0.01)
        search = find_traps(self._files, self._part, self._case, left, poll=poll, variant=self._variant)
        self._gaps += filter(None, [search.gap])
        return search.findings

    def _tick(self) -> None:
        self._budget.keep()
        if self._comparison is None or self._comparison.agree:
            self._tell("Running the whole input")
        else:
            smallest = self._comparison.smallest
            self._tell(f"Cutting: {size_of_cut(smallest.input if smallest else self._case.text)}")

    def _tell(self, doing: str) -> None:
        self._progress(f"{doing}, {ceil(self._budget.left)} s left")


def _side_of(file: Path, solver: Solver) -> Side:
    try:
        return Side(file.name, solver, solver.variants()[0])
    except DayError as error:
        raise UserError(f"{files.shown(file)} cannot be loaded: it {failure_of('error', error.failure)}.") from None


def size_of_cut(text: str) -> str:
    """A single line is cut too, so its length is told."""
    return size_in_words(text) if "\n" in text else f"1 line of {len(text):,} character{'s' * (len(text) != 1)}"


def is_small_enough(text: str) -> bool:
    return text.count("\n") < _MOST_LINES_SAVED and len(text.encode()) <= _MOST_BYTES_SAVED


def save_cut(day_files: DayFiles, explanation: Explanation) -> Events:
    """The examples get published, and the site asks that inputs do not."""
    cut, case, name = explanation.cut, day_files.input(), files.shown(day_files.examples_file)
    if cut is None:
        yield Noted("Nothing is saved, as there is no cut-down input.")
    elif ExampleFile(day_files).copied_input(cut.input):
        yield Noted(f"Not saved: this is most of your input, and {name} gets published.", "warning")
    elif not is_small_enough(cut.input):
        most = f"{_MOST_LINES_SAVED} lines or 1 KB"
        yield Noted(f"Not saved: this piece of your input is over {most}, and {name} gets published.", "warning")
    else:
        yield from save_draft(day_files, cut, Case("example", "why", cut.input, params=case.params if case else {}))
        yield Noted("It is a piece of your input: think of that before you publish the file.", "warning")


def save_draft(day_files: DayFiles, found: Counterexample, draft: Case) -> Events:
    """The draft's name gets a number, and the answers go in a comment."""
    with ExampleFile(day_files).editing():
        path, examples = day_files.examples_file, day_files.examples()
        if any(example.text == draft.text for example in examples):
            yield Noted(f"{files.shown(path)} has this input already.")
            return
        given = ", ".join(f"{row.variant} gave {row.answer or row.status}" for row in found.results)
        remarks = [" ".join(f"part_{found.part}: {given}".split())] if given else []
        taken = {example.name for example in examples}
        names = (f"{draft.name} {number}" for number in count(len(examples) + 1))
        name = next(name for name in names if name not in taken)
        ExampleFile(day_files).append(draft._replace(name=name), remarks)
        ExampleNotes(day_files).note_written(name, found.part)  # so that the next correction is of this one
    yield Noted(f"Added to {files.shown(path)} as a draft. Next: work out its `part_{found.part}` and add that.")
