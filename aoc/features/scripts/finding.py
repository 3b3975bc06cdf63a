"""A workspace whose config has `scripts`, so that its days may lie anywhere."""

import re
import time
from pathlib import Path

from aoc import files
from aoc.features.scripts.patterns import Finder, Scripts, awaited
from aoc.hooks import lazy
from aoc.puzzle import FIRST_YEAR, Puzzle, event
from aoc.text import fingerprint
from aoc.workspace.layout import Workspace, names_year

CLASS_DAY = rb"(?ms)^class \w+\([^)]*Solution|^class \w+\(.*^\s+def part_[12]\(self"  # among scripts in days/


class ScriptWorkspace(Workspace):
    def day_files(self, puzzle: Puzzle) -> list[Path]:
        return list(self.script_files(puzzle).values()) or [self.class_file(puzzle)]

    def written(self) -> list[Puzzle]:
        years, finder = range(FIRST_YEAR, time.gmtime(time.time()).tm_year + 1), self._finder()
        scripts = (puzzle for year in years for puzzle in event(year) if self._scripts(puzzle, finder).taken)
        return sorted({*super().written(), *scripts})

    def choice_of(self, puzzle: Puzzle) -> str | None:
        chosen = [self.name_of(script) for script in self.script_files(puzzle).values()]
        settings = self.config.scripts, self.config.script_input, self.config.command
        return fingerprint(repr((chosen, settings))) if chosen else None

    def remarks_on(self, puzzle: Puzzle) -> list[str]:
        taken, others = self._scripts(puzzle, self._finder())
        if not others:
            return []
        more = f" or {len(others) - 1} more" if others[1:] else ""
        return [f"Taking {' and '.join(map(files.shown, taken.values()))}, and not {files.shown(others[0])}{more}."]

    def loader_for(self, puzzle: Puzzle) -> object:
        return lazy("aoc.features.scripts.loading", "ScriptLoader")

    def script_files(self, puzzle: Puzzle) -> dict[int | None, Path]:
        """Each part's file, or under None the one that answers both. Empty if the day is no script."""
        return self._scripts(puzzle, self._finder()).taken

    def awaited_scripts(self, puzzle: Puzzle) -> list[Path]:
        """Where a file may yet appear for a part that has none of its own."""
        taken = self.script_files(puzzle)
        sibling = self.name_of(self.day_file(puzzle))
        parts = [part for part in puzzle.parts if part not in taken]
        names = {name for part in parts for name in awaited(self.config.scripts, puzzle, part, sibling)}
        return [self.root / name for name in sorted(names) if not (self.root / name).exists()]

    def _finder(self) -> Finder:
        return Finder(self.root, any_suffix=bool(self.config.command))

    def _scripts(self, puzzle: Puzzle, finder: Finder) -> Scripts:
        """What the patterns in `scripts` name, unless the day has a class."""
        patterns = (each for each in self.config.scripts if names_year(each) or puzzle.year == self.config.year)
        found = finder.scripts(patterns, puzzle)
        if not found.taken or not (file := self.class_file(puzzle)).is_file():
            return found
        is_script = file in found.taken.values() and not re.search(CLASS_DAY, files.read_bytes(file))
        return found if is_script else Scripts({}, [])
