"""`check` in a repository of scripts, where a day with recorded answers may be one that no pattern has found."""

import time
from argparse import Namespace

from aoc.cli import check
from aoc.cli.output import Output
from aoc.events import Noted
from aoc.puzzle import FIRST_YEAR, event, latest
from aoc.workspace import selection


def main(args: Namespace, output: Output) -> None:
    check.main(args, output)
    workspace = selection.workspace_for(args.days)
    if not workspace.config.scripts:
        return
    year, named = selection.parse_words(workspace, args.days) if args.days else (None, [])
    years = [year] if year else range(FIRST_YEAR, latest(time.time()).year + 1)
    puzzles = named or [puzzle for each in years for puzzle in event(each)]
    solved = (puzzle for puzzle in puzzles if workspace.answers_file(puzzle).exists())
    if missing := ", ".join(str(puzzle) for puzzle in solved if not workspace.day_file(puzzle).is_file()):
        output.take(Noted(f"Missing, with recorded answers but no file that `scripts` names: {missing}.", "warning"))
