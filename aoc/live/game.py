"""`play`: the loop, with each part's text and example as it opens, until both stars."""

from contextlib import suppress

from aoc import files
from aoc.errors import AocError, SiteError
from aoc.events import Event, Events, Noted, Ran
from aoc.flow.drafting import choose_step, draft_examples
from aoc.flow.ledger import Ledger
from aoc.flow.prepare import prepare
from aoc.live import key_actions
from aoc.live.loop import Loop
from aoc.report.terminal import Person, say
from aoc.workspace.documents import load_examples

_LINES_SHOWN = 12


class Game(Loop):
    _part_shown = 0

    def before_run(self) -> None:
        ledger = self.ledger()
        if self._part_shown == 0 and self._open_part(ledger):
            self.consume(self._begin(ledger))
        if (part := self._open_part(ledger)) is None:
            self._congratulate()
        elif part != self._part_shown:
            if self._part_shown:
                self.consume(key_actions.read(ledger))
                self.consume(draft_examples(ledger))
            elif ledger.cached_page():
                self.consume(key_actions.read(ledger, offline=True))
            self.consume(self._introduce(part))
            self._part_shown = part

    def _take(self, event: Event) -> None:
        if isinstance(event, Ran) and (event.result.part, event.result.status, self._part_shown) == (2, "unsolved", 1):
            return  # it cannot be written before it is seen
        super()._take(event)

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

    def _introduce(self, part: int) -> Events:
        examples = load_examples(self.workspace, self.puzzle, None)
        draft = next((each for each in reversed(examples) if not each.expected), None)
        if example := next((each for each in examples if part in each.expected), draft):
            answer, lines = example.expected.get(part), example.text.split("\n")
            claim = f"should give {answer}" if answer else "is a draft, with no answer"
            if part == 2 and any(each.text == example.text and 1 in each.expected for each in examples):
                say(f"\nPart 2's example {claim}, on the same input as part 1's.", "bold")
            else:
                say(f"\nPart {part}'s example {claim}:", "bold")
                say("\n".join(lines[:_LINES_SHOWN] + ["…"] * (len(lines) > _LINES_SHOWN)), "dim", 4)
        if part == 1 and not (example and example.expected):  # the page has pushed the first warning off the screen
            yield Noted("", "warning", choose_step(self.puzzle, 1))
        yield Noted(f"Write part {part} in {files.shown(self.workspace.day_file(self.puzzle))}, and save.")

    def _congratulate(self) -> None:
        if self.puzzle.is_last:
            say(f"★ {self.puzzle} is solved. Claim the final star at {self.puzzle.url}#part2", "yellow")
        else:
            following = self.puzzle._replace(day=self.puzzle.day + 1)
            say(f"★★ {self.puzzle} is solved. Next: {following.command('play')}", "yellow")
        self.end()
