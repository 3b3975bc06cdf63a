"""What each part last gave on the account's input: `submit` sends it, and `status` shows its time."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from aoc import files
from aoc.day.registry import DEFAULT
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.results import Result
from aoc.text import decode, fingerprint
from aoc.workspace.cache import cached
from aoc.workspace.layout import CONFIG, SETTINGS, Workspace, puzzle_at

_NOISE_SECONDS = 0.005
_NOISE_FACTOR = 2  # days that are checked side by side slow each other


class Held(NamedTuple):
    variant: str
    seconds: float | None
    input_fingerprint: str
    dispute: str | None
    answer: str
    sources: Mapping[str, str]  # the fingerprint of each file behind it, by path from the root
    case: str | None = None  # the fingerprint of the input with its parameters


class HeldAnswers:
    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self._workspace = workspace
        self._puzzle = puzzle

    def keep(self, results: Sequence[Result], sources: Mapping[str, str], *, timed: bool) -> None:
        """Keep the first answer among the variants of one part."""
        row = next((row for row in results if row.answer), None)
        if not (row and row.answer and row.part and row.variant and row.case):
            return
        seconds = row.seconds if timed else None
        held = Held(
            row.variant, seconds, fingerprint(row.case.text), row.dispute, row.answer, sources, row.case.fingerprint
        )
        if not _says_the_same(held, self.load(row.part)):
            self.save(row.part, held)

    def keep_time(self, row: Result, sources: Mapping[str, str]) -> None:
        """For `status`, from `check` or `bench`. Nothing but the time changes in an answer that is held."""
        own_input = self._workspace.input_file(self._puzzle).name
        if not (row.part and row.case) or (row.source, row.label, row.variant) != ("input", own_input, DEFAULT):
            return
        held, seconds = self.load(row.part), row.seconds if row.answer else None
        if held is None:
            if row.status == "correct":
                self.keep([row], sources, timed=True)
            return
        # Only the time may change here: `check` shows no answer, and `submit` sends only what was shown.
        retimed = held._replace(seconds=seconds)
        if _says_the_same(retimed, held):  # first, as what follows reads every source again
            return
        is_outdated = held.input_fingerprint != fingerprint(row.case.text) or self._workspace.changed(
            held.sources, sources
        )
        if is_outdated or _is_far_from(seconds, held.seconds):
            self.save(row.part, retimed)

    def save(self, part: int, held: Held) -> None:
        import json

        try:
            self._workspace.save_note(self._file(part, ".json"), json.dumps(held._asdict()).encode("ascii"))
        except UserError:  # a read-only or full disk still runs, but an older answer must not stand for this one
            self.drop(part)

    def load(self, part: int) -> Held | None:
        with suppress(OSError, ValueError, TypeError):  # damaged counts as absent: the next run writes it anew
            if (data := self._workspace.read_note(path := self._file(part, ".json"))) is None:
                return self._load_format_1(part)
            fields = dict(self._parsed(path, data))
            failed = fields.pop("failed_example", None)  # format 2 kept this here, and it voids the answer
            held = Held(**fields)
            return held._replace(sources={**held.sources, f"the result of {failed}": "failed"}) if failed else held
        return None

    def load_to_send(self, part: int) -> Held | None:
        """Before format 4, a script's answer did not name the settings behind it, nor a command's other sources."""
        held, workspace = self.load(part), self._workspace
        if held is None or SETTINGS in held.sources or not workspace.choice_of(self._puzzle):
            return held
        saved_at = max(files.stamp(self._file(part, suffix))[0] for suffix in (".json", ".txt"))
        is_unknown = workspace.config.command or files.stamp(workspace.root / CONFIG)[0] > saved_at
        return held._replace(sources={**held.sources, SETTINGS: "unknown"}) if is_unknown else held

    def drop(self, part: int) -> None:
        for suffix in ".txt", ".json":
            self._workspace.remove_note(self._file(part, suffix))

    def _parsed(self, path: Path, data: bytes) -> Any:
        """Through the cache, so that a solved day's run need not import `json`."""
        return cached(self._workspace, path, data, lambda source: import_module("json").loads(source))

    def _load_format_1(self, part: int) -> Held:
        """It names no sources, so each of the day's files that is newer than it counts as changed."""
        path = self._file(part, ".txt")
        text, end, rest = decode(self._workspace.read_note(path) or b"").rpartition("\n.\n")
        variant, seconds, input_fingerprint, dispute, answer = text.split("\n", 4) if end and not rest else []
        code = [*self._workspace.day_files(self._puzzle), self._workspace.examples_file(self._puzzle)]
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


def _is_far_from(new: float | None, old: float | None) -> bool:
    return new is not None and (old is None or max(new, old) > _NOISE_FACTOR * min(new, old))


def _says_the_same(new: Held, old: Held | None) -> bool:
    """Then it is not written again, which would take longer than a quick part does."""
    if not (old and old.seconds and new.seconds):
        return False
    return abs(new.seconds - old.seconds) < _NOISE_SECONDS and new._replace(seconds=old.seconds) == old
