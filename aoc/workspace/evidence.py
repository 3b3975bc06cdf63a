"""What a day's code has been seen to do, kept for as long as it can speak against an answer.

Each observation is a file of its own, named by its content, so two runs at once need no lock and lose nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from zlib import crc32

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.results import Case, Observation, Result
from aoc.workspace.held import HeldAnswers
from aoc.workspace.layout import Workspace

_MOST_FILES = 40  # beyond these, the ones that no longer count are removed
_MOST_ANSWERS = 3  # of one variant on one case: enough to show that they vary


class EvidenceStore:
    def __init__(self, workspace: Workspace, puzzle: Puzzle, cases: Callable[[], Sequence[Case]]) -> None:
        """`cases` gives the day's examples and inputs as they are now."""
        self._workspace, self._puzzle, self._cases = workspace, puzzle, cases
        self._folder = workspace.note_file("evidence", puzzle, "")
        self._unkept: list[Observation] = []
        self._fault: str | None = None

    def record(self, result: Result, sources: Mapping[Path, str], unwatched: Mapping[Path, str]) -> None:
        """Keep a result that may speak against an answer, and end what it shows to be over."""
        case, part, variant = result.case, result.part, result.variant
        if not (case and part and variant) or not (case.source == "input" or part in case.expected):
            return  # a draft or a generated text may be no valid input at all
        names = self._workspace.behind(self._puzzle, sources)
        seen = Observation(part, variant, case.fingerprint, result.status, result.answer, result.expected, names)
        seen = seen._replace(unwatched=self._workspace.by_name(unwatched))
        subject = f"{self._prefix(names, part)}{_checksum(f'{variant} {seen.case}')}-"
        try:
            self._update(subject, seen, is_against=_is_against(result))
        except (UserError, OSError) as error:
            if _is_against(result):
                self._unkept.append(seen)
                self._fault = f"what this run showed could not be kept ({error})"
                HeldAnswers(self._workspace, self._puzzle).drop(part)  # or `submit` would send it, knowing nothing

    def load(self, part: int, sources: Mapping[str, str]) -> tuple[list[Observation], str | None]:
        """The part's observations that hold for code with these sources; and why some may be missing."""
        found, fault = [seen for seen in self._unkept if seen.part == part], self._fault
        try:
            stored = self._stored(self._prefix(sources, part))
        except OSError as error:
            return found, f"what earlier runs showed cannot be read ({error})"
        for name, seen in stored.items():
            if seen is None:
                fault = f"what an earlier run showed is damaged, in {files.shown(self._folder / name)} (delete it)"
            elif self._workspace.changed(seen.sources, sources):
                continue
            elif seen.expected is not None or not self._workspace.changed(seen.unwatched, sources):
                found.append(seen)  # an edit that the day may never have read clears no failure
        return found, fault

    def is_empty(self) -> bool:
        """Whether nothing is recorded for the day's code as it is."""
        with suppress(OSError):
            names = self._workspace.notes_in(self._folder)
            code = _checksum(self._workspace.fingerprint(self._day_file)) if names else ""
            return not any(name.startswith(code) for name in names)
        return True

    def _update(self, subject: str, seen: Observation, *, is_against: bool) -> None:
        stored = self._stored(subject).items()
        earlier = {name: old for name, old in stored if old and not self._workspace.changed(old.sources, seen.sources)}
        # After an edit that the day may have read, only this new result shows what the code does now.
        replaced = [name for name, old in earlier.items() if self._workspace.changed(old.unwatched, seen.unwatched)]
        earlier = {name: old for name, old in earlier.items() if name not in replaced}
        # A result that says nothing new is not written, so an unchanged day costs no write.
        standing = [old for old in earlier.values() if old.answer is not None and not old.passed_since]
        is_news = seen.outcome not in [old.outcome for old in standing]
        if is_against and is_news and len([old for old in standing if old.expected == seen.expected]) < _MOST_ANSWERS:
            self._write(subject, seen)
            self._prune()
        for name in replaced:
            self._workspace.remove_note(self._folder / name)
        # A pass does not erase a failure by the same code: it becomes the note that the code varies.
        has_varied = any(old.passed_since and old.expected == seen.expected for old in earlier.values())
        for name, old in earlier.items():
            if seen.answer is not None and old.answer is None:  # an error or a timeout need not be the code's fault
                self._workspace.remove_note(self._folder / name)
            elif seen.status == "correct" and old.expected == seen.expected and not old.passed_since:
                if not has_varied:
                    self._write(subject, old._replace(passed_since=True))
                    has_varied = True
                self._workspace.remove_note(self._folder / name)

    def _write(self, subject: str, seen: Observation) -> None:
        import json

        text = json.dumps(seen._asdict())
        self._workspace.save_note(self._folder / f"{subject}{_checksum(text)}.json", text.encode("ascii"))

    def _prune(self) -> None:
        if len(self._workspace.notes_in(self._folder)) <= _MOST_FILES:
            return
        try:
            cases = self._cases()
        except UserError:  # an example may only seem to be gone
            return
        current = {(case.fingerprint, answer) for case in cases for answer in (None, *case.expected.values())}
        code = _checksum(self._workspace.fingerprint(self._day_file))
        settings = self._workspace.behind(self._puzzle, {})
        for name, seen in self._stored("").items():
            is_edited = seen and self._workspace.changed(seen.sources, settings)
            if is_edited or (seen and (seen.case, seen.expected) not in current) or not name.startswith(code):
                self._workspace.remove_note(self._folder / name)

    def _stored(self, prefix: str) -> dict[str, Observation | None]:
        """By the file's name. None stands for a damaged one."""
        stored: dict[str, Observation | None] = {}
        for name in self._workspace.notes_in(self._folder):
            if name.startswith(prefix) and name.endswith(".json"):
                data = self._workspace.read_note(self._folder / name)
                if data is not None:  # another run may have removed it just now
                    import json

                    is_whole = name.endswith(f"-{crc32(data):08x}.json") and data.startswith(b"{")
                    stored[name] = Observation(**json.loads(data)) if is_whole else None
        return stored

    def _prefix(self, sources: Mapping[str, str], part: int) -> str:
        """A name starts with the day's code, so that even a damaged file ends with an edit."""
        return f"{_checksum(sources.get(self._day_file, ''))}-{part}-"

    @cached_property
    def _day_file(self) -> str:
        return self._workspace.name_of(self._workspace.day_file(self._puzzle))


def _is_against(result: Result) -> bool:
    """A pass is never kept. What a variant gives on an input speaks against every other answer."""
    if result.expected is None:
        return result.answer is not None or result.status == "error"
    return result.failed or result.status == "unsolved"


def _checksum(text: str) -> str:
    return f"{crc32(text.encode('utf-8')):08x}"
