"""A day's examples file, as the commands change it: one at a time, and never with a copy of an input."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from html import unescape
from pathlib import Path

from aoc import files
from aoc.errors import UserError
from aoc.features.examples.copying import is_most_of
from aoc.features.examples.yaml_writing import append_example, revise_examples
from aoc.results import Case
from aoc.workspace import ignore_files
from aoc.workspace.day_files import DayFiles


class ExampleFile:
    def __init__(self, day_files: DayFiles) -> None:
        self._files, self._workspace = day_files, day_files.workspace
        self.path = day_files.examples_file

    def editing(self) -> AbstractContextManager[None]:
        """Keep other commands out, from reading the examples to writing them."""
        ignore_files.write(self._workspace.inputs, self._workspace.notes)
        return files.locked(self._workspace.note_file("examples", self._files.puzzle, ".lock"))

    def append(self, example: Case, remarks: Sequence[str] = ()) -> None:
        self._refuse_inputs([example.text])
        append_example(self.path, example, remarks)

    def revise(
        self, present: Sequence[Case], revised: Sequence[Case | None], on_page: Collection[str] = ()
    ) -> tuple[str, str]:
        """Gives the file's old and new fingerprints."""
        self._refuse_inputs({new.text for new in revised if new} - {old.text for old in present})
        return revise_examples(self.path, present, revised, on_page)

    def copied_input(self, text: str) -> Path | None:
        """The input that this text would give away, unless the puzzle's page shows the text too."""
        if text in unescape(re.sub(r"<[^>]*>", "", self._files.page_html())):
            return None
        own = self._workspace.input_files(self._files.puzzle)
        for path in sorted(self._workspace.inputs.glob(f"{ignore_files.YEAR}/[0-9][0-9]*.txt")):
            with suppress(UserError):
                real = files.read_input(path)
                if text == real or (path in own and is_most_of(text, real)):
                    return path
        return None

    def _refuse_inputs(self, texts: Iterable[str]) -> None:
        for path in filter(None, map(self.copied_input, texts)):
            real, published = files.shown(path), files.shown(self.path)
            raise UserError(
                f"Not saved: this is most of {real}, and {published} gets published. "
                "Use a smaller piece, or a text of your own."
            )
