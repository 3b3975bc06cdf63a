"""A day's own instance, for a REPL or a notebook."""

import sys

from aoc.errors import UserError
from aoc.flow.ledger import open_ledger
from aoc.runner.loader import DayLoader
from aoc.runner.program import instantiate
from aoc.solution import Solution, parameters
from aoc.workspace import selection
from aoc.workspace.documents import example_named, load_examples, load_input, open_workspace


def instance(year: int, day: int, example: str | None) -> Solution:
    """Its modules stay imported, as after an `import`, and whatever it raises is left as it is."""
    workspace = open_workspace()
    [puzzle] = selection.written_days(workspace, [str(year), str(day)])
    if workspace.script_file(puzzle):
        raise UserError(f"{puzzle} is a script, which has no instance. Run it with {puzzle.command('run')}.")
    if str(workspace.root) not in sys.path:
        sys.path.insert(0, str(workspace.root))
    loader = DayLoader(workspace, puzzle, lambda read: None)
    loader.swap({})
    sys.meta_path.insert(0, loader)
    try:
        cls = loader.load_class()
    finally:
        sys.meta_path.remove(loader)
    if example is not None:
        return instantiate(
            cls, example_named(example, load_examples(workspace, puzzle, parameters(cls)))[0], debug=False
        )
    if not workspace.input_file(puzzle).exists():
        open_ledger(workspace, puzzle).fetch_input()
    return instantiate(cls, load_input(workspace, workspace.input_file(puzzle)), debug=False)
