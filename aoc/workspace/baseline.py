"""The timings that `bench --save` keeps and `bench --compare` reads."""

import json

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace import files
from aoc.workspace.layout import Workspace

Baseline = dict[str, float]  # the least seconds, by `PART VARIANT FINGERPRINT`


def load_baseline(workspace: Workspace, puzzle: Puzzle) -> Baseline:
    path = workspace.note_file("baseline", puzzle, ".json")
    if not path.exists():
        return {}
    try:
        return {key: float(seconds) for key, seconds in json.loads(files.read_bytes(path))["min"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{files.shown(path)} is damaged. Delete it, then run `bench --save` again.") from None


def save_baseline(workspace: Workspace, puzzle: Puzzle, timings: Baseline) -> None:
    merged = json.dumps({"min": load_baseline(workspace, puzzle) | timings}, indent=2)
    workspace.save_note(workspace.note_file("baseline", puzzle, ".json"), merged.encode("ascii"), durable=True)
