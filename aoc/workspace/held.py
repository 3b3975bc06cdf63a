"""What each part last gave on the account's input: `submit` sends it, and `status` shows its time."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.results import Result
from aoc.text import fingerprint
from aoc.workspace import files
from aoc.workspace.layout import Workspace, puzzle_at

_NOISE_SECONDS = 0.005


class Held(NamedTuple):
    variant: str
    seconds: float | None
    input_fingerprint: str
    dispute: str | None
    answer: str
    sources: Mapping[str, str]  # the fingerprint of each file of code or examples behind it, by path from the root
    failed_example: str | None = None  # one that its code has since been seen to fail


class HeldAnswers:
    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self._workspace = workspace
        self._puzzle = puzzle

    def keep(self, results: Sequence[Result], sources: Mapping[str, str], *, timed: bool) -> None:
        """Keep the first answer among the variants of one part."""
        row = next((row for row in results if row.answer), None)
        if row and row.answer and row.part and row.variant and row.case:
            seconds = row.seconds if timed else None
            held = Held(row.variant, seconds, fingerprint(row.case.text), row.dispute, row.answer, sources)
            if not _says_the_same(held, self.load(row.part)):
                self._save(row.part, held)

    def distrust(self, results: Iterable[Result]) -> None:
        """Take note of each example that a held answer's variant has failed."""
        for row in results:
            if row.refutes and row.part and (held := self.load(row.part)) and held.variant == row.variant:
                self._save(row.part, held._replace(failed_example=row.label))

    def why_stale(self, held: Held, input_text: str | None) -> str | None:
        if input_text is None or fingerprint(input_text) != held.input_fingerprint:
            return "the input has changed since"
        if changed := self.changed(held.sources):
            return f"{changed} has changed since"
        return held.failed_example and f"its code has failed {held.failed_example}"

    def changed(self, sources: Mapping[str, str]) -> str | None:
        """The first of these files that is no longer as it was."""
        return next((name for name, before in sources.items() if self._fingerprint(name) != before), None)

    def load(self, part: int) -> Held | None:
        with suppress(OSError, ValueError, TypeError):  # damaged counts as absent: the next run writes it anew
            path = self._file(part, ".json")
            return Held(**json.loads(path.read_bytes())) if path.exists() else self._load_format_1(part)
        return None

    def _save(self, part: int, held: Held) -> None:
        try:
            self._workspace.save_note(self._file(part, ".json"), json.dumps(held._asdict()).encode("ascii"))
        except UserError:  # a read-only or full disk still runs, but an older answer must not stand for this one
            for suffix in ".txt", ".json":
                with suppress(OSError):
                    self._file(part, suffix).unlink()

    def _fingerprint(self, name: str) -> str:
        return files.fingerprint_of(self._workspace.root / name)

    def _load_format_1(self, part: int) -> Held:
        """It names no sources, so each of the day's files that is newer than it counts as changed."""
        path = self._file(part, ".txt")
        text, end, rest = path.read_text(encoding="utf-8").rpartition("\n.\n")
        variant, seconds, input_fingerprint, dispute, answer = text.split("\n", 4) if end and not rest else []
        code = [self._workspace.day_file(self._puzzle), self._workspace.examples_file(self._puzzle)]
        shared = list(self._workspace.days.rglob("*.py"))
        code += [file for file in shared if not puzzle_at(file)]
        for file in filter(Path.is_file, code):  # the list grows by each day that a file in it names
            content = file.read_bytes()
            code += [day for day in shared if day not in code and day.stem.encode() in content]
        newer = [file for file in code if file.is_file() and file.stat().st_mtime > path.stat().st_mtime]
        sources = {
            self._workspace.name_of(file): "older" if file in newer else files.fingerprint_of(file) for file in code
        }
        return Held(variant, float(seconds) if seconds else None, input_fingerprint, dispute or None, answer, sources)

    def _file(self, part: int, suffix: str) -> Path:
        return self._workspace.note_file("runs", self._puzzle, f"-{part}{suffix}")


def _says_the_same(new: Held, old: Held | None) -> bool:
    """Then it is not written again, which would take longer than a quick part does."""
    if not (old and old.seconds and new.seconds):
        return False
    return abs(new.seconds - old.seconds) < _NOISE_SECONDS and new._replace(seconds=old.seconds) == old
