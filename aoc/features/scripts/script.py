"""A script as the runner takes a day: it is tried until it is run as its author runs it, and its answers are read."""

from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

from aoc import files
from aoc.day.registry import DEFAULT, SOLVE, Registry, Variant
from aoc.errors import DayError
from aoc.features.scripts.execution import QUICK_SECONDS
from aoc.features.scripts.feeding import Feed, Habits
from aoc.features.scripts.input_name import Rank, content_of
from aoc.features.scripts.reading import Reading
from aoc.features.scripts.script_file import Fresh, Run, ScriptFile
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.runner import audit
from aoc.runner.messages import Attempt, Job, Outline
from aoc.runner.program import Program
from aoc.runner.tracebacks import describe
from aoc.workspace.layout import Workspace

_MINDS_ARGUMENTS = rb"argv|argparse|unittest|click|typer"
_ASKS_PLAINLY = rb"""["'/]input(\.txt)?["']|stdin|aocd|argv|fileinput|open\(0|\binput\(\)"""
_MINDS_THE_ENDING = rb"""split\(["']\\n["']\)|\[:-1\]|read(_text)?\(\)(?!\.(r?strip|splitlines|split\(\)))"""
_TRIMS = rb"read(_text)?\(\)\.r?strip\("
_WHERE_IT_RUNS = "A script runs in its own folder, or in one above it from which its paths lead somewhere."
_OTHER_INPUT_NAME = 'For another name, put one such as `script_input: "day{day}.in"` in config.yaml.'
_NO_ANSWER = ("none", "todo")

Attempts = dict[int, Attempt | None]  # by part


class NotFed(DayError):
    """The day never took our input, so its answers are not for the case."""


def script_program(workspace: Workspace, puzzle: Puzzle, by_part: Mapping[int | None, Path], fresh: Fresh) -> Program:
    scripts = {part: Script(workspace, puzzle, part, by_part, fresh) for part in by_part}
    return printing_program(scripts.keys(), lambda part, case: scripts[part].attempts(case))


def printing_program(runs: Collection[int | None], attempts: Callable[[int | None, Case], Attempts]) -> Program:
    """A day that prints its answers. It has a run for each part or, under None, one for both."""

    def both_parts(job: Job) -> Iterator[Attempt | None]:
        found = attempts(None, job.case)
        missing = Attempt("unsolved", is_written=not any(found.values()))  # one part may be all that it is for
        return iter([found.get(part) or missing for part in (1, 2)])

    def one_part(job: Job) -> Attempt | None:
        return attempts(job.part, job.case).get(job.part)

    answer, variant = (both_parts, SOLVE) if None in runs else (one_part, Variant("script"))
    parts: Registry = {part: {DEFAULT: variant} if None in runs or part in runs else {} for part in (1, 2)}
    missing = {part: f"Part {part} is missing: it has no file yet." for part in parts if not parts[part]}
    outline = Outline(parts, None, has_generator=False, advice=missing)
    return Program(outline, lambda job, show: lambda: answer(job), unwritten=())


