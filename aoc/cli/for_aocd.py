"""The plugin for advent-of-code-data's own `aoc` runner."""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from traceback import walk_stack

from aoc.day.answer import is_picture
from aoc.day.registry import DEFAULT
from aoc.errors import DayError
from aoc.puzzle import Puzzle
from aoc.results import Case, Result
from aoc.run.day import Day
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Settings
from aoc.submit.ledger import Ledger, open_ledger
from aoc.submit.rules import Claim, objection
from aoc.text import normalise
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import find_root, nearest_root

_STARTED_IN = "AOC_STARTED_IN"


def solve(year: int, day: int, data: str) -> tuple[str | None, str | None]:
    """Both answers, with None for a part that has none."""
    folders = [Path(name).resolve() for name in (os.getenv(_STARTED_IN), ".", os.getenv("PWD")) if name]
    workspace = open_workspace(find_root(next(filter(nearest_root, folders), folders[0])))
    puzzle = Puzzle(year, day)
    if not workspace.day_file(puzzle).is_file():
        return None, None
    ledger = open_ledger(workspace, puzzle)
    with closing(LocalRunner(workspace, puzzle, Settings())) as runner:
        loaded = Day(runner, ledger.files)
        extra = json.loads(os.getenv("AOCD_EXTRA") or "{}")  # named by aocd, so a day may not know them all
        known = loaded.outline.parameters
        params = {name: value for name, value in extra.items() if known is None or name in known}
        examples = [example for example in ledger.files.examples(known) if example.expected]
        for [job] in loaded.jobs(examples, puzzle.parts, DEFAULT):
            loaded.result(job)  # a failure becomes evidence
        jobs = loaded.jobs([Case("input", "data", normalise(data), {}, params)], puzzle.parts, DEFAULT)
        results = [loaded.result(job) for [job] in jobs]
        sources = workspace.behind(puzzle, runner.unwatched.all | runner.sources)

    answers = [_fit_to_send(row, sources, ledger) for row in results]
    for failure in filter(None, (row.failure for row in results)):
        if not any(answers):  # an example may be for one part only, so the other's answer still counts
            raise DayError(failure.headline)
        print(failure, file=sys.stderr)
    return answers[0], None if puzzle.is_last else answers[1]


def _fit_to_send(result: Result, sources: Mapping[str, str], ledger: Ledger) -> str | None:
    """aocd posts whatever it is given, so it gets no answer that our own rules would never send."""
    if not (result.answer and result.part and result.case) or is_picture(result.answer):
        return None
    claim = Claim(result.puzzle, result.part, result.answer, result.case, result.variant, sources)
    evidence = ledger.files.evidence_on(result.part, result.case, sources)._replace(changed=None)  # it has just run
    outcome = objection(claim, evidence, ledger.record(result.part, result.case.text))
    if reason := outcome.reason if outcome else result.doubt:
        print(f"Part {result.part} gave {result.answer}, which is held back: {reason}.", file=sys.stderr)
        return None
    return result.answer


def _note_starting_folder() -> None:
    """aocd changes to a scratch folder before it imports us; only its caller's frame knows where it was."""
    for frame, _ in walk_stack(sys._getframe()):
        if frame.f_globals.get("__name__") == "aocd.runner" and "prev" in frame.f_locals:
            os.environ[_STARTED_IN] = str(frame.f_locals["prev"])  # the child process inherits this


_note_starting_folder()
