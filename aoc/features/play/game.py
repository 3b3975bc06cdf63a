"""What `play` adds to the loop: each part's text and example as it opens, and an end after both stars."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from aoc import files
from aoc.cli.terminal import Person, complain, say
from aoc.errors import AocError, DebuggerQuit, SiteError
from aoc.events import Events, Noted
from aoc.features.examples.drafting import add_examples
from aoc.features.examples.prepare import ask_for_example, current_page, fetch_day
from aoc.features.play import page
from aoc.features.play.input_look import look_at_input
from aoc.features.play.screen import Acts, Then
from aoc.puzzle import Puzzle
from aoc.results import Result, Step
from aoc.submit.ledger import Ledger
from aoc.submit.sending import after_day
from aoc.workspace.layout import Workspace

_LINES_SHOWN = 12


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Show an error and go on, as the next save may mend it."""
    try:
        yield
    except DebuggerQuit:
        pass
    except (AocError, OSError) as error:
        complain(str(error))


class Game:
    """The loop calls this before and after each run."""

    _has_begun = False
    _part_shown = _part_asked_for = 0
    _is_mending = False  # both stars are won, but part 1 no longer works

    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self._workspace = workspace
        self.puzzle = puzzle

    def before_run(self, ledger: Ledger, last_results: Sequence[Result]) -> Acts:
        if not self._has_begun and self._open_part(ledger):
            self._has_begun = True
            with reporting_errors():
                yield from self._begin(ledger)
        if part := self.unseen_part(ledger):
            yield from self.open(ledger, part)
        elif not (self._open_part(ledger) or self._is_mending):
            self._is_mending = any(row.part == 1 and _is_broken(row) for row in last_results)
            if self._is_mending:
                say(
                    "Both stars are won, but this edit broke part 1. It is watched until you mend that, or quit.",
                    "yellow",
                )
            else:
                yield self._congratulate()

    def after_run(self, results: Sequence[Result], *, has_skipped: bool) -> Then:
        has_answered = has_skipped or any(row.part == 1 and row.source == "input" for row in results)
        is_mended = self._is_mending and has_answered and not any(map(_is_broken, results))
        return self._congratulate() if is_mended else Then.WAIT

    def ask_for_code(self, results: Sequence[Result]) -> None:
        """Say once where to write the open part, unless the run has shown that it is written."""
        part = self._part_shown
        if part != self._part_asked_for and all(
            row.status == "unsolved" for row in results if row.part in (part, None)
        ):
            say(f"Write part {part} in {files.shown(self._workspace.file_for(self.puzzle, part))}, and save.", indent=2)
        self._part_asked_for = part

    def hides(self, result: Result) -> bool:
        """Part 2 is not shown as unsolved before it has been seen."""
        return (result.part, result.status, self._part_shown) == (2, "unsolved", 1)

    def unseen_part(self, ledger: Ledger) -> int | None:
        part = self._open_part(ledger)
        return None if part == self._part_shown else part

    def open(self, ledger: Ledger, part: int) -> Events:
        """Show the part's text and example. If the site fails, the next save or the key r tries again."""
        if part == 2 and not ledger.session.logged_out:
            try:
                if len(current_page(ledger, offline=False).articles) < part and ledger.faults:
                    raise ledger.faults[0]
            except SiteError as error:
                step = Step("The next save tries again.", "The key r, or the next save, tries again.")
                yield Noted(f"Part 2's text could not be fetched. {error}", "warning", step)
                return
        self._part_shown = part
        if ledger.cached_page():
            with reporting_errors():
                yield from page.read(ledger, offline=True)
        if part == 2:
            with reporting_errors():
                yield from add_examples(ledger)
        yield from self._introduce(ledger, part)

    def _begin(self, ledger: Ledger) -> Events:
        yield from fetch_day(ledger, Person().wait if self.puzzle.unlocks_at > ledger.now() - 60 else None)
        with suppress(SiteError):  # it comes up again when an answer is to go
            if ledger.session.logged_out and not ledger.cached_page():
                ledger.fetch_page()
            elif not ledger.session.logged_out:
                ledger.fetch_page()  # for stars won elsewhere
                ledger.verify_input(ledger.files.input_text())  # so that no save need ask

    def _open_part(self, ledger: Ledger) -> int | None:
        with suppress(AocError):  # the run says what is wrong with the answers file
            return next((part for part in self.puzzle.parts if part not in ledger.files.answers()), None)
        return self._part_shown or 1

    def _introduce(self, ledger: Ledger, part: int) -> Events:
        examples = ledger.files.examples()
        if own := [each for each in examples if part in each.expected]:
            lines = own[0].text.split("\n")
            which = f"Part {part} has {len(own)} examples. The first" if own[1:] else f"Part {part}'s example"
            claim = f"\n{which} should give {own[0].expected[part]}"
            if part == 2 and any(each.text == own[0].text and 1 in each.expected for each in examples):
                say(f"{claim}, on the same input as part 1's.", "bold")
            else:
                say(f"{claim}:", "bold")
                say("\n".join(lines[:_LINES_SHOWN] + ["…"] * (len(lines) > _LINES_SHOWN)), "dim", 4)
        if part == 1 and ledger.files.has_input():
            say()
            with reporting_errors():
                yield from look_at_input(ledger.files.input(), ledger.files)
        yield from ask_for_example(ledger, part)  # after the page, which would push it off the screen

    def _congratulate(self) -> Then:
        say(
            f"{'★' * len(self.puzzle.parts)} {self.puzzle} is solved. {after_day(self._workspace, self.puzzle)}",
            "yellow",
        )
        return Then.QUIT


def _is_broken(result: Result) -> bool:
    """A scraped example may be at fault itself."""
    return result.failed and not result.is_unchecked