class Script:
    """One file for all of a day's cases, since the examples show how to feed it and how to read its answers."""

    def __init__(
        self, workspace: Workspace, puzzle: Puzzle, part: int | None, by_part: Mapping[int | None, Path], fresh: Fresh
    ) -> None:
        self._workspace, self._puzzle, self._part = workspace, puzzle, part
        self._file = ScriptFile(workspace, puzzle, part, by_part, fresh)
        self._shown = files.shown(by_part[part])
        self._habits = Habits(by_part[part].parent)
        self._passed: list[tuple[Case, set[int]]] = []  # each quick case with the parts that it got right
        self._proven: set[int] = set()  # the parts that have given a known answer
        self._is_ending_shown = False
        self._told: set[str] = set()  # the kinds of case for which we have said what we fed

    def attempts(self, case: Case) -> Attempts:
        with audit.unheard():  # what we look at to decide is not behind the answer
            return self._attempts(case)

    def _attempts(self, case: Case) -> Attempts:
        run = self._with_its_input(case, self._file.run(case, self._habits))
        run = self._with_its_ending(case, run)
        run.curtain.lift()
        audit.disregard(run.feed.displaced)  # an earlier try may have read one as it is
        if run.failure:
            if isinstance(run.failure, FileNotFoundError):
                if not run.feed.is_taken():
                    raise NotFed(
                        describe(run.failure, self._workspace)._replace(kind="NotFed", hint=self._how_to_feed())
                    )
                run.failure.add_note(_WHERE_IT_RUNS)
            raise run.failure
        if not run.feed.is_taken():
            raise NotFed(
                f"{self._shown} never took our input, so its answers are not for this case. {self._how_to_feed()}"
            )
        self._habits, self._file.reader = run.habits, run.reader
        self._proven |= run.right
        if run.right and run.seconds < QUICK_SECONDS:
            self._passed.append((case, run.right))
        found = self._minding_rivals(run)
        attempts = {part: attempt_of(reading, found) for part, reading in found.items()}
        return self._saying_the_name(case, run, attempts)

    def _with_its_input(self, case: Case, run: Run) -> Run:
        """Change one habit after another, for as long as the run shows that one is wrong."""
        while not run.is_last and (habits := self._mended(run)):
            earlier, run = run, self._file.run(case, habits)
            if earlier.failure and earlier.feed.is_taken() and not run.feed.is_taken():
                return earlier
        guesses = [path for path, rank in run.feed.displaced.items() if rank < Rank.SURE]
        if run.failure and guesses and not run.is_last and not self._proven and self._may_be_a_table(run, guesses[0]):
            other = self._file.run(case, run.habits._replace(spared=run.habits.spared | set(guesses)))
            if _best_offer(other.feed, other.feed.displaced) > _best_offer(run.feed, run.feed.displaced):
                return other
        return run

    def _mended(self, run: Run) -> Habits | None:
        habits, feed = run.habits, run.feed
        best = _best_offer(feed, feed.displaced | {path: rank for path, rank in feed.left.items() if content_of(path)})
        guesses = {path for path, rank in feed.displaced.items() if rank < Rank.SURE and content_of(path)}
        is_outbid = guesses and all(_offer(path, feed.displaced[path]) < best for path in guesses)
        if is_outbid and (best[0] == Rank.SURE or not (run.right or self._proven)):
            return habits._replace(spared=habits.spared | guesses)
        if folder := self._folder_wanted(run):
            return habits._replace(folder=folder)
        if feed.is_taken():
            return None
        if habits.gets_argument and (run.failure or self._file.says(_MINDS_ARGUMENTS)):
            return habits._replace(gets_argument=False)  # it wants no path there, or none at all
        if not habits.takes_lookalikes and (feed.left or run.seconds < QUICK_SECONDS):
            return habits._replace(takes_lookalikes=True)
        return None

    def _folder_wanted(self, run: Run) -> Path | None:
        """The next folder up from which a path that it has missed leads somewhere."""
        root = self._workspace.root
        above = [folder for folder in run.habits.folder.parents if folder.is_relative_to(root)]
        if isinstance(run.failure, ModuleNotFoundError) and self._file.says(rb"sys\.path"):
            return next(iter(above), None)
        # A file that was not there may have been given our text, when the real one is found from further up.
        missed = [path for path in run.feed.displaced if not path.exists()]
        if isinstance(run.failure, FileNotFoundError) and isinstance(run.failure.filename, str | Path):
            missed.append(run.habits.folder / run.failure.filename)
        names = [path.relative_to(run.habits.folder) for path in missed if path.is_relative_to(run.habits.folder)]
        for folder in above if run.failure else ():
            if any((folder / (name.parent if name.parent.name else name)).exists() for name in names):
                return folder
        return None

    def _may_be_a_table(self, run: Run, guess: Path) -> bool:
        """Whether the file that we fed may be another that it needs, and opens before its input."""
        is_weak = run.feed.displaced[guess] == Rank.POSSIBLE or self._file.says(_ASKS_PLAINLY)
        return is_weak and bool(content_of(guess))

    def _with_its_ending(self, case: Case, run: Run) -> Run:
        """Try the other ending too, unless something shows that this is the one that it was written for."""
        if self._is_ending_shown or run.is_last or not (run.feed.is_ending_open and run.feed.is_open()):
            return run
        known = case.expected.keys() & ([self._part] if self._part else self._puzzle.parts)
        unknown = run.found.keys() - known if case.source == "input" else set()
        if run.is_clean and known & run.found.keys() <= run.right and run.found and not unknown:
            return run
        if run.seconds > QUICK_SECONDS and (not self._file.says(_MINDS_THE_ENDING) or self._file.says(_TRIMS)):
            return run
        habits = run.habits._replace(ending="" if run.habits.ending else "\n")
        # Beside a run that has ended well this is only a test, which must not hang on an ending that it never meets.
        limit = QUICK_SECONDS + 2 * run.seconds
        other = self._file.run(case, habits, limit=limit if run.is_clean else None)
        if other.merit != run.merit:
            run = max(run, other, key=lambda each: each.merit)
            self._is_ending_shown = run.is_clean and bool(run.right)
            return run
        differing = [part for part in unknown if _value(run, part) != _value(other, part)]
        if not (run.is_clean and differing):
            return run
        self._is_ending_shown = any(
            right - self._file.run(passed, habits, limit=limit).right for passed, right in self._passed
        )
        if self._is_ending_shown:
            return run
        doubts = {part: _about_the_ending(_value(other, part), habits.ending) for part in differing}
        return run._replace(found=_doubted(run.found, doubts))

    def _minding_rivals(self, run: Run) -> dict[int, Reading]:
        """Where it has also read a file that could as well be its input, only a known answer shows which it used."""
        bar = min([Rank.LIKELY, *run.feed.displaced.values()])
        rivals = [path for path, rank in run.feed.left.items() if rank >= bar and content_of(path)]
        rivals = [path for path in rivals if not self._file.names.is_among_examples(path)]
        if not rivals or not self._file.names.may_guess:
            return run.found
        doubt = (
            f"the script also read {self._workspace.name_of(rivals[0])}, which may be its input\n"
            "Add an example, or name its input with `script_input` in config.yaml."
        )
        return _doubted(run.found, dict.fromkeys(run.found.keys() - self._proven, doubt))

    def _saying_the_name(self, case: Case, run: Run, attempts: Attempts) -> Attempts:
        guessed = [
            self._workspace.name_of(path) for path in run.feed.displaced if path.name not in self._file.names.known
        ]
        for part, attempt in sorted(attempts.items()):
            if attempt and guessed and case.source not in self._told and part in case.parts_among((1, 2)):
                self._told.add(case.source)
                lines = filter(None, (attempt.notes, f"Fed as {' and '.join(guessed)}."))
                return attempts | {part: attempt._replace(notes="\n".join(lines))}
        return attempts

    def _how_to_feed(self) -> str:
        named = f"any file named {' or '.join(self._file.names.known)}"
        file = "a data file that is not plainly an example" if self._file.names.may_guess else named
        return f"We feed standard input, sys.argv[1], aocd and {file}. {_OTHER_INPUT_NAME}"


