"""From a puzzle's page to unchecked examples in the day's file."""

from collections.abc import Sequence
from contextlib import suppress

from aoc import files
from aoc.errors import UserError
from aoc.events import Events, Noted
from aoc.features.examples import scraping
from aoc.features.examples.example_file import ExampleFile
from aoc.features.examples.table import looked_up
from aoc.features.examples.yaml_writing import PARAMS_REMARK, free_name, params_line
from aoc.puzzle import Puzzle
from aoc.results import Case, Step
from aoc.site.page import Page
from aoc.submit.ledger import Ledger
from aoc.workspace.day_files import DayFiles


def draft_examples(ledger: Ledger) -> Events:
    """Add examples for each part that has none with an answer."""
    with ExampleFile(ledger.files).editing():
        yield from _draft(ledger)


def _draft(ledger: Ledger) -> Events:
    workspace, puzzle = ledger.files.workspace, ledger.puzzle
    present = ledger.files.examples()
    if not (missing := [part for part in puzzle.parts if not any(part in example.expected for example in present)]):
        return
    page = ledger.cached_page()
    if page is None or len(page.articles) < len(puzzle.parts):
        page = ledger.fetch_page()
    path, is_script = workspace.examples_file(puzzle), bool(workspace.choice_of(puzzle))
    for part in (part for part in missing if part <= len(page.articles)):
        found = [each for each in scraped(ledger, page, part, present) if _is_news(each, part, present)]
        for example in found:
            present = _add(ledger.files, example, present, takes_any=is_script)
        step = choose_step(puzzle, part)
        if answers := ", ".join(example.expected[part] for example in found if example.expected):
            what = "an unchecked example" if len(found) == 1 else f"{len(found)} unchecked examples"
            yield Noted(f"added {what} to {files.shown(path)} (part {part}: {answers})")
        elif found:
            yield Noted(f"Unsure of part {part}'s example, so {files.shown(path)} has a draft.", "warning", step)
        else:
            yield Noted(f"Found no example for part {part} on the page.", "warning", step)


def choose_step(puzzle: Puzzle, part: int) -> Step:
    command = puzzle.command("example", f"--part {part}")
    return Step(f"Choose an example with {command}.", "Choose an example with the key e.")


def scraped(ledger: Ledger, page: Page, part: int, present: Sequence[Case]) -> list[Case]:
    """A part's examples, from the table or else from our scraper; where that is unsure, one draft."""
    if table := looked_up(page, ledger.puzzle):
        first = next((example.text for example in table if 1 in example.expected), None)
        return [
            _corrected(example, present) if part == 2 and example.text == first else example
            for example in (
                each._replace(expected={part: each.expected[part]}, unchecked=(part,))
                for each in table
                if part in each.expected
            )
        ]
    real_input = None
    with suppress(UserError):  # `run` says what is wrong with it
        real_input = ledger.files.input_text()
    ranked = scraping.candidates(page.articles, part, real_input)
    examples = []
    for text, answer, sure, inherited in [candidate for candidate in ranked if candidate.sure] or ranked[:1]:
        example = Case("example", "", text, unchecked=(1, 2))
        if sure and answer:
            example = example.answered(part, answer, unchecked=True)
        elif part == 2:  # part 1's input usually serves part 2, but what part 2 shows may be no input for part 1
            example = example._replace(unchecked=(2,), draft_part=2)
        examples.append(_corrected(example, present) if inherited else example)
    return examples


def _add(day_files: DayFiles, example: Case, present: list[Case], *, takes_any: bool) -> list[Case]:
    """Write the example, and give all that the file then has. One input has one entry, with both answers."""
    for twin in present:
        is_same = (twin.text, twin.params) == (example.text, example.params)
        if is_same and twin.expected and example.expected.keys() - twin.expected.keys():
            [(part, answer)] = example.expected.items()
            revised = [each.answered(part, answer, unchecked=True) if each is twin else each for each in present]
            with suppress(UserError):  # a layout that cannot be edited may still be added to
                ExampleFile(day_files).revise(present, revised)
                return revised
    example, remarks = example._replace(name=free_name(present)), []
    if example.params and not takes_any and all(example.params != other.params for other in present):
        # The class may have no such attributes yet, and then real `params` would be an error.
        remarks = [params_line(example.params) + PARAMS_REMARK]
        example = example._replace(params={})
    ExampleFile(day_files).append(example, remarks)
    return [*present, example]


def _corrected(example: Case, present: Sequence[Case]) -> Case:
    """Part 2's example, on part 1's input as the user now has it."""
    firsts = [other for other in present if 1 in other.expected] or [
        other for other in present if other.parts_among([1])
    ]
    if first := next((other for other in firsts if other.text == example.text), firsts[0] if firsts else None):
        return example._replace(text=first.text, file=first.file, params=example.params or first.params)
    return example


def _is_news(example: Case, part: int, present: Sequence[Case]) -> bool:
    if not example.expected:
        return all(other.text != example.text for other in present) if part == 2 else not present
    # A draft of the same text may be this example with its wrong answer taken out, unless it stands for part 1.
    drafts = sum(other.text == example.text and not other.expected for other in present)
    return drafts <= (part == 2 and not any(1 in other.expected for other in present))
