"""The timings that `bench --save` keeps and `bench --compare` reads."""

import json
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.workspace.layout import Workspace

Baseline = dict[str, float]  # the least seconds, by `PART VARIANT FINGERPRINT`


def load_baseline(path: Path) -> Baseline:
    if not path.exists():
        return {}
    try:
        stored = json.loads(files.read_bytes(path))
        return {key: float(entry["min"]) for key, entry in stored.items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{files.shown(path)} is damaged. Delete it, then run `bench --save` again.") from None


def save_baseline(workspace: Workspace, path: Path, baseline: Baseline) -> None:
    stored = json.dumps({key: {"min": seconds} for key, seconds in baseline.items()}, indent=2)
    workspace.save_note(path, stored.encode(), durable=True)
