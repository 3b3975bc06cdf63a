"""A script as the runner takes a day: one computation that answers both parts."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from pathlib import Path
from time import perf_counter
from types import CodeType, ModuleType
from typing import Any

from aoc import files
from aoc.errors import DayError
from aoc.puzzle import Puzzle
from aoc.registry import DEFAULT, SOLVE
from aoc.results import Case
from aoc.runner import debugging
from aoc.runner.messages import Attempt, Outline
from aoc.runner.program import Program
from aoc.runner.scripts.facts import facts_of, tell_stand_in
from aoc.runner.scripts.feeding import Feed, fed
from aoc.runner.scripts.printed import Capture, items
from aoc.runner.scripts.reading import Reader, Reading
from aoc.workspace.layout import Workspace

_MINDS_ARGUMENTS = rb"argv|argparse|unittest|click|typer"
_NO_ANSWER = ("none", "todo")


class Script:
    """One for all of a day's cases, since the examples show how to read the input's answers."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle, file: Path, source: bytes, code: CodeType) -> None:
        self._puzzle, self._file, self._source, self._code = puzzle, file, source, code
        self._shown = files.shown(file)
        self._package = ".".join(file.relative_to(workspace.root).parts[:-1])
        own_names = [Path(name.format(**puzzle._asdict())).name for name in workspace.config.script_input]
        self._input_names = [*own_names, "input.txt", "input"]
        self._gets_argument = True
        self._reader = Reader(puzzle.parts)
        self._facts = facts_of(workspace, puzzle)
        outline = Outline({1: {DEFAULT: SOLVE}, 2: {DEFAULT: SOLVE}}, None, has_generator=False, advice={})
        self.program = Program(outline, lambda job, show: lambda: self._attempts(job.case), unwritten=())

    def _attempts(self, case: Case) -> Iterator[Attempt | None]:
        feed, capture, failure = self._run(case)
        if (
            not feed.is_taken
            and self._gets_argument
            and re.search(_MINDS_ARGUMENTS, self._source)
            and not _is_quit(failure)
        ):
            self._gets_argument = False  # it wants no path there, or none at all
            feed, capture, failure = self._run(case)
        printed = items(capture.lines())
        # An example for one part may be no input at all for the other.
        is_answered = (
            case.source == "example" and case.expected and case.expected.keys() <= {item.part for item in printed}
        )
        if failure and not (is_answered and not _is_quit(failure)):
            if isinstance(failure, FileNotFoundError):
                failure.add_note("A script runs in its own folder." if feed.is_taken else self._how_to_feed())
            raise failure
        if not feed.is_taken:
            raise DayError(
                f"{self._shown} never took our input, so its answers are not for this case. {self._how_to_feed()}"
            )
        found = self._reader.read(printed, case.expected)
        return iter([_attempt(found[part], found) if part in found else None for part in (1, 2)])

    def _run(self, case: Case) -> tuple[Feed, Capture, BaseException | None]:
        with fed(case, self._puzzle, self._file, self._input_names) as feed:
            tell_stand_in(self._facts)
            sys.argv = sys.argv[: 1 + self._gets_argument]
            started = perf_counter()
            capture = Capture(sys.stdout, lambda: perf_counter() - started)
            try:
                self._execute(feed, capture)
            except (Exception, SystemExit) as error:
                return feed, capture, error
        return feed, capture, None

    def _execute(self, feed: Feed, capture: Capture) -> None:
        module = ModuleType("__main__")
        module.__file__, module.__package__ = str(self._file), self._package
        if b"from ." not in self._source:  # a relative import would warn of a spec that is not its own
            module.__spec__ = ModuleSpec("aoc.runner.scripts.in_child", None)
        raised: list[Any] = []
        threads, screen = set(threading.enumerate()), sys.stdout

        def debug(**_: object) -> None:
            import pdb

            screen.fileno()  # which tells the ticker to keep off
            keyboard = open(feed.keyboard, encoding="utf-8", closefd=False)  # noqa: SIM115
            pdb.Pdb(stdin=keyboard, stdout=screen, nosigint=True).set_trace(sys._getframe(1))

        with ExitStack() as undo:
            _swap(undo, sys.modules, "__main__", module)
            _swap(undo, vars(sys), "stdout", capture.stream())
            if not os.environ.get("PYTHONBREAKPOINT"):
                _swap(undo, vars(sys), "breakpointhook", debug)
            _swap(undo, vars(threading), "excepthook", lambda failure: raised.append(failure.exc_value))
            undo.callback(_forget_log_handlers)
            if b"pdb" in self._source:
                _swap(undo, vars(__import__("pdb")), "set_trace", debug)
            try:
                try:
                    exec(self._code, vars(module))
                except SystemExit as end:
                    if end.code:
                        raise
                for thread in set(threading.enumerate()) - threads:  # as when it is started for a larger stack
                    if not thread.daemon and not type(thread).__module__.startswith("concurrent"):
                        thread.join()
            finally:
                if not sys.stdout.closed:
                    sys.stdout.flush()
        if raised:
            raise raised[0]

    def _how_to_feed(self) -> str:
        return (
            f"We feed standard input, sys.argv[1], aocd and any file named {' or '.join(self._input_names)}. "
            'For another name, put one such as `script_input: "day{day}.in"` in config.yaml.'
        )


def _is_quit(failure: BaseException | None) -> bool:
    return failure is not None and debugging.is_quit(failure)


def _forget_log_handlers() -> None:
    """Else `basicConfig` would do nothing for the next case, whose log would go where this one's did."""
    if logging := sys.modules.get("logging"):
        logging.root.handlers[:] = [each for each in logging.root.handlers if type(each).__module__ != "logging"]


def _swap(undo: ExitStack, where: dict[str, Any], name: str, value: object) -> None:
    undo.callback(where.__setitem__, name, where[name])
    where[name] = value


def _attempt(reading: Reading, found: dict[int, Reading]) -> Attempt | None:
    """Its time runs from the answer before it."""
    at = reading.item.at
    earlier = max((other.item.at for other in found.values() if other.item.at < at), default=0)
    if reading.item.value.lower() in _NO_ANSWER:
        return None
    doubt = reading.doubt and reading.doubt.partition("\n")[0]
    return Attempt("unverified", reading.item.value, at - earlier, reading.doubt, doubt=doubt)
