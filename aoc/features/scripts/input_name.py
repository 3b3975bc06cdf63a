"""Whether a file that a script opens could be its puzzle input."""

import re
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from traceback import walk_stack
from types import FrameType

from aoc.puzzle import Puzzle
from aoc.runner.audit import NO_DATA
from aoc.text import normalise
from aoc.workspace.layout import Workspace

USUAL_NAMES = ("input.txt", "input")

_EXAMPLE = re.compile(
    r"[sx]ample|demo|dummy|practice|(\b|input|data|my)test|\b(ex|exp|eg|tst|small|tiny|mini|toy|short|trial)\b"
)
_MADE = re.compile(r"cache|memo\b|output|\b(out|results?|log|debug|state|checkpoint|done|table)\b")
_INPUT = re.compile(r"input|\b(in|inp|puzzle)\b")
_SECRET = re.compile(r"session|token|cookie|secret|config|settings")
_OTHER_KIND = re.compile(
    r"(?i)^\.|\.(py\w?|so|dll|c|h|md|ya?ml|toml|ini|cfg|env|log|lock|html?|png|jpe?g|gif|svg|[ot]tf|pkl|pickle"
    r"|np[yz]|db|gz|zip)$"
)
_DAY = re.compile(r"(?i)(?:day|\bd)[ _-]?(\d\d?)(?!\d)")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_LARGEST = 10**7  # bytes


class InputNames:
    """It looks at files, so ask it only where the audit does not hear."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle, script: Path) -> None:
        self._workspace, self._puzzle, self._script = workspace, puzzle, script
        configured = [Path(name.format(**puzzle._asdict())).name for name in workspace.config.script_input]
        self.known = [*configured, *USUAL_NAMES]
        self._the_day = re.compile(rf"\b({puzzle.year})?0*{puzzle.day}\b")
        self._may_guess = not configured

    def is_sure(self, path: Path) -> bool:
        """Whether it has one of the known names, or holds the user's own input."""
        if path.name in self.known and not (path.exists() and _EXAMPLE.search(self._folders(path))):
            return True
        return self._is_data(path) and "" != text_of(path) == text_of(self._workspace.input_file(self._puzzle))

    def is_possible(self, path: Path, examples: Collection[str]) -> bool:
        """Whether it is a data file that is not plainly something else, such as one of these examples."""
        words, folders = _words(path.name), self._folders(path)
        if not self._is_data(path) or _SECRET.search(words) or _EXAMPLE.search(f"{words} {folders}"):
            return False
        if _MADE.search(words) and not _INPUT.search(words):
            return False
        if _INPUT.search(f"{words} {folders}") or self._the_day.search(words):
            return True
        is_foreign = path.exists() and self._workspace.root not in path.parents  # as a system's list of words is
        return not (is_foreign or path.suffix == ".json" or text_of(path) in examples)

    def is_for_another_day(self) -> bool:
        """Whether another day's file is being imported, and so is reading an input of its own."""
        named = (_DAY.findall(str(frame.f_globals.get("__name__"))) for frame in running_modules())
        return any(days and self._puzzle.day not in map(int, days) for days in named)

    def _is_data(self, path: Path) -> bool:
        is_other = _OTHER_KIND.search(path.name) or str(path).startswith(NO_DATA)
        return self._may_guess and not is_other and self._workspace.owns(path) and (path.is_file() or not path.exists())

    def _folders(self, path: Path) -> str:
        """Return the words of the folders that the script is not in itself, as a day's title may hold any word."""
        return _words(" ".join(folder.name for folder in path.parents if folder not in self._script.parents))


def running_modules() -> list[FrameType]:
    """Return the frames of the script itself and of the modules that are being imported."""
    return [frame for frame, _ in walk_stack(sys._getframe()) if frame.f_code.co_name == "<module>"]


def content_of(path: Path) -> bytes:
    """Return nothing if the file is not there, or cannot be an input."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size < _LARGEST:
            return path.read_bytes()
    return b""


def text_of(path: Path) -> str:
    return normalise(content_of(path).decode(errors="replace"))


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower()
