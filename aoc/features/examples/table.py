"""The examples of past puzzles, which advent-of-code-data looks up in a table."""

import json
from importlib.metadata import entry_points
from importlib.resources import files

from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.site.page import Page
from aoc.text import normalise


def looked_up(page: Page, puzzle: Puzzle, part: int) -> list[Case] | None:
    """Return the part's examples, or None if the table does not cover the puzzle or its page."""
    try:
        table = json.loads((files("aocd_example_parser") / "examples.json").read_bytes())
        if f"{puzzle.year}/{puzzle.day:02}" > max(key for key in table if key[0].isdigit()):
            return None  # aocd would only guess
        from aocd.examples import Page as AocdPage

        found = entry_points(group="adventofcode.examples")["reference"].load()(AocdPage.from_raw(page.html), [])
    except Exception:  # it indexes blindly into the page, and no examples is a fair result
        return None
    return [
        Case("example", "", text, {part: answer}, each.extra or {}, unchecked=(part,))
        for each in found
        if (answer := each.answers[part - 1] or "").strip() and (text := normalise(each.input_data)).strip()
    ]
