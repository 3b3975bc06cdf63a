"""Why a day may be unsolved though its author has written it."""

from aoc.features.scripts.survey import credible_patterns, list_files
from aoc.results import Result
from aoc.workspace.layout import Workspace


def with_other_files(result: Result, workspace: Workspace) -> Result:
    """Name the files that look like this day's, and that we do not run."""
    root, puzzle = workspace.root, result.puzzle
    paths = [path for path in list_files(root) if str(puzzle.day) in path]
    found = credible_patterns(root, paths, workspace.config.year or puzzle.year).values()
    named = {path for matches in found for path in matches if matches[path].date == puzzle}
    if others := ", ".join(sorted(named.difference(map(workspace.name_of, workspace.day_files(puzzle))))):
        ran = workspace.name_of(workspace.day_file(puzzle))
        notes = f"This ran {ran}, not {others}. To change that, move the first away and run `python -m aoc init`."
        return result._replace(notes=result.notes or notes)
    return result
