"""Giving a script our input, whichever way it asks."""

import json
import os
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from aoc.features.scripts import scratch
from aoc.features.scripts.input_name import InputNames, Rank, content_of, text_of
from aoc.features.scripts.redirecting import Purpose, redirect_to
from aoc.features.scripts.tokenless import hide_token
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.runner import audit

VARIABLE = "AOC_SCRIPT"  # what a script is fed, as JSON; the processes that it starts need it too
COPIES = "AOC_SCRIPT_COPIES"  # for those processes, the copy that each name leads to
_STAND_IN = str(Path(__file__).with_name("stand_in"))


class Habits(NamedTuple):
    """How a script wants to be run, as far as we know."""

    folder: Path
    gets_argument: bool = True
    ending: str = "\n"  # of the text, unless the author's own file shows it
    spared: frozenset[Path] = frozenset()  # files that have turned out not to be its input
    takes_lookalikes: bool = False  # its only input is in a folder such as `tests`, or holds an example for now


class Feed:
    """The scratch copies of one case's input, and which of the files that a script opens lead to them."""

    def __init__(self, folder: Path, text: str, names: InputNames, habits: Habits, examples: Collection[str]) -> None:
        self._scratch, self._text, self._names, self._habits, self._examples = folder, text, names, habits, examples
        self.argument = self.write_copy("argument", habits.ending)
        self.for_aocd = self.write_copy("aocd", "\n")
        self._by_ending = {"\n": self.write_copy("ended", "\n"), "": self.write_copy("bare", "")}
        self.keyboard = 0  # the descriptor of the standard input that ours has displaced
        self.displaced: dict[Path, Rank] = {}  # the files that it has been given our text for
        self.left: dict[Path, Rank] = {}  # those that it has opened as they are, though they could be an input
        self.is_ending_open = True  # it has had a text whose ending nothing has shown
        self.has_asked_plainly = False  # by standard input, its argument or aocd, so that we had nothing to guess
        self.counts_opening = False  # as for `mmap`, whose reading cannot be seen
        self._copies: dict[Path, str] = {}
        self._ranks: dict[Path, Rank] = {}
        self._written: set[Path] = set()
        self._readers: list[int] = []  # descriptors that share their position with the script's
        self._has_read = False

    def write_copy(self, folder: str, ending: str) -> str:
        path = self._scratch / folder / self._names.known[0]
        path.parent.mkdir()
        path.write_bytes(f"{self._text}{ending}".encode())
        return str(path)

    def is_taken(self) -> bool:
        """Whether it has read any of our text yet. To open the file is not enough."""
        if not self._has_read:
            has_moved = any(os.lseek(each, 0, os.SEEK_CUR) for each in self._readers)
            self._has_read = has_moved or not self._text or (self.counts_opening and self.is_open())
        return self._has_read

    def is_open(self) -> bool:
        return bool(self.displaced) or self.has_asked_plainly

    def opened(self, copy: str, descriptor: int) -> None:
        if not self.is_taken():
            self._readers.append(os.dup(descriptor))

    def close(self) -> None:
        self.is_taken()
        while self._readers:
            os.close(self._readers.pop())

    def redirected(self, name: str, purpose: Purpose) -> str | None:
        if name in (self.argument, self.for_aocd, "/dev/stdin"):
            self.has_asked_plainly |= purpose == "read"
            self.is_ending_open &= name != self.for_aocd
            return self.argument if name == "/dev/stdin" else name
        with audit.unheard():
            path = Path(os.path.abspath(name))  # noqa: PTH100
            if "\0" in name or os.path.isdir(path):  # noqa: PTH112
                return None
            if purpose == "write":
                return self._for_writing(path)
            if purpose == "probe":
                return self._for_probing(path)
            return self._for_reading(path)

    def _for_writing(self, path: Path) -> str | None:
        if path in self._copies and self.is_taken():
            return self._copies[path]
        if path in self._copies or self._rank(path) == Rank.SURE:
            return str(self._scratch / "written")  # or it would read its own text back as if that were ours
        self._written.add(path)
        return None

    def _for_probing(self, path: Path) -> str | None:
        if path in self._copies:
            return self._copies[path]
        is_a_file = path.name in self._names.known or self._names.is_plainly_a_file(path)
        return self._copy_for(path) if is_a_file and self._is_input(path) else None

    def _for_reading(self, path: Path) -> str | None:
        if path not in self._copies and self._is_input(path):
            self._copies[path], self.displaced[path] = self._copy_for(path), self._rank(path)
            self.is_ending_open &= not content_of(path)
            os.environ[COPIES] = json.dumps(json.loads(os.environ.get(COPIES, "{}")) | {path.name: self._copies[path]})
        elif path not in self._copies and path not in self._written and self._rank(path):
            self.left[path] = self._rank(path)
        return self._copies.get(path)

    def _is_input(self, path: Path) -> bool:
        if path in self._written or path in self._habits.spared or not self._rank(path):
            return False
        if path.name in self._names.known and self._names.is_among_examples(path):
            return self._habits.takes_lookalikes
        if self._rank(path) == Rank.SURE or not (self.is_open() or self.is_taken()):
            return True
        return any(text_of(path) == text_of(each) != "" for each in self.displaced)  # a copy for each part

    def _rank(self, path: Path) -> Rank:
        if path not in self._ranks:
            self._ranks[path] = self._names.rank(path, () if self._habits.takes_lookalikes else self._examples)
        return self._ranks[path]

    def _copy_for(self, path: Path) -> str:
        own = content_of(path)
        ending = "\n" * own.endswith(b"\n") if own else self._habits.ending
        return self._by_ending[ending]


