"""The files that start a day. Nothing here overwrites."""

import re
from html import unescape

from aoc import files
from aoc.events import Noted
from aoc.puzzle import Puzzle
from aoc.site.page import Page
from aoc.workspace.layout import Workspace
from aoc.workspace.scaffold import create

_DAY = '''\
"""$url"""

from aoc import Solution, main


class Day$dd(Solution):
    def part_1(self) -> int:
        raise NotImplementedError
'''
_PART_2 = """
    def part_2(self) -> int:
        raise NotImplementedError
"""
_RUN_BUTTON = """

if __name__ == "__main__":
    main(__file__)
"""
_APOSTROPHE = "\u2019"  # unlike the plain one, it ends no string
_EXAMPLES = """\
# Examples are written like this; part_2, name and params are optional.
#
# - input: |
#     the lines of the example
#   part_1: 42
"""


def needs_title(workspace: Workspace, puzzle: Puzzle) -> bool:
    """Whether the day is yet to be written, and has the puzzle's title in its name or its text."""
    return not workspace.day_file(puzzle).exists() and "$title" in "".join(_template(workspace, puzzle))


def scaffold_day(workspace: Workspace, puzzle: Puzzle, page: Page | None = None) -> list[Noted]:
    name, code = _template(workspace, puzzle)
    title = _title(page) or f"Day {puzzle.day}"
    values = {"year": puzzle.year, "day": puzzle.day, "dd": f"{puzzle.day:02}", "url": puzzle.url, "title": title}
    for word, value in values.items():
        code = code.replace(f"${word}", str(value))
    # A pattern passes over the names of tests and templates.
    slug = "_".join(re.findall(r"\b(?!tests?\b|template\b)[a-z0-9]+", title.lower().replace(_APOSTROPHE, ""))) or "day"
    file = workspace.day_file(puzzle)
    contents = {file if file.exists() else workspace.root / name.replace("$title", slug): code}
    if not workspace.examples_file(puzzle).with_suffix(".yml").exists():  # ours would hide that slip
        contents[workspace.examples_file(puzzle)] = _EXAMPLES
    return create(contents)


def _template(workspace: Workspace, puzzle: Puzzle) -> tuple[str, str]:
    """Return the name and the text of a new day, with their placeholders."""
    file = workspace.file_for(puzzle, 1)
    own = workspace.days / f"template{file.suffix}"
    code = files.read_text(own) if own.exists() else workspace.starter_for(puzzle, file.suffix)
    return workspace.name_of(file), _DAY + _PART_2 * (not puzzle.is_last) + _RUN_BUTTON if code is None else code


def _title(page: Page | None) -> str:
    """Return the title on one line, with no sign that could end or escape a string or a comment in any language."""
    heading = page and re.search(r"(?s)<h2[^>]*>--- Day \d+: (.*?) ---</h2>", page.articles[0])
    text = unescape(re.sub(r"<[^>]*>", "", heading[1])) if heading else ""
    return " ".join(re.sub(rf"[^\w ,.:!?(){_APOSTROPHE}-]", " ", text.replace("'", _APOSTROPHE)).split())
