"""A profile, cut down to the day's own functions."""

from collections.abc import Iterator
from contextlib import contextmanager
from cProfile import Profile
from pathlib import Path

from aoc.files import shown
from aoc.run.day_run import Plan
from aoc.runner.messages import Host, Job, Probe
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

_MOST_ROWS = 12


def _table(profile: Profile, workspace: Workspace) -> str:
    """List the day's functions by the time spent in their own lines and in the builtins that they call."""
    own = [
        (entry, code)
        for entry in sorted(profile.getstats(), key=lambda entry: -entry.inlinetime)
        if not isinstance(code := entry.code, str) and workspace.owns(Path(code.co_filename))
    ]
    whole = max((entry.totaltime for entry, _ in own), default=0) or 1
    rows = [
        f"{entry.inlinetime / whole:5.0%} {entry.totaltime / whole:6.0%} {entry.callcount:10,}  "
        f"{code.co_qualname.replace('.<locals>', '')}  {shown(Path(code.co_filename))}:{code.co_firstlineno}"
        for entry, code in own[:_MOST_ROWS]
    ]
    return "\n".join([" self  total      calls  function", *rows])


class Profiler(Probe):
    """It profiles the input, or the examples where no input will be run."""

    def __init__(self, plan: Plan, day_files: DayFiles) -> None:
        self._has_input = bool(plan.on_input and (plan.given or day_files.has_input()))

    @contextmanager
    def around_part(self, host: Host, job: Job) -> Iterator[None]:
        if self._has_input and job.case.source != "input":
            yield
            return
        profile = Profile(builtins=False)  # so that a builtin's time is its caller's
        try:
            with profile:
                yield
        finally:
            host.remarks.append(_table(profile, host.workspace))
