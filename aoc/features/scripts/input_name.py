"""How likely a file that a script opens is to be its puzzle input."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from aoc.puzzle import Puzzle
from aoc.text import normalise
from aoc.workspace.layout import Workspace

USUAL_NAMES = ("input.txt", "input")

_EXAMPLE = re.compile(
    r"[sx]ample|demo|dummy|practice|(\b|input|data|my)test|\b(ex|exp|eg|tst|small|tiny|mini|toy|short|trial)\b"
)
_INPUT = re.compile(r"input|\b(in|inp|puzzle)\b")
_MADE = re.compile(r"cache|memo\b|output|\b(out|results?|log|debug|state|checkpoint|done)\b")
_SECRET = re.compile(r"session|token|cookie|secret|config|settings")
_TEXT_SUFFIXES = (".txt", ".text", ".in", ".inp", ".input", ".dat", ".data", ".csv")
_OTHER_KIND = re.compile(
    r"\.(py\w?|so|dll|c|h|md|ya?ml|toml|ini|cfg|env|log|lock|html?|png|jpe?g|gif|svg|[ot]tf|pkl|pickle|np[yz]|db|gz|zip)"
)
_LARGEST = 10**7  # bytes


class Rank(IntEnum):
    NONE = 0  # code, an example, or a file of some other kind
    POSSIBLE = 1  # any other data file, such as `sledges.dat`
    LIKELY = 2  # named for an input or for the day
    SURE = 3  # by the config, by one of the usual names, or by holding the user's own input


class InputNames:
    """It looks at files, so ask it only where the audit does not hear."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle, script: Path) -> None:
        self._workspace, self._puzzle, self._script = workspace, puzzle, script
        configured = [Path(name.format(**puzzle._asdict())).name for name in workspace.config.script_input]
        self.known = [*configured, *USUAL_NAMES]
        self.may_guess = not configured

    def rank(self, path: Path, examples: Collection[str]) -> Rank:
        """`examples` are the texts that are known to be such."""
        if path.name in self.known:
            return Rank.SURE
        if not self.may_guess or not self._is_data(path):
            return Rank.NONE
        text, words = text_of(path), _words(path.name)
        if text and text == text_of(self._workspace.input_file(self._puzzle)):
            return Rank.SURE
        if _EXAMPLE.search(words) or _SECRET.search(words) or self.is_among_examples(path):
            return Rank.NONE
        if _MADE.search(words) and not _INPUT.search(words):
            return Rank.NONE
        if _INPUT.search(f"{words} {self._folders(path)}") or self._names_the_day(words):
            return Rank.POSSIBLE if text in examples else Rank.LIKELY
        is_foreign = path.exists() and self._workspace.root not in path.parents  # as a system's list of words is
        return Rank.NONE if is_foreign or path.suffix == ".json" or text in examples else Rank.POSSIBLE

    def is_among_examples(self, path: Path) -> bool:
        return bool(_EXAMPLE.search(self._folders(path)))

    def is_plainly_a_file(self, path: Path) -> bool:
        """Whether a script that asks if this is there cannot mean a folder."""
        words = _words(path.name)
        return path.suffix in _TEXT_SUFFIXES or ("input" in words and self._names_the_day(words))

    def _is_data(self, path: Path) -> bool:
        if path.name.startswith(".") or _OTHER_KIND.fullmatch(path.suffix.lower()):
            return False
        return self._workspace.owns(path) and (path.is_file() or not path.exists())

    def _names_the_day(self, words: str) -> bool:
        year, day = self._puzzle
        return bool(re.search(rf"\b({year})?0*{day}\b", words))

    def _folders(self, path: Path) -> str:
        """Those that the script is not in itself: a day's title may hold any word."""
        return _words(" ".join(folder.name for folder in path.parents if folder not in self._script.parents))


def content_of(path: Path) -> bytes:
    """Empty if it is not there, or cannot be an input."""
    with suppress(OSError):
        if path.is_file() and os.path.getsize(path) < _LARGEST:  # noqa: PTH202
            return path.read_bytes()
    return b""


def text_of(path: Path) -> str:
    return normalise(content_of(path).decode(errors="replace"))


def _words(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name)).lower()