def _offer(path: Path, rank: Rank) -> tuple[Rank, int]:
    """Of two names that are as likely, the larger file is the input."""
    return rank, len(content_of(path))


def _best_offer(feed: Feed, ranks: Mapping[Path, Rank]) -> tuple[Rank, int]:
    plain = Rank.SURE if feed.has_asked_plainly else Rank.NONE
    return max([(plain, 0), *(_offer(path, rank) for path, rank in ranks.items())])


def _value(run: Run, part: int) -> str | None:
    return run.found[part].item.value if part in run.found else None


def _about_the_ending(other: str | None, ending: str) -> str:
    given = "nothing" if other is None else "another picture" if "\n" in other else other
    return (
        f"the script gives {given} if the input has {'a' if ending else 'no'} final newline\n"
        "Nothing shows which it was written for. Strip the text as you read it, or add an example."
    )


def _doubted(found: dict[int, Reading], doubts: Mapping[int, str]) -> dict[int, Reading]:
    return {part: reading._replace(doubt=reading.doubt or doubts.get(part)) for part, reading in found.items()}


def attempt_of(reading: Reading, found: dict[int, Reading]) -> Attempt | None:
    """Its time runs from the answer before it."""
    at = reading.item.at
    earlier = max((other.item.at for other in found.values() if other.item.at < at), default=0)
    if reading.item.value.lower() in _NO_ANSWER:
        return None
    doubt = reading.doubt and reading.doubt.partition("\n")[0]
    return Attempt("unverified", reading.item.value, at - earlier, notes=reading.doubt, doubt=doubt)
