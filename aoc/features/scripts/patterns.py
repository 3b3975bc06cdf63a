"""The files that the patterns in `scripts` name for a day."""

import os
import re
from collections.abc import Iterable
from functools import cache
from glob import glob
from itertools import product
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
_DATA = r"\.(txt|in|out|md|data?|json|yaml|toml|png|class|o|pyc)$"
_ASIDE = r"(?i)(?<![a-z])(utils?|helpers?|common|lib|parser?|input|old|copy|vis|viz|visuali[sz]\w+|animat\w+)(?![a-z])"


class Scripts(NamedTuple):
    taken: dict[int | None, Path]  # by part, or under None if one file answers both
    passed_over: list[Path]
    is_class: bool = False


class Finder:
    """It reads each folder once, so make a new one to see new files."""

    def __init__(self, root: Path, *, any_suffix: bool) -> None:
        self._root, self._any_suffix = root, any_suffix
        self._listing = cache(lambda folder: glob("*", root_dir=f"{root}/{folder}"))  # noqa: PTH207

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
                    matches = [
                        path for path in matches if any(each.stem.startswith(path.stem) for each in taken.values())
                    ]
                missing = [] if None in taken else [each for each in puzzle.parts if each not in taken]
                if matches and missing and (part is None or part in missing):
                    taken[missing[0] if part is None and taken else part] = matches[0]
        return Scripts(dict(sorted(taken.items())), [path for path in seen if path not in taken.values()])

    def matches(self, pattern: str, puzzle: Puzzle, part: int | None) -> list[Path]:
        """The plainest comes first."""
        paths = [""]
        for step in filled(pattern, puzzle, _PART).split("/"):
            paths = [f"{folder}/{name}" for folder in paths for name in self._names(folder, step, part)]
        suffix = ".py" if pattern.endswith("*") and not self._any_suffix else ""
        found = [path for path in paths if path.endswith(suffix) and os.path.isfile(f"{self._root}{path}")]  # noqa: PTH113
        return [self._root / path[1:] for path in sorted(found, key=_plainness)]

    def _names(self, folder: str, step: str, part: int | None) -> list[str]:
        if "*" not in step and _PART not in step:
            return [step]
        longest = max(step.replace(_PART, "*").split("*"), key=len)  # spares most names the regex
        names = [name for name in self._listing(folder) if longest in name]
        matches = filter(None, (re.fullmatch(_regex(step, part), name) for name in names))
        return [match[0] for match in matches if not re.search(_NO_SOLUTION, "/".join(match.groups()))]


def name_like(patterns: list[str], puzzle: Puzzle, habits: dict[Puzzle, str]) -> str:
    """Name a new day's first file by the first pattern that these days follow. `$title` stands for its title."""
    pattern, part, suffix = patterns[0], "a" if re.search(r"\{day[^}]*\}\{part", patterns[0]) else "1", ".py"
    for each, (day, name) in product(patterns, habits.items()):
        if match := re.fullmatch(_regex(filled(each, day, _PART), 1), name):
            spelt = [text for text in match.groups() if text.lower() in PART_NAMES[1]]
            pattern, part, suffix = each, [*spelt, part][0], Path(name).suffix
            break
    # A * that touches a placeholder has nothing to part a title from it.
    pattern = re.sub(r"(?<=\})\*+|\*+(?=\{)", "", re.sub(r"\.\*$|(?<=\*)$", suffix, pattern))
    return re.sub(r"\*+", "$title", filled(pattern, puzzle, part))


def sibling_name(patterns: Iterable[str], puzzle: Puzzle, part: int, other: str) -> str:
    """Return the likely name of a part's file, going by the path of the other part's."""
    by_part = [filled(pattern, puzzle, _PART) for pattern in patterns if "{part}" in pattern]
    for old, new in zip(PART_NAMES[3 - part], PART_NAMES[part], strict=True):
        for at in re.finditer(f"(?i){old}", other):
            name = other[: at.start()] + (new.title() if at[0].istitle() else new) + other[at.end() :]
            if any(re.fullmatch(_regex(pattern, part), name) for pattern in by_part):
                return name
    return by_part[0].replace(_PART, str(part)).replace("*", "")


@cache
def _regex(step: str, part: int | None) -> str:
    """A `*` never takes a piece of a number or of a part's name: `day1*` is not day 12, nor is `{part}*` "alt"."""
    regex = re.escape(re.sub(r"\*+", "*", step))
    regex = regex.replace(rf"\*{_PART}", rf"\*(?!(?<=[a-z])[a-z]){_PART}")
    regex = regex.replace(rf"{_PART}\*", rf"{_PART}(?!(?<=[A-Za-z])[a-z])\*")
    outside_a_number = r"(?!(?<=\d)\d)"
    regex = regex.replace(r"\*", f"{outside_a_number}(.*){outside_a_number}")
    its_own_number = r"(?!(?<=\d)0)(?!(?<=[12])(?<!\d\d)\d)"  # day12 is never part 2 of day 1
    return regex.replace(_PART, f"{its_own_number}((?i:{'|'.join(PART_NAMES[part])}))") if part else regex


def _plainness(path: str) -> tuple[bool, int, int, str]:
    return bool(re.search(_DATA, path)), len(re.findall(_ASIDE, path)), len(path), path
