"""What each part last gave on the account's input: `submit` sends it, and `status` shows its time."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace.layout import Workspace

_END = "\n.\n"  # plain lines, to spare every run the import of json; this shows that they are whole


class LastRun(NamedTuple):
    variant: str
    seconds: float | None
    input: str  # a fingerprint
    dispute: str | None
    answer: str


def load_last_run(workspace: Workspace, puzzle: Puzzle, part: int) -> LastRun | None:
    with suppress(OSError, ValueError):  # damaged counts as absent: the next run writes it anew
        text = _file(workspace, puzzle, part).read_text(encoding="utf-8")
        variant, seconds, input, dispute, answer = text.removesuffix(_END).split("\n", 4)
        if text.endswith(_END):
            return LastRun(variant, float(seconds) if seconds else None, input, dispute or None, answer)
    return None


def save_last_run(workspace: Workspace, puzzle: Puzzle, part: int, run: LastRun) -> None:
    lines = [str(field or "").replace("\n", " ") for field in run[:-1]]
    text = "\n".join([*lines, run.answer]) + _END
    with suppress(UserError):  # a read-only workspace still runs
        workspace.save_note(_file(workspace, puzzle, part), text.encode("utf-8", "replace"))


def forget_last_run(workspace: Workspace, puzzle: Puzzle, part: int, variants: Collection[str | None]) -> None:
    """Drop an answer from one of these variants, which have since failed an example."""
    if (run := load_last_run(workspace, puzzle, part)) and run.variant in variants:
        with suppress(OSError):
            _file(workspace, puzzle, part).unlink()


def _file(workspace: Workspace, puzzle: Puzzle, part: int) -> Path:
    return workspace.note_file("runs", puzzle, f"-{part}.txt")
