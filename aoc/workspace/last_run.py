"""What each part last gave on the account's input: `submit` sends it, and `status` shows its time."""

import json
from contextlib import suppress
from typing import NamedTuple

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace.layout import Workspace


class LastRun(NamedTuple):
    answer: str
    variant: str
    seconds: float | None
    input: str  # a fingerprint
    dispute: str | None


def load_last_run(workspace: Workspace, puzzle: Puzzle, part: int) -> LastRun | None:
    with suppress(OSError, ValueError, TypeError):  # damaged counts as absent: the next run writes it anew
        return LastRun(**json.loads(workspace.note_file("runs", puzzle, f"-{part}.json").read_bytes()))
    return None


def save_last_run(workspace: Workspace, puzzle: Puzzle, part: int, run: LastRun) -> None:
    with suppress(UserError):  # a read-only workspace still runs
        note = workspace.note_file("runs", puzzle, f"-{part}.json")
        workspace.save_note(note, json.dumps(run._asdict()).encode("utf-8"))
