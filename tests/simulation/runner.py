"""The user's code as a set of bugs, and a runner that acts them out."""

from typing import NamedTuple

from aoc.day.registry import Variant
from aoc.runner.messages import Attempt, Outline, Unwatched
from aoc.workspace.layout import CONFIG
from tests.simulation import disturbed
from tests.simulation.disk import DAY, HELPER, PATHS, PUZZLE, TABLE, WEIGHTS, fingerprint
from tests.simulation.site_model import right_answer

EDGE_CASE = "example 2"  # the one example that can show a bug
VARIANTS = "default", "rival"
BUGS = [
    *("too high", "too low", "raises", "varies"),  # on a real input alone
    *("fails the edge case", "silent on the edge case", "flaky on the edge case"),  # and wrong on a real input
    *("gives 0", "gives -1", "gives oops", "gives 11", "unwritten", "overflows"),
]


class DayCode(NamedTuple):
    bugs: tuple = ()  # each a part, a variant and its bug
    variants: tuple = VARIANTS[:1]
    reads_table: str = "never"  # or "always", or "for an input"
    starts_program: bool = False  # which reads the weights
    comment: int = 0


class Shared(NamedTuple):
    """A helper module or a data file. Its bug is that of every part that uses it."""

    bug: str | None = None
    comment: int = 0


class FakeRunner:
    """Like a real one, it reads each file once: the modules as it starts, and the data when a part needs it."""

    puzzle = PUZZLE

    def __init__(self, world):
        self.world, self.sources, self._read = world, {}, {CONFIG: world.disk.config}
        self.unwatched, self._weights = Unwatched(), None

    def outline(self):
        self._open(HELPER)
        variants = {name: Variant(name) for name in self._open(DAY).variants}
        return Outline({1: variants, 2: variants}, {"size": None}, False, {})

    def run(self, job):
        world, bug = self.world, self._bug_in(job)
        world.maybe_save("in mid-run")
        if world.strikes("stop"):
            world.note("stopped")
            raise KeyboardInterrupt
        if world.strikes("swallowed"):
            return self._cut_short(job)
        overflows = False
        if world.strikes("hiccup"):
            attempt = Attempt(world.rng.choice(["error", "timeout"]))
            world.note(f"passing {attempt.status}")
        elif bug == "raises" and job.case.source == "input":
            attempt = Attempt("error")
        elif (answer := self._answer(job, bug)) is None:
            attempt = Attempt("unsolved", is_written=bug != "unwritten")
        else:
            attempt = Attempt("unverified", str(answer), 0.001)
            overflows = bug == "overflows" and job.case.source == "input"
        world.oracle.ran(job, attempt, dict(self._read), self._weights, overflowed=overflows)
        if overflows:
            world.note("overflow")
            return disturbed.overflowing(world.disk, job, attempt)
        return attempt

    def _cut_short(self, job):
        """The day catches Ctrl-C and returns its best so far, which no whole run gives."""
        answer = str(right_answer(job.case.text, job.part) + 50)
        self.world.note("Ctrl-C swallowed")
        self.world.oracle.cut_short(job.part, answer)
        return disturbed.swallowing_ctrl_c(self.world.disk, job, Attempt("unverified", answer, 0.001))

    def _bug_in(self, job):
        day, shared = self._read[DAY], self._read[HELPER].bug
        if day.reads_table == "always" or (day.reads_table == "for an input" and job.case.source == "input"):
            shared = self._open(TABLE).bug or shared
        if day.starts_program:
            shared = self._start_program().bug or shared
        return next((bug for part, variant, bug in day.bugs if (part, variant) == (job.part, job.variant)), shared)

    def _answer(self, job, bug):
        text, rng = job.case.text, self.world.rng
        right = right_answer(text, job.part) + job.case.params.get("size", 0)
        if bug == "unwritten" or (bug == "silent on the edge case" and text == EDGE_CASE):
            return None
        if text == EDGE_CASE:
            return right + (bug == "fails the edge case" or (bug == "flaky on the edge case" and rng.random() < 0.5))
        if bug is None or job.case.source == "example":
            return right
        if bug.startswith("gives"):
            return bug.removeprefix("gives ")
        return right + (rng.randint(-2, 2) if bug == "varies" else {"too high": 2, "too low": -2}.get(bug, -1))

    def _start_program(self):
        if self._weights is None:
            self._weights = self.world.disk.files[WEIGHTS]
            self.unwatched = Unwatched({PATHS[WEIGHTS]: fingerprint(self._weights)})
        return self._weights

    def _open(self, name):
        if name not in self._read:
            self._read[name] = self.world.disk.files[name]
            self.sources[PATHS[name]] = fingerprint(self._read[name])
        return self._read[name]
