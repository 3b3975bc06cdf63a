"""One day's files. A run and the ledger reach the workspace through this alone."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.results import Case, Evidence
from aoc.workspace.documents import cases_to_check, load_answers, load_examples, load_input, open_workspace
from aoc.workspace.evidence import EvidenceStore
from aoc.workspace.held import HeldAnswers
from aoc.workspace.layout import SETTINGS, Workspace


class DayFiles:
    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self.held = HeldAnswers(workspace, puzzle)
        self.evidence = EvidenceStore(workspace, puzzle, self._every_case)
        self.input_file = workspace.input_file(puzzle)
        self.examples_file = workspace.examples_file(puzzle)
        self._page = workspace.note_file("pages", puzzle, ".html")

    @property
    def answers_name(self) -> str:
        return files.shown(self.workspace.answers_file(self.puzzle))

    def examples(self, parameters: Collection[str] | None = None, sources: dict[Path, str] | None = None) -> list[Case]:
        return load_examples(self.workspace, self.puzzle, parameters, sources)

    def judged_cases(self) -> tuple[list[Case], list[UserError]]:
        """The examples and each input that has answers, with the fault of each file that had to be left out."""
        return cases_to_check(self.workspace, self.puzzle, None)

    def has_input(self) -> bool:
        return self.input_file.exists()

    def input(self) -> Case | None:
        return load_input(self.workspace, self.input_file)._replace(is_own_input=True) if self.has_input() else None

    def input_text(self) -> str | None:
        case = self.input()
        return case.text if case else None

    def create_input(self, text: str) -> None:
        from aoc.workspace import git

        git.keep_private(self.workspace, self.input_file.parent)
        git.require_private(self.input_file, text)
        files.create(self.input_file, f"{text}\n".encode())

    def answers(self) -> dict[int, str]:
        return load_answers(self.workspace, self.input_file)

    def add_answer(self, part: int, answer: str) -> None:
        from aoc.workspace import git
        from aoc.workspace.yaml_edit import record_answer

        git.keep_private(self.workspace, self.input_file.parent)
        record_answer(self.workspace.answers_file(self.puzzle), part, answer)

    def page_html(self) -> str:
        return (self.workspace.read_note(self._page) or b"").decode(errors="replace")

    def page_saved_at(self) -> float | None:
        return self._page.stat().st_mtime if self._page.exists() else None

    def save_page(self, html: str) -> None:
        self.workspace.save_note(self._page, html.encode("utf-8"))

    def evidence_on(self, part: int, case: Case, sources: Mapping[str, str]) -> Evidence:
        """All that the workspace shows, at this moment, of an answer that these sources gave on this input."""
        observations, fault = self.evidence.load(part, sources)
        cases, faults = self.judged_cases()
        settings = self.settings_now() if SETTINGS in sources else {}
        changed = "the input" if self.input_text() != case.text else self.workspace.changed(sources, settings)
        return Evidence(
            observations, cases, changed, fault or next(map(str, faults), None), [*filter(self._is_copy, cases)]
        )

    def _is_copy(self, case: Case) -> bool:
        """Whether it is an example that another day has too, with an answer, and that this day's page does not."""
        from html import unescape

        if case.source == "example" and case.text not in unescape(re.sub("<.*?>", "", self.page_html())):
            for puzzle in set(self.workspace.written()) - {self.puzzle}:
                with suppress(UserError):  # that day's own run tells of it
                    for other in load_examples(self.workspace, puzzle, None):
                        if other.text == case.text and other.expected.items() & case.expected.items():
                            return True
        return False

    def settings_now(self) -> dict[str, str]:
        """The config may have been saved since this command read it."""
        return open_workspace(self.workspace.root).behind(self.puzzle, {})

    def _every_case(self) -> list[Case]:
        cases, faults = self.judged_cases()
        if faults:
            raise faults[0]
        return [*cases, *filter(None, [self.input()])]
