"""What a day may change in the interpreter, set up for it and put back after."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from aoc.errors import DayError, DebuggerQuit, Failure, Interrupted
from aoc.runner import ctrl_c, interpreter
from aoc.runner.audit import Audit, Stack
from aoc.runner.loader import DayLoader, Modules
from aoc.runner.start_up.sitecustomize import REFUSED

_KEPT: list[Any] = []  # streams that days have made: to collect one could close the descriptor under it
_KEPT.append(_KEPT)  # once `freeze_imports` has frozen this circle, not even our exit collects them


class _State(NamedTuple):
    stdin: Any
    stdout: Any
    stderr: Any
    recursion_limit: int
    folder: str
    path: list[str]
    argv: list[str]
    collecting: bool

    def apply(self) -> "_State":
        """Put this in force, and return what was."""
        before = _current_state()
        sys.stdin, sys.stdout, sys.stderr, sys.path[:], sys.argv = *self[:3], self.path, self.argv
        sys.setrecursionlimit(self.recursion_limit)
        (gc.enable if self.collecting else gc.disable)()
        with suppress(OSError):
            os.chdir(self.folder)
        return before


class DayEnvironment:
    """One import of a day. It can be left, and entered again to go on with all that it had set."""

    def __init__(self, loader: DayLoader, audit: Audit, *, pdb: bool) -> None:
        self._pdb = pdb
        self._loader, self._audit = loader, audit
        self.modules: Modules = {}
        self.overflow: Stack | None = None  # the first, which taints all that is computed after it
        ours = _current_state()
        self._streams = _twin(sys.stdout, sys.__stdout__), _twin(sys.stderr, sys.__stderr__)
        self._state = ours._replace(
            stdout=self._streams[0],
            stderr=self._streams[1],
            recursion_limit=max(ours.recursion_limit, interpreter.recursion_limit()),
            path=[*map(str, loader.import_path), *ours.path],  # the processes that the day spawns need it too
        )
        # Some answers have more digits than Python converts by default.
        sys.set_int_max_str_digits(0)
        interpreter.keep_forking()

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Whatever the day raises becomes a DayError. It cannot swallow a Ctrl-C or a refused request."""
        keyboard = ctrl_c.Watch()
        try:
            with keyboard.watching(), self._in_force():
                yield
        # An error that follows a Ctrl-C is most likely its effect, so the Ctrl-C is what is told.
        except DayError as error:
            if isinstance(error, DebuggerQuit) or not keyboard.was_pressed:
                raise
        self.overflow = self.overflow or self._audit.overflow
        if keyboard.was_pressed:
            raise Interrupted
        if self._audit.refusal:
            from aoc.runner import tracebacks

            frames = tracebacks.from_stack(self._audit.refusal, self._loader.workspace)
            raise DayError(Failure("SiteRefused", REFUSED, frames))

    @contextmanager
    def _in_force(self) -> Iterator[None]:
        # A day may close or redirect the standard descriptors, and our report needs them afterwards.
        descriptors = _saved_descriptors()
        outer_modules = self._loader.swap(self.modules)
        self._outer = self._state.apply()
        sys.meta_path.insert(0, self._loader)
        try:
            with self._audit.listening():
                yield
        except (DayError, Interrupted):
            raise
        except BaseException as error:
            raise self.explained(error) from error
        finally:
            sys.meta_path.remove(self._loader)
            self._state = self._outer.apply()
            self.modules = self._loader.swap(outer_modules)
            self._mend_streams(descriptors)

    def explained(self, error: BaseException) -> BaseException:
        """Return what the day has raised as an error of ours, which can be sent to another process."""
        from aoc.runner import debugging, tracebacks

        workspace = self._loader.workspace
        if isinstance(error, KeyboardInterrupt):
            return Interrupted(tracebacks.own_frames(error, workspace))
        if isinstance(error, DayError):
            return error
        if debugging.is_quit(error):
            return DebuggerQuit()
        inner = self._outer.apply()  # so that paths are shown from our folder
        failure = debugging.failure_of(error, workspace)
        try:
            if self._pdb:
                with self._audit.listening():
                    debugging.post_mortem(error, str(failure), workspace)
        except DebuggerQuit as leaving:
            return leaving
        finally:
            inner.apply()
        return DayError(failure)

    def _mend_streams(self, descriptors: dict[int, int]) -> None:
        for stream in self._state.stdout, self._state.stderr, *self._streams:
            with suppress(Exception):  # the day may have put anything there
                stream.flush()
                if stream not in self._streams:
                    _KEPT.append(stream)
        for descriptor, saved in descriptors.items():
            os.dup2(saved, descriptor)
            os.close(saved)
        if sys.stdin and sys.stdin.closed and 0 in descriptors:  # as the builtin `exit` leaves it
            sys.stdin = open(0, encoding=sys.stdin.encoding, closefd=False)  # noqa: SIM115


def _current_state() -> _State:
    try:
        folder = os.getcwd()  # noqa: PTH109
    except OSError:  # the day has removed the folder that it was in
        folder = "."
    return _State(
        sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit(), folder, sys.path[:], sys.argv, gc.isenabled()
    )


def _twin(stream: Any, standard: Any) -> Any:
    """A stream to the same place, which the day may close or rewrap. One that pytest has put there is left to it."""
    if stream is None or stream is not standard:
        return stream
    return open(stream.fileno(), "w", 1, stream.encoding, "backslashreplace", closefd=False)


def _saved_descriptors() -> dict[int, int]:
    saved = {}
    for descriptor in 0, 1, 2:
        with suppress(OSError):
            saved[descriptor] = os.dup(descriptor)
    return saved
