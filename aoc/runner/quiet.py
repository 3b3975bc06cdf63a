"""Hiding what a job prints, so that it does not push what matters off the screen."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stderr, redirect_stdout
from traceback import walk_stack
from typing import Any

from aoc.runner.messages import Host, Job, Probe

_HIDDEN = "What it printed is hidden while an example fails; `--debug`, or the key d, shows it."


class _Hiding:
    """A standard stream that drops text. It stays usable afterwards, since a logger may keep it."""

    def __init__(self, stream: Any, host: Host | None) -> None:
        self._stream, self._host, self.is_on = stream, host, True

    def write(self, text: str) -> Any:
        if not self.is_on or _is_in_debugger():
            return self._stream.write(text)
        if self._host and _HIDDEN not in self._host.remarks:
            self._host.remarks.append(_HIDDEN)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _is_in_debugger() -> bool:
    return "pdb" in sys.modules and any(frame.f_globals.get("__name__") == "pdb" for frame, _ in walk_stack(None))


@contextmanager
def hiding_output(host: Host | None = None) -> Iterator[None]:
    """With a `host`, the job's result says so if anything was hidden."""
    out: Any = _Hiding(sys.stdout, host)
    err: Any = _Hiding(sys.stderr, host)
    try:
        with redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        out.is_on = err.is_on = False


class Quiet(Probe):
    def around_job(self, host: Host, job: Job) -> AbstractContextManager[None]:
        return hiding_output(host)
