"""Giving a script our input, whichever of the usual ways it asks."""

import builtins
import io
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aoc.puzzle import Puzzle
from aoc.results import Case

VARIABLE = "AOC_SCRIPT"  # what a script is fed, as JSON; the processes that it starts need it too
_STAND_IN = str(Path(__file__).with_name("stand_in"))


class Feed:
    """The scratch copy of one case's input, and the names that lead to it."""

    current: "Feed | None" = None

    def __init__(self, copy: str, names: Sequence[str]) -> None:
        self.copy, self._names = copy, names
        self.is_taken = False
        self.keyboard = 0  # the descriptor of the standard input that the copy has displaced

    def redirected(self, file: Any, *, opening: bool) -> Any:
        name = os.fsdecode(file) if isinstance(file, str | bytes | os.PathLike) else ""
        is_ours = os.path.basename(name) in self._names or name in (self.copy, "/dev/stdin")  # noqa: PTH119
        if not is_ours or (not opening and os.access(f"{name}/.", os.F_OK)):  # a folder may be called `input`
            return file
        self.is_taken |= opening
        return self.copy


@contextmanager
def fed(case: Case, puzzle: Puzzle, script: Path, names: Sequence[str]) -> Iterator[Feed]:
    """Call it inside a `DayEnvironment`, which puts back the streams, path, arguments and folder."""
    with TemporaryDirectory(prefix="aoc-script-", ignore_cleanup_errors=True) as scratch, ExitStack() as undo:
        feed = Feed(str(Path(scratch, names[0])), names)
        for path in feed.copy, f"{scratch}/stdin":
            Path(path).write_bytes(f"{case.text}\n".encode())
        told = {"input": feed.copy, "names": names, "script": str(script), "puzzle": puzzle, "extra": case.params}
        undo.enter_context(_without_the_site(scratch, json.dumps(told, default=str)))
        keyboard, stdin = os.dup(0), undo.enter_context(Path(scratch, "stdin").open("rb"))
        undo.callback(os.close, keyboard)
        undo.callback(os.dup2, keyboard, 0)
        os.dup2(stdin.fileno(), 0)
        sys.stdin, sys.argv = open(0, encoding="utf-8", closefd=False), [str(script), feed.copy]  # noqa: SIM115
        os.chdir(script.parent)
        feed.keyboard = keyboard
        redirect_to(feed)
        try:
            yield feed
        finally:
            Feed.current = None
            feed.is_taken |= os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0


def redirect_to(feed: Feed) -> None:
    """The wrappers stay, idle between scripts, since a library that is imported meanwhile may keep hold of them."""
    if not hasattr(builtins.open, "__wrapped__"):
        builtins.open = io.open = _redirecting(builtins.open, opening=True)
        os.open, os.stat = _redirecting(os.open, opening=True), _redirecting(os.stat, opening=False)
    Feed.current = feed


def _redirecting(function: Callable[..., Any], *, opening: bool) -> Any:
    @wraps(function)
    def wrapper(*arguments: Any, **options: Any) -> Any:
        if feed := Feed.current:
            arguments = (*(feed.redirected(file, opening=opening) for file in arguments[:1]), *arguments[1:])
            options |= {
                key: feed.redirected(options[key], opening=opening) for key in options.keys() & {"file", "path"}
            }
        return function(*arguments, **options)

    for support in os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks:
        if function in support:
            support.add(wrapper)
    return staticmethod(wrapper)  # so that, like a builtin, it does not become a method in a class


@contextmanager
def _without_the_site(scratch: str, told: str) -> Iterator[None]:
    """`aocd` is our stand-in, here and in any Python that the script starts. The real one would find no token."""
    environment, real = dict(os.environ), _take_aocd()
    os.environ.pop("AOC_SESSION", None)
    path = os.pathsep.join(filter(None, (_STAND_IN, os.environ.get("PYTHONPATH"))))
    os.environ.update({VARIABLE: told, "AOCD_DIR": scratch, "AOCD_CONFIG_DIR": scratch, "PYTHONPATH": path})
    os.environ["AOCD_EXTRA"] = json.dumps(json.loads(told)["extra"])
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
