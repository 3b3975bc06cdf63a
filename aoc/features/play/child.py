"""The far end of the loop's worker. It imports libraries in advance, can be quiet, and borrows the keyboard."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any, NamedTuple

from aoc.features.play.borrowing import Borrower
from aoc.runner.child import Child, Request
from aoc.runner.interpreter import freeze_imports
from aoc.runner.messages import Debugging, Job, Show
from aoc.runner.quiet import hiding_output

_INSTALLED = (*map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib")), site.getusersitepackages())


class Libraries(NamedTuple):
    """The child tells of installed modules that the day has imported, and a spare is told to import them."""

    modules: tuple[str, ...]


class Borrow(NamedTuple):
    """The day wants the keyboard, and waits for any reply; or it has done with it."""

    is_wanted: bool


class QuietJob(Job):
    """What this job prints is discarded."""


class LoopChild(Child):
    def __init__(self, *arguments: Any) -> None:
        self._known = set(sys.modules)
        self._silence = ExitStack()
        super().__init__(*arguments)
        self._borrower = Borrower(self._borrow)

    def _take(self, request: Request | Libraries) -> None:
        if not isinstance(request, Libraries):
            super()._take(request)
            return
        compile("", "", "exec")  # the compiler's first use is its slowest
        for name in request.modules:
            with suppress(Exception):
                import_module(name)
        freeze_imports()

    def _answer(self, request: Request) -> object:
        reply = super()._answer(request)
        self._tidy_up()
        return reply

    def _tidy_up(self) -> None:
        """Give the keyboard back, and tell of the libraries that the day has imported."""
        self._borrower.give_back()
        if new := [name for name in list(sys.modules) if name not in self._known]:
            self._known.update(new)
            self._send(Libraries(tuple(filter(_is_installed, new))))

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
            self._pipe.recv()


def _is_installed(module: str) -> bool:
    """Any other module may be edited before the next run, so it must not be imported in advance."""
    spec = getattr(sys.modules.get(module), "__spec__", None)
    return module.startswith("aoc.") or str(getattr(spec, "origin", None)).startswith(_INSTALLED)
