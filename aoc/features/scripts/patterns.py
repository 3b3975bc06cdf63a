"""The files that the patterns in `scripts` name for a day."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aoc.puzzle import Puzzle
from aoc.workspace.layout import filled

PART_NAMES = {  # in any case
    1: ("1", "01", "a", "one", "i", "first", "silver"),
    2: ("2", "02", "b", "two", "ii", "second", "gold"),
}
_PART = "\0"  # holds the place of {part}: no file's name has it
_NO_SOLUTION = r"(?i)(?<![a-z])(tests?|conftest|template|__init__|__pycache__)(?![a-z])"
_DATA = (".txt", ".in", ".out", ".md", ".dat", ".data", ".json", ".yaml", ".toml", ".png", ".class", ".o", ".pyc")
_ASIDE = r"(?i)(?<![a-z])(utils?|helpers?|common|lib|parser?|input|old|copy|vis|viz|visuali[sz]\w+|animat\w+)(?![a-z])"


class Scripts(NamedTuple):
    taken: dict[int | None, Path]  # by part, or under None if one file answers both
    passed_over: list[Path]


class Finder:
    """It reads each folder once, so make a new one to see new files."""

    def __init__(self, root: Path, *, any_suffix: bool) -> None:
        self._root = root
        self._any_suffix = any_suffix
        self._listings: dict[str, list[str]] = {}

    def scripts(self, patterns: Iterable[str], puzzle: Puzzle) -> Scripts:
        """The first pattern that matches wins. If it leaves a part with no file, a later one may give that."""
        taken: dict[int | None, Path] = {}
        seen: list[Path] = []
        for pattern in patterns:
            for part in puzzle.parts if "{part}" in pattern else (None,):
                matches = [path for path in self.matches(pattern, puzzle, part) if path not in seen]
                seen += matches
                if taken and part is None and "*" in pattern.rpartition("/")[2]:
                    # Only sledge.py goes with sledge_part2.py: any other file could be a helper.
                    matches = [path for path in matches if any(_extends(each, path) for each in taken.values())]
                missing = [] if None in taken else [each for each in puzzle.parts if each not in taken]
                if matches and missing and (part is None or part in missing):
                    taken[missing[0] if part is None and taken else part] = matches[0]
        by_part: dict[int | None, Path] = {part: taken[part] for part in (None, 1, 2) if part in taken}
        return Scripts(by_part, [path for path in seen if path not in taken.values()])

    def matches(self, pattern: str, puzzle: Puzzle, part: int | None) -> list[Path]:
        """The plainest comes first."""
        paths = [""]
        for step in filled(pattern, puzzle, _PART).split("/"):
            paths = [f"{folder}/{name}" for folder in paths for name in self._names(folder, step, part)]
        if pattern.endswith("*") and not self._any_suffix:
            paths = [path for path in paths if path.endswith(".py")]
        found = [path for path in paths if self._is_file(path)]
        return [self._root / path.lstrip("/") for path in sorted(found, key=_plainness)]

    def _names(self, folder: str, step: str, part: int | None) -> list[str]:
        if "*" not in step and _PART not in step:
            return [step]
        longest = max(step.replace(_PART, "*").split("*"), key=len)  # spares most names the regex
        names = [name for name in self._listing(folder) if longest in name and name[0] != "."]
        if not names:
            return []
        matches = filter(None, map(re.compile(_regex(step, part)).fullmatch, names))
        return [match[0] for match in matches if not any(re.search(_NO_SOLUTION, text) for text in match.groups())]

    def _listing(self, folder: str) -> list[str]:
        if folder not in self._listings:
            self._listings[folder] = self._read(folder)
        return self._listings[folder]

    def _read(self, folder: str) -> list[str]:
        try:
            return os.listdir(f"{self._root}/{folder}")  # noqa: PTH208
        except OSError:
            return []

    def _is_file(self, path: str) -> bool:
        return os.path.isfile(f"{self._root}{path}")  # noqa: PTH113


def awaited(patterns: Iterable[str], puzzle: Puzzle, part: int, sibling: str) -> set[str]:
    """The names that a part's file is likely to be given, going by the path of the other part's."""
    names = set()
    for old, new in zip(PART_NAMES[3 - part], PART_NAMES[part], strict=True):
        for case in str.lower, str.upper, str.title:
            places = re.finditer(case(old), sibling)
            names |= {sibling[: at.start()] + case(new) + sibling[at.end() :] for at in places}
    by_part = [pattern for pattern in patterns if "{part}" in pattern]
    regexes = [_regex(filled(pattern, puzzle, _PART), part) for pattern in by_part]
    alike = {name for name in names if any(re.fullmatch(regex, name) for regex in regexes)}
    plain = [pattern for pattern in by_part if "*" not in pattern]
    return alike or {filled(pattern, puzzle, name) for pattern in plain for name in PART_NAMES[part]}


def _regex(step: str, part: int | None) -> str:
    """A `*` never takes a piece of a number or of a part's name: `day1*` is not day 12, nor is `{part}*` "alt"."""
    regex = re.escape(re.sub(r"\*+", "*", step))
    regex = regex.replace(rf"\*{_PART}", rf"\*(?!(?<=[a-z])[a-z]){_PART}")
    regex = regex.replace(rf"{_PART}\*", rf"{_PART}(?!(?<=[A-Za-z])[a-z])\*")
    outside_a_number = r"(?!(?<=\d)\d)"
    regex = regex.replace(r"\*", f"{outside_a_number}(.*){outside_a_number}")
    its_own_number = r"(?!(?<=\d)0)(?!(?<=[12])(?<!\d\d)\d)"  # day12 is never part 2 of day 1
    return regex.replace(_PART, f"{its_own_number}(?i:{'|'.join(PART_NAMES[part])})") if part else regex


def _extends(longer: Path, shorter: Path) -> bool:
    return longer.stem.startswith(shorter.stem)


def _plainness(path: str) -> tuple[bool, int, int, str]:
    return path.endswith(_DATA), len(re.findall(_ASIDE, path)), len(path), path
