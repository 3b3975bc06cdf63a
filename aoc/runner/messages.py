"""What is asked of a runner and what it replies, whether it works in this process or in another."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple, Protocol

from aoc.day.registry import Registry
from aoc.errors import Failure
from aoc.puzzle import Puzzle
from aoc.results import Case, Status
from aoc.workspace.layout import Workspace

Rewrite = Callable[[bytes, str], CodeType]  # compiles a file's content in its own way
Apart = Callable[[Callable[[], Any]], Any]  # makes a call as the job's part, in a process of its own
Tell = Callable[[Any], object]  # is given one of the messages below, or a probe's own


class Host(Protocol):
    """What a probe may use of the runner in the day's process."""

    workspace: Workspace
    tell: Tell  # sends a message home, to the worker's listener
    remarks: list[str]  # shown below the job's result, or with the place where it was stopped
    show: Any  # what the day gets as `self.show`

    def import_anew(self, rewrite: Rewrite) -> None: ...


class Probe:
    """Something that travels with a job to the day's process, to watch it there. It reports with `host.tell`."""

    def around_job(self, host: Host, job: "Job") -> AbstractContextManager[object]:
        """This is entered before the day is imported for the job."""
        return nullcontext()

    def around_part(self, host: Host, job: "Job") -> AbstractContextManager[object]:
        """This is entered just around the timed call, in its thread."""
        return nullcontext()


class Job(NamedTuple):
    case: Case
    part: int
    variant: str
    computation: int | None = None  # shared by the parts that one `solve()` answers: the later resumes the earlier
    debug: bool = False  # `self.debug` prints on an input too
    limit: float = float("inf")  # seconds after which a worker gives it up, with no word of where it was
    probes: tuple[Probe, ...] = ()
    may_write: bool = False  # it is the user's own run on their own input, so the files that it writes are wanted


class Outline(NamedTuple):
    """What a day offers."""

    parts: Registry
    parameters: dict[str, int | None] | None  # with the values of the integers. None if it takes any
    has_generator: bool
    advice: dict[int, str]  # what to write, for a part that comes out unsolved


class Attempt(NamedTuple):
    """How a job went. An answer is `unverified` until it is judged."""

    status: Status
    answer: str | None = None
    seconds: float | None = None
    failure: Failure | None = None
    notes: str | None = None
    needed: float | None = None  # after a timeout: the seconds that it would have taken, if that is known
    doubt: str | None = None  # why this may not be the answer that was meant
    is_written: bool = False  # it gave nothing, though there is code for it


class Progress(NamedTuple):
    """Told while a part is slow."""

    words: str
    total: float | None  # the seconds that it is expected to take
    elapsed: float = 0


# It is given a way to find a slow part's innermost frame, and the seconds so far. It says how far the part has got.
Estimator = Callable[[Callable[[], FrameType | None], float], Progress | None]


class Read(NamedTuple):
    """Told as the day imports or opens one of the user's files."""

    path: Path
    fingerprint: str | None  # empty if it is not there; None if the day writes it, so that it does not count

    def note_in(self, sources: dict[Path, str]) -> None:
        if self.fingerprint is None:
            sources.pop(self.path, None)
        else:
            sources.setdefault(self.path, self.fingerprint)  # a second reading must not hide a save


class Unwatched(NamedTuple):
    """The fingerprints of files that stand behind an answer, though a change to them starts no run in `play`."""

    readable: Mapping[Path, str] = {}  # those that another program, which the day started, could have read
    rewritten: Mapping[Path, str] = {}  # those that the day read and then changed, as it left them

    @property
    def all(self) -> dict[Path, str]:
        return {**self.readable, **self.rewritten}


class Debugging:
    """Told as a debugger starts."""


Show = Callable[[Progress], object]
ProgressDisplay = Callable[[Job], AbstractContextManager[Show | None]]  # entered while a part runs


class Settings(NamedTuple):
    timeout: float | None = None
    silent: bool = False  # discard what the day prints
    interactive: bool = False  # give the day our standard input, for `input()` and `breakpoint()`
    progress_display: ProgressDisplay | None = None
    tells_progress: bool = False  # of a slow part
    memory: float | None = 0  # the limit in GB: 0 for none, None for the default
    pdb: bool = False  # open the debugger where the day raises
    suspended: Callable[[], float] = float  # a worker's seconds under Ctrl-Z so far, which count for nothing; else 0


class Runner(Protocol):
    puzzle: Puzzle
    sources: dict[Path, str]  # the fingerprint of each of the user's files that the day has read
    unwatched: Unwatched

    def outline(self) -> Outline: ...
    def run(self, job: Job) -> Attempt: ...
    def generate(self, rng: object, size: int) -> str: ...
    def close(self) -> None: ...
