"""One account's folder in advent-of-code-data's cache, used in its formats without importing it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.site.replies import Reply, read_reply
from aoc.text import input_text

_LETTERS = {1: "a", 2: "b"}
_PARTS = {"a": 1, "b": 2}


class Post(NamedTuple):
    """An answer that was sent, and what the site said."""

    part: int
    answer: str
    reply: Reply
    when: float


class Unanswered(NamedTuple):
    """An answer that has left, and whose reply was not kept."""

    part: int
    answer: str
    is_told: bool = False  # the user has seen an error for it


class Account:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name

    def cached_input(self, puzzle: Puzzle) -> str | None:
        with suppress(OSError, ValueError):  # aocd keeps any reply for good, an error page too
            data = self._file(puzzle, "_input.txt").read_bytes()
            return input_text(data) if data.endswith(b"\n") else None  # else it was cut off
        return None

    def cache_input(self, puzzle: Puzzle, text: str) -> None:
        files.replace(self._file(puzzle, "_input.txt"), f"{text}\n".encode())

    def posts(self, puzzle: Puzzle) -> list[Post]:
        with _entries(self._file(puzzle, "_post.json")) as entries:
            return [
                Post(
                    _PARTS[entry["part"]],
                    str(entry["value"]).strip(),
                    read_reply(entry["message"]),
                    datetime.fromisoformat(entry["when"]).timestamp(),
                )
                for entry in entries
            ]

    def add_post(self, puzzle: Puzzle, post: Post) -> None:
        when = datetime.fromtimestamp(post.when, UTC).isoformat(sep=" ")
        entry = {"part": _LETTERS[post.part], "value": post.answer, "when": when, "message": post.reply.message}
        with _entries(path := self._file(puzzle, "_post.json")) as entries:
            files.replace(path, json.dumps([*entries, entry], indent=2).encode("ascii"))

    def answers(self, puzzle: Puzzle) -> dict[int, str]:
        paths = {part: self._answer_file(puzzle, part) for part in puzzle.parts}
        return {part: text for part, path in paths.items() if path.exists() and (text := files.read_text(path).strip())}

    def set_answers(self, puzzle: Puzzle, answers: Mapping[int, str]) -> None:
        for part, _ in self.answers(puzzle).items() ^ answers.items():
            _keep(self._answer_file(puzzle, part), answers.get(part, ""))

    def unanswered(self, puzzle: Puzzle) -> list[Unanswered]:
        with _entries(self._file(puzzle, "_unanswered.json")) as entries:
            return [Unanswered(int(part), str(answer), any(told)) for part, answer, *told in entries]

    def set_unanswered(self, puzzle: Puzzle, sent: Sequence[Unanswered]) -> None:
        _keep(self._file(puzzle, "_unanswered.json"), json.dumps(sent) if sent else "")

    def foreign_inputs(self, puzzle: Puzzle) -> list[str]:
        """The fingerprint of each text that the site has been seen not to give this account."""
        path = self._file(puzzle, "_foreign.txt")
        return files.read_text(path).split() if path.exists() else []

    def set_foreign_inputs(self, puzzle: Puzzle, fingerprints: Sequence[str]) -> None:
        _keep(self._file(puzzle, "_foreign.txt"), "\n".join(fingerprints))

    def lock(self, name: str) -> AbstractContextManager[None]:
        return files.locked(self.folder / f"{name}.lock")

    def _file(self, puzzle: Puzzle, suffix: str) -> Path:
        return self.folder / f"{puzzle.year}_{puzzle.day:02}{suffix}"

    def _answer_file(self, puzzle: Puzzle, part: int) -> Path:
        return self._file(puzzle, f"{_LETTERS[part]}_answer.txt")


def _keep(path: Path, text: str) -> None:
    """With no text there is no file."""
    if text:
        files.replace(path, text.encode("utf-8"))
    else:
        with suppress(OSError):
            path.unlink()


@contextmanager
def _entries(path: Path) -> Iterator[Any]:
    try:
        yield json.loads(files.read_bytes(path)) if path.exists() else []
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(
            f"{path} is damaged, so earlier guesses are unknown and nothing is sent. "
            "Mend it, or move it away to forget them."
        ) from None
