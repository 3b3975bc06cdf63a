"""What each part last gave on the account's input: `submit` sends it, and `status` shows its time."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.results import Result
from aoc.text import fingerprint
from aoc.workspace.layout import Workspace

_END = "\n.\n"  # plain lines, to spare every run the import of json; this shows that they are whole


class Held(NamedTuple):
    variant: str
    seconds: float | None
    input_fingerprint: str
    dispute: str | None
    answer: str


class HeldAnswers:
    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self._workspace = workspace
        self._puzzle = puzzle

    def load(self, part: int) -> Held | None:
        with suppress(OSError, ValueError):  # damaged counts as absent: the next run writes it anew
            text = self._file(part).read_text(encoding="utf-8")
            variant, seconds, input_fingerprint, dispute, answer = text.removesuffix(_END).split("\n", 4)
            if text.endswith(_END):
                return Held(variant, float(seconds) if seconds else None, input_fingerprint, dispute or None, answer)
        return None

    def keep(self, results: Sequence[Result], *, timed: bool) -> None:
        """Keep the first answer among the variants of one part."""
        row = next((row for row in results if row.answer), None)
        if row and row.answer and row.part and row.case:
            fields = row.variant, timed and row.seconds, fingerprint(row.case.text), row.dispute
            text = "\n".join([*(str(field or "").replace("\n", " ") for field in fields), row.answer]) + _END
            with suppress(UserError):  # a read-only workspace still runs
                self._workspace.save_note(self._file(row.part), text.encode("utf-8", "replace"))

    def forget(self, part: int, variants: Collection[str | None]) -> None:
        """Drop an answer from one of these variants, which have since failed an example."""
        if (held := self.load(part)) and held.variant in variants:
            with suppress(OSError):
                self._file(part).unlink()

    def _file(self, part: int) -> Path:
        return self._workspace.note_file("runs", self._puzzle, f"-{part}.txt")
