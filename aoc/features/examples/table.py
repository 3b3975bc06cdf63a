"""The examples of past puzzles, which advent-of-code-data looks up in a table."""

import json
from importlib.metadata import entry_points
from importlib.resources import files

from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.site.page import Page
from aoc.text import normalise


def looked_up(page: Page, puzzle: Puzzle) -> list[Case]:
    """None for a puzzle that is newer than the table, where aocd would only guess."""
    try:
        table = json.loads((files("aocd_example_parser") / "examples.json").read_bytes())
        if f"{puzzle.year}/{puzzle.day:02}" > max(key for key in table if key[0].isdigit()):
            return []
        from aocd.examples import Page as AocdPage

        found = entry_points(group="adventofcode.examples")["reference"].load()(AocdPage.from_raw(page.html), [])
    except Exception:  # it indexes blindly into the page, and no examples is a fair result
        return []
    examples = []
    for example in found:
        answers = {part: text for part, text in enumerate(example.answers, start=1) if text and text.strip()}
        if (text := normalise(example.input_data)).strip() and answers:
            examples.append(Case("example", "", text, answers, example.extra or {}, unchecked=tuple(answers)))
    return examples
