"""A part that is disturbed as it runs. What comes of it is left to the real `LocalRunner.run` and `entered`."""

import signal
from contextlib import nullcontext, suppress
from types import SimpleNamespace

from aoc.runner.environment import DayEnvironment
from aoc.runner.local import LocalRunner
from aoc.runner.messages import Settings
from tests.simulation.disk import DAY, PATHS, PUZZLE


class _Environment(DayEnvironment):
    """It swaps no streams or modules, and installs no audit hook."""

    _in_force = nullcontext

    def __init__(self, audit):
        self._audit, self.overflow = audit, None


class _Runner(LocalRunner):
    def __init__(self, disk, part):
        super().__init__(disk, PUZZLE, Settings())
        self._part = part

    def _new_environment(self):
        self._audit, self._loader = SimpleNamespace(overflow=None, refusal=None), SimpleNamespace(load=lambda: None)
        return _Environment(self._audit)

    def _attempt(self, *_):
        return self._part(self._audit)


def swallowing_ctrl_c(disk, job, attempt):
    """The signal is a real one, which this process sends to itself."""

    def part(_):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        return attempt

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    try:
        return _Runner(disk, part).run(job)
    finally:
        signal.signal(signal.SIGINT, before)


def overflowing(disk, job, attempt):
    """It starts from what the audit makes of the warning."""

    def part(audit):
        audit.overflow = [(str(PATHS[DAY]), 7, f"part_{job.part}")]
        return attempt

    return _Runner(disk, part).run(job)
