"""The wrong guesses of a day, kept in the workspace too, which outlives a container's home folder."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace.layout import Workspace


class WrongGuess(NamedTuple):
    part: int
    answer: str
    verdict: str
    account: str
    input: str | None  # its fingerprint, unless the input had not been fetched


def load(workspace: Workspace, puzzle: Puzzle) -> list[WrongGuess]:
    path = workspace.note_file("guesses", puzzle, ".json")
    try:
        return [WrongGuess(**entry) for entry in json.loads(workspace.read_note(path) or b"[]")]
    except (OSError, ValueError, TypeError):
        raise UserError(
            f"{files.shown(path)} is damaged, so earlier guesses are unknown and nothing is sent. "
            "Mend it, or delete it to forget them."
        ) from None


def add(workspace: Workspace, puzzle: Puzzle, guesses: Sequence[WrongGuess]) -> None:
    kept = load(workspace, puzzle)
    if new := [guess for guess in guesses if guess not in kept]:
        text = json.dumps([guess._asdict() for guess in [*kept, *new]], indent=2)
        workspace.save_note(workspace.note_file("guesses", puzzle, ".json"), text.encode("ascii"), durable=True)
