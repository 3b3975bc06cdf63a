"""From a puzzle's page to unchecked examples in the day's file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from aoc import files, scraping
from aoc.errors import UserError
from aoc.events import Events, Noted
from aoc.flow.ledger import Ledger
from aoc.puzzle import Puzzle
from aoc.results import Case, Step
from aoc.site.example_table import looked_up
from aoc.site.page import Page
from aoc.workspace.example_edit import append_example, params_line


def draft_examples(ledger: Ledger) -> Events:
    """Add examples for each part that has none with an answer."""
    workspace, puzzle = ledger.files.workspace, ledger.puzzle
    present = ledger.files.examples()
    if not (missing := [part for part in puzzle.parts if not any(part in example.expected for example in present)]):
        return
    page = ledger.cached_page()
    if page is None or len(page.articles) < len(puzzle.parts):
        page = ledger.fetch_page()
    path, is_script = workspace.examples_file(puzzle), bool(workspace.script_file(puzzle))
    for part in (part for part in missing if part <= len(page.articles)):
        found = [each for each in scraped(ledger, page, part, present) if _is_news(each, part, present)]
        for example in found:
            present.append(_append(path, example._replace(name=str(len(present) + 1)), present, takes_any=is_script))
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
                each._replace(expected={part: each.expected[part]}) for each in table if part in each.expected
            )
        ]
    real_input = None
    with suppress(UserError):  # `run` says what is wrong with it
        real_input = ledger.files.input_text()
    ranked = scraping.candidates(page.articles, part, real_input)
    examples = []
    for text, answer, sure, inherited in [candidate for candidate in ranked if candidate.sure] or ranked[:1]:
        example = Case("example", "", text, {part: answer} if sure and answer else {}, unchecked=True)
        examples.append(_corrected(example, present) if inherited else example)
    return examples


def _append(path: Path, example: Case, present: Sequence[Case], *, takes_any: bool) -> Case:
    remarks = []
    if example.params and not takes_any and all(example.params != other.params for other in present):
        # The class may have no such attributes yet, and then real `params` would be an error.
        remarks = [f"{params_line(example.params)}  # uncomment once the class has these attributes"]
        example = example._replace(params={})
    append_example(path, example, remarks)
    return example


def _corrected(example: Case, present: Sequence[Case]) -> Case:
    """Part 2's example, on part 1's input as the user now has it."""
    firsts = [other for other in present if 1 in other.expected] or [other for other in present if not other.expected]
    if first := next((other for other in firsts if other.text == example.text), firsts[0] if firsts else None):
        return example._replace(text=first.text, file=first.file, params=example.params or first.params)
    return example


def _is_news(example: Case, part: int, present: Sequence[Case]) -> bool:
    if not example.expected:
        return all(other.text != example.text for other in present) if part == 2 else not present
    # A draft of the same text may be this example with its wrong answer taken out, unless it stands for part 1.
    drafts = sum(other.text == example.text and not other.expected for other in present)
    return drafts <= (part == 2 and not any(1 in other.expected for other in present))
