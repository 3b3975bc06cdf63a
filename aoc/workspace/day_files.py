"""The workspace's files for one day, as far as they bear on what the site knows."""

from typing import TYPE_CHECKING

from aoc.puzzle import Puzzle
from aoc.workspace import files
from aoc.workspace.documents import load_answers
from aoc.workspace.held import HeldAnswers
from aoc.workspace.inputs import load_input
from aoc.workspace.layout import Workspace

if TYPE_CHECKING:
    from aoc.site.page import Page


class DayFiles:
    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self.held = HeldAnswers(workspace, puzzle)
        self._input = workspace.input_file(puzzle)
        self._page = workspace.note_file("pages", puzzle, ".html")
        self.input_name = self._input.name
        self.answers_name = files.shown(workspace.answers_file(puzzle))

    def input_text(self) -> str | None:
        return load_input(self.workspace, self._input).text if self._input.exists() else None

    def create_input(self, text: str) -> None:
        self.workspace.guard(self._input)
        files.create(self._input, f"{text}\n".encode())

    def answers(self) -> dict[int, str]:
        return load_answers(self.workspace, self._input)

    def add_answer(self, part: int, answer: str) -> None:
        from aoc.workspace.yaml_edit import record_answer

        self.workspace.guard(self._input)
        record_answer(self.workspace.answers_file(self.puzzle), part, answer)

    def stars(self) -> int:
        stars = len(self.answers().keys() & self.puzzle.parts)
        # The final star has no answer, so only the page tells of it.
        return 2 if self.puzzle.is_last and stars and "Both parts of this puzzle are" in self._html() else stars

    def page(self) -> "Page | None":
        from aoc.site.page import read_page

        return read_page(self._html(), self.puzzle)

    def page_saved_at(self) -> float | None:
        return self._page.stat().st_mtime if self._page.exists() else None

    def save_page(self, page: "Page") -> None:
        self.workspace.save_note(self._page, page.html.encode("utf-8"))

    def _html(self) -> str:
        return self._page.read_text(encoding="utf-8", errors="replace") if self._page.exists() else ""
