"""The timings that `bench --save` keeps and `bench --compare` reads."""

import json
from typing import NamedTuple

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace import files
from aoc.workspace.layout import Workspace


class Reading(NamedTuple):
    min: float
    pace: float


Baseline = dict[str, Reading]  # by `PART VARIANT FINGERPRINT`


def load_baseline(workspace: Workspace, puzzle: Puzzle) -> Baseline:
    path = workspace.note_file("baseline", puzzle, ".json")
    if not path.exists():
        return {}
    try:
        stored = json.loads(files.read_bytes(path))
        return {key: Reading(float(entry["min"]), float(entry["pace"])) for key, entry in stored.items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{files.shown(path)} is damaged. Delete it, then run `bench --save` again.") from None


def save_baseline(workspace: Workspace, puzzle: Puzzle, timings: Baseline) -> None:
    readings = load_baseline(workspace, puzzle) | timings
    merged = json.dumps({key: reading._asdict() for key, reading in readings.items()}, indent=2)
    workspace.save_note(workspace.note_file("baseline", puzzle, ".json"), merged.encode("ascii"), durable=True)
