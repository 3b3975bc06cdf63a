"""One try of a script on a case: what it was fed, and what it answered."""

import re
import sys
from collections.abc import Callable, Mapping
from copy import deepcopy
from pathlib import Path
from time import perf_counter
from types import FrameType
from typing import NamedTuple

from aoc.day.answer import judge
from aoc.features.scripts.execution import (
    QUICK_SECONDS,
    Behind,
    Curtain,
    ScriptCode,
    TooSlow,
    after,
    execute,
    stopped_after,
)
from aoc.features.scripts.facts import facts_of, tell_stand_in
from aoc.features.scripts.feeding import Feed, Habits, fed
from aoc.features.scripts.input_name import InputNames
from aoc.features.scripts.own_package import aliased, own_package_first
from aoc.features.scripts.printed import Capture, items
from aoc.features.scripts.reading import Reader, Reading
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.runner import audit, debugging
from aoc.workspace.layout import Workspace

_DISREGARDED = -1.0  # in place of the time of a print that cannot be an answer


class Fresh(NamedTuple):
    """What a script needs of the loader."""

    source_of: Callable[[Path], ScriptCode]
    forget_modules: Callable[[], object]


class Run(NamedTuple):
    """One try. Only the one that is kept is shown, or teaches us anything."""

    habits: Habits
    feed: Feed
    curtain: Curtain
    seconds: float
    failure: BaseException | None
    reader: Reader  # with what it has learned from this run
    found: dict[int, Reading]
    right: set[int]  # the parts whose known answers it gave

    @property
    def is_clean(self) -> bool:
        return not self.failure and self.feed.is_taken()

    @property
    def is_last(self) -> bool:
        """Whether somebody has been in it with a debugger, and would not want another."""
        return self.curtain.is_debugged or bool(self.failure and debugging.is_quit(self.failure))

    @property
    def merit(self) -> tuple[int, bool, int]:
        return len(self.right) * self.is_clean, self.is_clean, len(self.found) * bool(self.failure)


class ScriptFile:
    def __init__(
        self, workspace: Workspace, puzzle: Puzzle, part: int | None, by_part: Mapping[int | None, Path], fresh: Fresh
    ) -> None:
        self._workspace, self._puzzle, self._part, self._fresh = workspace, puzzle, part, fresh
        self._file = by_part[part]
        self._other_files = {str(file) for file in by_part.values() if file != self._file}
        self.names = InputNames(workspace, puzzle, self._file)
        self.reader = Reader(puzzle.parts)
        self._examples: set[str] = set()
        with audit.unheard():
            self._facts = facts_of(workspace, puzzle)
        if part is None:
            fresh.source_of(self._file)  # a syntax error is the whole day's

    def run(self, case: Case, habits: Habits, *, limit: float | None = None) -> Run:
        """With a `limit` it is a silent test. Any other run that is slow shows how it is getting on."""
        if case.source == "example":
            self._examples.add(case.text)
        source, curtain = self._fresh.source_of(self._file), Curtain()
        package = aliased(".".join(self._file.relative_to(self._workspace.root).parts[:-1]))
        failure: BaseException | None = None
        self._fresh.forget_modules()

        def elapsed() -> float:
            counts = feed.is_taken() and not self._is_in_other_file(sys._getframe())
            return perf_counter() - started if counts else _DISREGARDED

        capture = Capture(Behind(curtain, sys.stdout), elapsed)
        with audit.heard(), fed(case, self._puzzle, self._file, self.names, habits, self._examples) as feed:
            tell_stand_in(self._facts)
            feed.counts_opening = b"mmap" in source.content
            patience = stopped_after(limit) if limit else after(QUICK_SECONDS, curtain.lift)
            try:
                with own_package_first(self._workspace), patience:
                    started = perf_counter()
                    execute(source, package, capture.stream(), curtain, feed.keyboard)
            except (Exception, SystemExit, TooSlow) as error:
                failure = error
            except BaseException:
                curtain.lift()
                raise
            seconds = perf_counter() - started
        printed = [item for item in items(capture.lines()) if item.at != _DISREGARDED]
        reader = deepcopy(self.reader)
        found = reader.answers(self._part, printed, case.expected)
        # An example for one part may be no input at all for the other.
        is_answered = case.expected and case.expected.keys() <= {item.part for item in printed}
        if failure and is_answered and case.source == "example" and not (self._part or debugging.is_quit(failure)):
            failure = None
        known = [] if failure else [part for part in found if part in case.expected]
        right = {part for part in known if judge(found[part].item.value, case.expected[part])[1] == "correct"}
        return Run(habits, feed, curtain, seconds, failure, reader, found, right)

    def _is_in_other_file(self, frame: FrameType | None) -> bool:
        """Whether the other part's file is being imported, and so prints its own answer."""
        while frame and self._other_files:
            if frame.f_code.co_name == "<module>" and frame.f_code.co_filename in self._other_files:
                return True
            frame = frame.f_back
        return False

    def says(self, pattern: bytes) -> bool:
        return bool(re.search(pattern, self._fresh.source_of(self._file).content))
