"""From a puzzle's page to unchecked examples in the day's file. Each is offered only once."""

from collections.abc import Sequence
from contextlib import suppress

from aoc import files
from aoc.errors import UserError
from aoc.events import Events, Noted
from aoc.features.examples import scraping
from aoc.features.examples.example_file import ExampleFile
from aoc.features.examples.notes import ExampleNotes
from aoc.features.examples.table import looked_up
from aoc.features.examples.yaml_writing import PARAMS_REMARK, free_name, params_line
from aoc.results import Case
from aoc.site.page import Page
from aoc.submit.ledger import Ledger
from aoc.text import fingerprint
from aoc.workspace.day_files import DayFiles


def add_examples(ledger: Ledger) -> Events:
    """Add the page's examples for each part that has none with an answer."""
    day_files, notes = ledger.files, ExampleNotes(ledger.files)
    with ExampleFile(day_files).editing():
        present = day_files.examples()
        missing = [part for part in ledger.puzzle.parts if not any(part in each.expected for each in present)]
        if not missing:
            return
        page = ledger.cached_page()
        if page is None or len(page.articles) < len(ledger.puzzle.parts):
            page = ledger.fetch_page()
        for part in missing:
            found, answers = scraped(ledger, page, part, present), []
            held = {fingerprint(each.text) for each in present}
            # Part 2 may share an input that is still in the file. For part 1, that input has had its answer taken out.
            unwanted = notes.offered(part) | (held if part == 1 else notes.offered(1) - held)
            for example in found:
                if fingerprint(example.text) not in unwanted:
                    present = _add(day_files, example, part, present)
                    answers.append(example.expected[part])
            notes.note_offered(part, {fingerprint(each.text) for each in found})
            if answers:
                what = f"{len(answers)} unchecked examples" if answers[1:] else "an unchecked example"
                yield Noted(
                    f"added {what} to {files.shown(day_files.examples_file)} (part {part}: {', '.join(answers)})"
                )


def scraped(ledger: Ledger, page: Page, part: int, present: Sequence[Case]) -> list[Case]:
    """Return the part's sure examples, with part 1's inputs as the user now has them."""
    found = _on_page(ledger, page, part)
    if part == 1 or not found:
        return found
    ours = [each.text for each in _on_page(ledger, page, 1)]
    # The user has corrected our input if they gave another text one of the page's answers.
    answers = scraping.likely_answers(page.articles[0])
    corrections = [each for each in present if each.expected.get(1) in answers and each.text not in ours]
    shared = ours[-1:] or scraping.blocks(page.articles[:1])
    for at, example in enumerate(found):
        twins = [each for each in present if each.text == example.text and 1 in each.expected]
        for twin in (twins or corrections * (example.text in shared))[:1]:
            found[at] = example._replace(text=twin.text, file=twin.file, params=example.params or twin.params)
    return found


def _on_page(ledger: Ledger, page: Page, part: int) -> list[Case]:
    if (table := looked_up(page, ledger.puzzle, part)) is not None:
        return table
    real_input = None
    with suppress(UserError):  # `run` says what is wrong with it
        real_input = ledger.files.input_text()
    pairs = scraping.candidates(page.articles, part, real_input)
    return [Case("example", "", text, {part: answer}, unchecked=(part,)) for text, answer in pairs]


def _add(day_files: DayFiles, example: Case, part: int, present: list[Case]) -> list[Case]:
    """Write the example, and return all that the file then has. One input has one entry, with both answers."""
    for twin in present:
        if twin.fingerprint == example.fingerprint and twin.expected and part not in twin.expected:
            answered = twin.answered(part, example.expected[part], unchecked=True)
            revised = [answered if each is twin else each for each in present]
            with suppress(UserError):  # a layout that cannot be edited may still be added to
                ExampleFile(day_files).revise(present, revised)
                return revised
    example, remarks = example._replace(name=free_name(present)), []
    is_script = day_files.workspace.choice_of(day_files.puzzle)
    if example.params and not is_script and all(example.params != other.params for other in present):
        # The class may have no such attributes yet, and then real `params` would be an error.
        remarks = [params_line(example.params) + PARAMS_REMARK]
        example = example._replace(params={})
    ExampleFile(day_files).append(example, remarks)
    return [*present, example]