class AsInParent:
    """For a process that a script has spawned: the same names lead to the same copies."""

    def redirected(self, name: str, purpose: Purpose) -> str | None:
        copies: dict[str, str] = json.loads(os.environ[COPIES])
        return None if Path(name).is_dir() else copies.get(Path(name).name)

    def opened(self, copy: str, descriptor: int) -> None:
        pass


@contextmanager
def fed(
    case: Case, puzzle: Puzzle, script: Path, names: InputNames, habits: Habits, examples: Collection[str]
) -> Iterator[Feed]:
    """Call it inside a `DayEnvironment`, which puts back the streams, path, arguments and folder."""
    with scratch.folder() as folder, ExitStack() as undo:
        feed = Feed(Path(folder), case.text, names, habits, examples)
        stdin = undo.enter_context(Path(feed.write_copy("stdin", habits.ending)).open("rb"))
        told = {"input": feed.for_aocd, "script": str(script), "puzzle": puzzle, "extra": case.params}
        undo.enter_context(_without_the_site(Path(folder), told))
        os.environ[COPIES] = json.dumps(dict.fromkeys(names.known, feed.argument))
        feed.keyboard = os.dup(0)
        undo.callback(os.close, feed.keyboard)
        undo.callback(os.dup2, feed.keyboard, 0)
        os.dup2(stdin.fileno(), 0)
        undo.callback(feed.close)
        feed.opened(stdin.name, 0)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.argv = [str(script), feed.argument] if habits.gets_argument else [str(script)]
        os.chdir(habits.folder)
        redirect_to(feed)
        try:
            yield feed
        finally:
            redirect_to(None)
            feed.has_asked_plainly |= os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0


@contextmanager
def _without_the_site(folder: Path, told: Mapping[str, object]) -> Iterator[None]:
    """`aocd` is our stand-in, here and in any Python that the script starts. The real one would find no token."""
    environment, real = dict(os.environ), _take_aocd()
    hide_token(os.environ, folder)
    path = os.pathsep.join(filter(None, (_STAND_IN, os.environ.get("PYTHONPATH"))))
    os.environ.update({VARIABLE: json.dumps(told, default=str), "PYTHONPATH": path})
    os.environ["AOCD_EXTRA"] = json.dumps(told["extra"], default=str)
    sys.path.insert(0, _STAND_IN)
    try:
        yield
    finally:
        _take_aocd()
        sys.modules.update(real)
        os.environ.clear()
        os.environ.update(environment)


def _take_aocd() -> dict[str, Any]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "aocd"}
