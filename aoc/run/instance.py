"""A day's own instance, for a REPL or a notebook."""

import sys
import time

from aoc.day.solution import Solution, parameters
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.runner.loader import DayLoader
from aoc.runner.program import instantiate
from aoc.submit.ledger import open_ledger
from aoc.workspace import selection
from aoc.workspace.documents import example_named, load_examples, load_input, open_workspace
from aoc.workspace.layout import Workspace


def instance(year: int, day: int, example: str | None) -> Solution:
    """A day that is not written is a plain `Solution`, to look at the input with."""
    workspace = open_workspace()
    puzzle = selection.one_day(workspace, [str(year), str(day)], written=False)
    if workspace.choice_of(puzzle):
        raise UserError(f"{puzzle} is a script, which has no instance. Run it with {puzzle.command('run')}.")
    is_written = workspace.day_file(puzzle).is_file()
    cls = _class_of(workspace, puzzle) if is_written else Solution
    if example is not None:
        case = example_named(example, load_examples(workspace, puzzle, parameters(cls) if is_written else None))[0]
        return instantiate(cls, case if is_written else case._replace(params={}), debug=False)
    if not workspace.input_file(puzzle).exists():
        puzzle.require_unlocked(time.time())
        open_ledger(workspace, puzzle).fetch_input()
    return instantiate(cls, load_input(workspace, workspace.input_file(puzzle)), debug=False)


def _class_of(workspace: Workspace, puzzle: Puzzle) -> type[Solution]:
    """Its modules stay imported, as after an `import`, and whatever it raises is left as it is."""
    loader: DayLoader = (workspace.loader_for(puzzle) or DayLoader)(workspace, puzzle, lambda read: None)
    sys.path[:0] = [folder for folder in map(str, loader.import_path) if folder not in sys.path]
    loader.swap({})
    sys.meta_path.insert(0, loader)
    try:
        return loader.load_class()
    finally:
        sys.meta_path.remove(loader)
