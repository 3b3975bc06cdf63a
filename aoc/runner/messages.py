"""What is asked of a runner and what it replies, whether it works in this process or in another."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from aoc.puzzle import Puzzle
from aoc.registry import Registry
from aoc.results import Case, Status

OWN_AOC = "your_aoc"  # the name under which a user's own module called `aoc` is imported


class Job(NamedTuple):
    case: Case
    part: int
    variant: str
    computation: int | None = None  # shared by the parts that one `solve()` answers: the later resumes the earlier
    profile: bool = False
    debug: bool = False  # `self.debug` prints on an input too
    film: bool = False  # `self.show` records frames, which a worker keeps
    quiet: bool = False  # a worker discards what the part prints
    limit: float = float("inf")  # seconds after which a worker gives it up, with no word of where it was
    watch: Any = None  # the `Watch` of a search for traps


class Outline(NamedTuple):
    """What a day offers."""

    parts: Registry
    parameters: list[str] | None  # a script takes any
    has_generator: bool
    advice: dict[int, str]  # what to write, for a part that comes out unsolved


class Attempt(NamedTuple):
    """How a job went. An answer is `unverified` until it is judged."""

    status: Status
    answer: str | None = None
    seconds: float | None = None
    detail: str | None = None
    forecast: float | None = None  # after a timeout: the seconds that it would have taken, if that is known
    doubt: str | None = None  # why this may not be the answer that was meant
    peak: int | None = None  # the most bytes that its worker has held
    is_written: bool = False  # it gave nothing, though there is code for it


class Progress(NamedTuple):
    """Told while a part is slow."""

    words: str
    total: float | None  # the seconds that it is expected to take
    elapsed: float = 0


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


class Debugging(NamedTuple):
    """Told as a debugger starts."""


Tell = Callable[[Any], object]  # is given a Read, a Progress, a Debugging, a film's Shot, or a trap's Noticed
Show = Callable[[Progress], object]
ProgressDisplay = Callable[[Job], AbstractContextManager[Show | None]]  # entered while a part runs


class Settings(NamedTuple):
    timeout: float | None = None
    silent: bool = False  # discard what the day prints
    interactive: bool = False  # give the day our standard input, for `input()` and `breakpoint()`
    borrows_keyboard: bool = False  # the keyboard is a loop's, and the day must ask for it
    progress_display: ProgressDisplay | None = None
    forecast: bool = False  # sample a slow part
    memory: float | None = 0  # the limit in GB: 0 for none, None for the default
    pdb: bool = False  # open the debugger where the day raises
    traps: bool = False  # rewrite the user's modules, so that a job can watch for traps
    suspended: Callable[[], float] = float  # a worker's seconds under Ctrl-Z so far, which count for nothing; else 0


class Runner(Protocol):
    puzzle: Puzzle
    sources: dict[Path, str]  # the fingerprint of each of the user's files that the day has read
    unwatched: Unwatched

    def outline(self) -> Outline: ...
    def run(self, job: Job) -> Attempt: ...
    def generate(self, rng: object, size: int) -> str: ...
    def close(self) -> None: ...
