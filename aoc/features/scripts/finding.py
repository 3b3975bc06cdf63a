"""A workspace whose config has `scripts`, so that its days may lie anywhere."""

import time
from functools import lru_cache
from pathlib import Path

from aoc import files
from aoc.features.scripts.class_days import is_class_day
from aoc.features.scripts.patterns import Finder, Scripts, name_like, sibling_name
from aoc.hooks import lazy
from aoc.puzzle import FIRST_YEAR, Puzzle, event
from aoc.text import fingerprint
from aoc.workspace.layout import Workspace, names_year

_SCRIPT = '''\
"""$url"""

import sys

lines = sys.stdin.read().splitlines()

# Print each answer after its label, as in print("Part 1:", len(lines)).
'''
_STARTERS = {
    ".py": _SCRIPT,
    **dict.fromkeys(".js .mjs .ts .go .rs .java .kt .kts .c .cc .cpp .cs .swift .dart .zig".split(), "// $url\n"),  # noqa: SIM905
    **dict.fromkeys(".rb .jl .ex .exs .pl .R .nim .sh".split(), "# $url\n"),  # noqa: SIM905
}


class ScriptWorkspace(Workspace):
    def day_files(self, puzzle: Puzzle) -> list[Path]:
        return list(self._found(puzzle).taken.values()) or [self.class_file(puzzle)]

    def written(self) -> list[Puzzle]:
        years, finder = range(FIRST_YEAR, time.gmtime(time.time()).tm_year + 1), self._finder()
        days = (day for year in years for day in event(year) if finder.scripts(self._patterns(day), day).taken)
        return sorted({*super().written(), *days})

    @lru_cache  # noqa: B019
    def choice_of(self, puzzle: Puzzle) -> str | None:
        """It is kept, since every result asks for it. Before an answer is sent, the workspace is opened anew."""
        chosen = list(map(self.name_of, self.script_files(puzzle).values()))
        settings = self.config.scripts, self.config.script_input, self.config.command
        return fingerprint(repr((chosen, settings))) if chosen else None

    def remarks_on(self, puzzle: Puzzle) -> list[str]:
        others = ", ".join(map(files.shown, self._found(puzzle).passed_over))
        return [f"Taking {', '.join(map(files.shown, self.day_files(puzzle)))}, and not {others}."] if others else []

    def loader_for(self, puzzle: Puzzle) -> object:
        if self.script_files(puzzle):
            return lazy("aoc.features.scripts.loading", "ScriptLoader")
        is_in_days = self.day_file(puzzle) == self.class_file(puzzle)
        return None if is_in_days else lazy("aoc.features.scripts.class_loading", "ClassLoader")

    def file_for(self, puzzle: Puzzle, part: int) -> Path:
        if self.day_file(puzzle).exists() or not self._patterns(puzzle):
            scripts = self.script_files(puzzle)
            if not scripts or scripts.keys() & {None, part}:
                return scripts.get(part) or self.day_file(puzzle)
            return self.root / sibling_name(self._patterns(puzzle), puzzle, part, self.name_of(self.day_file(puzzle)))
        written = self.written()[::-1]
        models = [day for day in written if day.year == puzzle.year] or written[:25]
        habits = {day: self.name_of(self.day_file(day)) for day in models}
        return self.root / name_like(self._patterns(puzzle), puzzle, habits)

    def starter_for(self, puzzle: Puzzle, suffix: str) -> str | None:
        newest = max(self.written(), default=puzzle)
        is_class = self.day_file(newest) != self.class_file(newest) and not self.script_files(newest)
        return None if is_class or not self._patterns(puzzle) else _STARTERS.get(suffix, "")

    def script_files(self, puzzle: Puzzle) -> dict[int | None, Path]:
        """Each part's file, or under None the one that answers both. Empty if the day is no script."""
        found = self._found(puzzle)
        return {} if found.is_class else found.taken

    def _finder(self) -> Finder:
        return Finder(self.root, any_suffix=bool(self.config.command))

    def _patterns(self, puzzle: Puzzle) -> list[str]:
        return [each for each in self.config.scripts if names_year(each) or puzzle.year == self.config.year]

    def _found(self, puzzle: Puzzle) -> Scripts:
        """A file in `days/` that no pattern takes comes first, and a class answers both parts."""
        taken, others, _ = found = self._finder().scripts(self._patterns(puzzle), puzzle)
        paths, own = list(taken.values()), self.class_file(puzzle)
        if own.is_file() and own not in paths:
            return Scripts({}, [path for path in paths + others if path != own])
        if paths and is_class_day(paths[0], self.root):
            return Scripts({None: paths[0]}, paths[1:] + others, is_class=True)
        return found
