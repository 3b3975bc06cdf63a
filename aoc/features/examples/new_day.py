"""The files that start a day. Nothing here overwrites."""

from aoc import files
from aoc.events import Noted
from aoc.puzzle import Puzzle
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
_EXAMPLES = """\
# Examples are written like this; part_2, name and params are optional.
#
# - input: |
#     the lines of the example
#   part_1: 42
"""


def scaffold_day(workspace: Workspace, puzzle: Puzzle) -> list[Noted]:
    own_template = workspace.days / "template.py"
    code = (
        files.read_text(own_template) if own_template.exists() else _DAY + _PART_2 * (not puzzle.is_last) + _RUN_BUTTON
    )
    for name, value in {"year": puzzle.year, "day": puzzle.day, "dd": f"{puzzle.day:02}", "url": puzzle.url}.items():
        code = code.replace(f"${name}", str(value))
    contents = {workspace.day_file(puzzle): code}
    if not workspace.examples_file(puzzle).with_suffix(".yml").exists():  # ours would hide that slip
        contents[workspace.examples_file(puzzle)] = _EXAMPLES
    return create(contents)
