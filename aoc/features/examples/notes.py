"""What is remembered of a day's examples between commands. Losing it costs a hint, or an example offered again."""

from contextlib import suppress

from aoc.errors import UserError
from aoc.results import Case
from aoc.text import fingerprint
from aoc.workspace.day_files import DayFiles


class ExampleNotes:
    def __init__(self, day_files: DayFiles) -> None:
        self._workspace, self._puzzle = day_files.workspace, day_files.puzzle

    def note_pass(self, example: Case, part: int) -> None:
        passes, line = self._read("passed"), _pass_line(example, part)
        if line not in passes:
            self._write("passed", f"{passes}{line}")

    def has_passed(self, example: Case, part: int) -> bool:
        """With this answer and these parameters, under any version of the code."""
        return _pass_line(example, part) in self._read("passed")

    def note_written(self, name: str, part: int) -> None:
        self._write(f"last-{part}", name)

    def last_written(self, part: int) -> str:
        """The name of the example that the user last gave for this part."""
        return self._read(f"last-{part}")

    def note_offered(self, part: int, marks: set[str]) -> None:
        self._write(f"offered-{part}", " ".join(self.offered(part) | marks))

    def offered(self, part: int) -> set[str]:
        """Return the fingerprints of the texts that have been scraped for this part."""
        return set(self._read(f"offered-{part}").split())

    def _read(self, topic: str) -> str:
        with suppress(OSError):
            path = self._workspace.note_file("examples", self._puzzle, f"-{topic}.txt")
            return (self._workspace.read_note(path) or b"").decode(errors="replace")
        return ""

    def _write(self, topic: str, text: str) -> None:
        with suppress(UserError, OSError):
            path = self._workspace.note_file("examples", self._puzzle, f"-{topic}.txt")
            self._workspace.save_note(path, text.encode("utf-8"))


def _pass_line(example: Case, part: int) -> str:
    return f"[{fingerprint(example.text)}] {example.fingerprint} {part} {fingerprint(example.expected.get(part, ''))}\n"
