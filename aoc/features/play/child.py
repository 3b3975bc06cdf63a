"""The far end of the loop's worker. It imports libraries in advance, can be quiet, and borrows the keyboard."""

import os
import re
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from aoc.features.play.borrowing import Borrower
from aoc.runner.child import Child, Request
from aoc.runner.interpreter import freeze_imports
from aoc.runner.loader import DayLoader
from aoc.runner.messages import Debugging, Job, Show
from aoc.runner.quiet import hiding_output

_INSTALLED = (*map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib")), site.getusersitepackages())

Item = str | tuple[type, Any, int] | Path  # an installed module, a regex's key in the cache of `re`, or a source file


class Libraries(NamedTuple):
    """The child tells of what it has had to import and compile, and a spare is told to do so in advance."""

    items: tuple[Item, ...]


class Borrow(NamedTuple):
    """The day wants the keyboard, and waits for any reply; or it has done with it."""

    is_wanted: bool


class QuietJob(Job):
    """What this job prints is discarded."""


class LoopChild(Child):
    def __init__(self, *arguments: Any) -> None:
        self._known: set[Item] = set()
        self._count = 0
        self._take_new()
        self._silence = ExitStack()
        super().__init__(*arguments)
        self._borrower = Borrower(self._borrow)

    def _take(self, request: Request | Libraries) -> None:
        # Only a spare has the time: it compiles what the last run read.
        self._workspace.writes_cache = isinstance(request, Libraries)
        if not isinstance(request, Libraries):
            super()._take(request)
            return
        for item in request.items:
            with suppress(Exception), hiding_output():
                self._prepare(item)
        self._take_new()
        # The first use of each of these is its slowest.
        with suppress(OSError), TemporaryFile(), self._runner._new_environment().entered():
            compile("class A:\n def f(a: int): return [b + 1 for b in a if b]", "", "exec")
        freeze_imports()

    def _prepare(self, item: Item) -> None:
        match item:
            case str():
                import_module(item)
            case Path():
                DayLoader(self._workspace, self._runner.puzzle, lambda _: None).read(item.stem, item)
            case _:
                re.compile(*item[1:])

    def _answer(self, request: Request) -> object:
        reply = super()._answer(request)
        self._tidy_up()
        return reply

    def _tidy_up(self) -> None:
        """Give the keyboard back, and tell of the libraries that the day has imported."""
        self._borrower.give_back()
        if new := self._take_new():
            self._send(Libraries(tuple(filter(_is_installed, new))))

    def _take_new(self) -> list[Item]:
        """Return what has been imported or compiled since the last call. Their number tells quickly if nothing has."""
        regexes = getattr(re, "_cache", ())
        before, self._count = self._count, len(sys.modules) + len(regexes)
        new = [item for item in (*sys.modules, *regexes) if item not in self._known] if self._count != before else []
        self._known.update(new)
        return new

    @contextmanager
    def _timed(self, job: Job) -> Iterator[Show | None]:
        with ExitStack() as undo, self._silence as silence:
            if os.getpid() != self._pid:  # a forked copy has its own borrower and its own imports
                self._borrower = Borrower(self._borrow)
                undo.callback(self._tidy_up)
            display = undo.enter_context(super()._timed(job))
            if isinstance(job, QuietJob):
                silence.enter_context(hiding_output())
            yield display

    def _hear(self, message: object) -> None:
        super()._hear(message)
        if isinstance(message, Debugging):
            self._borrower.for_debugger()

    def _borrow(self, is_wanted: bool) -> None:
        self._send(Borrow(is_wanted))
        if is_wanted:
            self._silence.close()  # or nobody would see the prompt
            self._ties.pipe.recv()


def _is_installed(module: Item) -> bool:
    """Any other module may be edited before the next run, so it must not be imported in advance."""
    if not isinstance(module, str):
        return True
    spec = getattr(sys.modules.get(module), "__spec__", None)
    return module.startswith("aoc.") or str(getattr(spec, "origin", None)).startswith(_INSTALLED)
