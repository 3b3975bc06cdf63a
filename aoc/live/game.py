"""`play`: the loop, with each part's text and example as it opens, until both stars."""

from contextlib import suppress

from aoc import files
from aoc.errors import AocError, SiteError
from aoc.events import Event, Events, Noted, Ran
from aoc.flow.drafting import choose_step, draft_examples
from aoc.flow.ledger import Ledger
from aoc.flow.prepare import current_page, prepare
from aoc.live import key_actions
from aoc.live.loop import Loop
from aoc.report.terminal import Person, say
from aoc.results import Result, Step

_LINES_SHOWN = 12


class Game(Loop):
    _has_begun = False
    _part_shown = 0
    _is_mending = False  # both stars are won, but part 1 no longer works

    def before_run(self) -> None:
        ledger = self.ledger()
        if not self._has_begun and self._open_part(ledger):
            self._has_begun = True
            self.consume(self._begin(ledger))
        part = self._open_part(ledger)
        if part is None and not self._is_mending:
            self._is_mending = any(row.part == 1 and _is_broken(row) for row in self.round.results)
            if not self._is_mending:
                self._congratulate()
            say("Both stars are won, but this edit broke part 1. It is watched until you mend that, or quit.", "yellow")
        elif part is not None and part != self._part_shown:
            self.consume(self._open(ledger, part))

    def after_run(self) -> None:
        results = self.round.results
        has_answered = any(row.part == 1 and row.source == "input" for row in results) or self.round.has_skipped
        if self._is_mending and has_answered and not any(map(_is_broken, results)) and not self.round.was_stopped:
            self._congratulate()

    def read(self) -> None:
        ledger = self.ledger()
        part = self._open_part(ledger)
        if part is None or part == self._part_shown:
            super().read()
        else:
            self.consume(self._open(ledger, part))

    def _open(self, ledger: Ledger, part: int) -> Events:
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
            self.consume(key_actions.read(ledger, offline=True))
        if part == 2:
            self.consume(draft_examples(ledger))
        yield from self._introduce(ledger, part)

    def take(self, event: Event) -> None:
        if isinstance(event, Ran) and (event.result.part, event.result.status, self._part_shown) == (2, "unsolved", 1):
            return  # it cannot be written before it is seen
        super().take(event)

    def _begin(self, ledger: Ledger) -> Events:
        yield from prepare(ledger, Person().wait if self.puzzle.unlocks_at > ledger.now() - 60 else None)
        with suppress(SiteError):  # it comes up again when an answer is to go
            if ledger.session.logged_out and not ledger.cached_page():
                ledger.fetch_page()
            elif not ledger.session.logged_out:
                ledger.fetch_page()  # for stars won elsewhere
                ledger.is_own(ledger.files.input_text())  # so that no save need ask

    def _open_part(self, ledger: Ledger) -> int | None:
        with suppress(AocError):  # the run says what is wrong with the answers file
            return next((part for part in self.puzzle.parts if part not in ledger.files.answers()), None)
        return self._part_shown or 1

    def _introduce(self, ledger: Ledger, part: int) -> Events:
        examples = ledger.files.examples()
        draft = next((each for each in reversed(examples) if not each.expected), None)
        if example := next((each for each in examples if part in each.expected), draft):
            answer, lines = example.expected.get(part), example.text.split("\n")
            claim = f"should give {answer}" if answer else "is a draft, with no answer"
            if part == 2 and any(each.text == example.text and 1 in each.expected for each in examples):
                say(f"\nPart 2's example {claim}, on the same input as part 1's.", "bold")
            else:
                say(f"\nPart {part}'s example {claim}:", "bold")
                say("\n".join(lines[:_LINES_SHOWN] + ["…"] * (len(lines) > _LINES_SHOWN)), "dim", 4)
        if part == 1 and ledger.files.has_input():
            say()
            self.consume(self.look_at_input())
        if part == 1 and not (example and example.expected):  # the page has pushed the first warning off the screen
            yield Noted("", "warning", choose_step(self.puzzle, 1))
        scripts = self.workspace.script_files(self.puzzle)
        if scripts and not scripts.keys() & {None, part}:
            yield Noted(f"Write part {part} in a file of its own, named as `scripts` in config.yaml says, and save.")
        else:
            file = scripts.get(part) or self.workspace.day_file(self.puzzle)
            yield Noted(f"Write part {part} in {files.shown(file)}, and save.")

    def _congratulate(self) -> None:
        if self.puzzle.is_last:
            say(f"★ {self.puzzle} is solved. Claim the final star at {self.puzzle.url}#part2", "yellow")
        else:
            following = self.puzzle._replace(day=self.puzzle.day + 1)
            say(f"★★ {self.puzzle} is solved. Next: {following.command('play')}", "yellow")
        self.end()


def _is_broken(result: Result) -> bool:
    """A scraped example may be at fault itself."""
    return result.failed and not result.is_unchecked
