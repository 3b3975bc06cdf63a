"""The timings that `bench --save` keeps and `bench --compare` reads."""

import json

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace.layout import Workspace

Baseline = dict[str, float]  # the least seconds, by `PART VARIANT FINGERPRINT`


def load_baseline(workspace: Workspace, puzzle: Puzzle) -> Baseline:
    path = workspace.note_file("baseline", puzzle, ".json")
    if not path.exists():
        return {}
    try:
        stored = json.loads(files.read_bytes(path))
        return {key: float(entry["min"]) for key, entry in stored.items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{files.shown(path)} is damaged. Delete it, then run `bench --save` again.") from None


def save_baseline(workspace: Workspace, puzzle: Puzzle, timings: Baseline) -> None:
    readings = load_baseline(workspace, puzzle) | timings
    merged = json.dumps({key: {"min": seconds} for key, seconds in readings.items()}, indent=2)
    workspace.save_note(workspace.note_file("baseline", puzzle, ".json"), merged.encode("ascii"), durable=True)
