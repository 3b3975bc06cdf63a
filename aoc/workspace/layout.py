"""Finding a workspace, and the place of each file in it."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import FIRST_YEAR, Puzzle, last_day

CONFIG = "config.yaml"
SETTINGS = f"the choice of file or input in {CONFIG}"  # stands among the names of the files behind an answer

_PYTHONS = Path(os.__file__).parent, Path(sys.prefix, "bin"), Path(sys.prefix, "Scripts"), Path(sys.base_prefix, "DLLs")
_INSTALLED = {Path(__file__).parent.parent, *_PYTHONS}


class Config(NamedTuple):
    year: int | None = None
    submit: Literal["auto", "ask", "never"] = "auto"
    timeout: float = 60
    memory: float | None = None  # GB
    scripts: tuple[str, ...] = ()  # patterns, with {year}, {day}, {part} and *
    script_input: tuple[str, ...] = ()
    contact: str | None = None  # for the User-Agent
    command: tuple[str, ...] = ()  # the words that run a script, if it is not for our Python


class Workspace:
    writes_cache = True

    def __init__(self, root: Path, config: Config) -> None:
        self.root = root
        self.config = config
        self.days = root / "days"
        self.inputs = root / "inputs"
        self._is_guarded = False
        self.notes = root / "inputs/.aoc"  # what the runner must remember

    def day_file(self, puzzle: Puzzle) -> Path:
        return self.day_files(puzzle)[0]

    def day_files(self, puzzle: Puzzle) -> list[Path]:
        """The day's file, or that of each part. A finder overrides this and the six methods after it."""
        return [self.class_file(puzzle)]

    def written(self) -> list[Puzzle]:
        return sorted(filter(None, map(puzzle_at, filter(Path.is_file, self.days.glob("y*/day*.py")))))

    def choice_of(self, puzzle: Puzzle) -> str | None:
        """The fingerprint of the settings that chose the day's file and input, if any did."""
        return None

    def remarks_on(self, puzzle: Puzzle) -> list[str]:
        """What the user should know of how the day's file was chosen."""
        return []

    def loader_for(self, puzzle: Puzzle) -> Any:
        """The subclass of `DayLoader` that the day needs, if any."""
        return None

    def file_for(self, puzzle: Puzzle, part: int) -> Path:
        """The file in which a part is, or is to be, written. In a new name, `$title` stands for the puzzle's title."""
        return self.day_file(puzzle)

    def starter_for(self, puzzle: Puzzle, suffix: str) -> str | None:
        """The text of a new day that has no template, unless that is to be a class."""
        return None

    def prepare_process(self) -> None:
        """This is called in a worker, before any of the day's code."""

    def class_file(self, puzzle: Puzzle) -> Path:
        return self.root / f"days/y{puzzle.year}/day{puzzle.day:02}.py"

    def examples_file(self, puzzle: Puzzle) -> Path:
        return self.class_file(puzzle).with_suffix(".yaml")

    def input_file(self, puzzle: Puzzle) -> Path:
        return self.root / f"inputs/{puzzle.year}/{puzzle.day:02}.txt"

    def answers_file(self, puzzle: Puzzle) -> Path:
        return self.input_file(puzzle).with_suffix(".yaml")

    def input_files(self, puzzle: Puzzle) -> list[Path]:
        """The account's input, then any further ones."""
        own = self.input_file(puzzle)
        others = sorted(own.parent.glob(f"{own.stem}-*.txt"))
        return [own, *others] if own.exists() else others

    def answers_files(self, puzzle: Puzzle) -> list[Path]:
        """Those of the account's input and of any further ones, whether or not the input is there."""
        own = self.answers_file(puzzle)
        return [own, *sorted(own.parent.glob(f"{own.stem}-*.yaml"))]

    def note_file(self, kind: str, puzzle: Puzzle, suffix: str) -> Path:
        return self.notes / f"{kind}/{puzzle.year}-{puzzle.day:02}{suffix}"

    def puzzle_of(self, path: Path) -> Puzzle | None:
        by_name = puzzle_at(path.parent.resolve() / path.name) or puzzle_at(path)
        puzzles = [by_name] if by_name else self.written()
        target = path.resolve()
        return next((puzzle for puzzle in puzzles if target in map(Path.resolve, self.day_files(puzzle))), None)

    def owns(self, path: Path) -> bool:
        """Whether this is the user's own, wherever it is: not Python's, an installed package's, or ours."""
        return path.is_absolute() and not _is_installed(path.parent, self.root)

    def name_of(self, path: Path) -> str:
        """How a note names a file, so that the workspace can be moved."""
        return path.as_posix().removeprefix(f"{self.root.as_posix()}/")

    def by_name(self, fingerprints: Mapping[Path, str]) -> dict[str, str]:
        return {self.name_of(path): fingerprint for path, fingerprint in fingerprints.items()}

    def behind(self, puzzle: Puzzle, fingerprints: Mapping[Path, str]) -> dict[str, str]:
        """All that is behind an answer, by name: these files, and the settings that chose the day's file and input."""
        sources = self.by_name(fingerprints)
        return sources | {SETTINGS: choice} if (choice := self.choice_of(puzzle)) else sources

    def fingerprint(self, name: str) -> str:
        return files.fingerprint_of(self.root / name)

    def changed(self, sources: Mapping[str, str], known: Mapping[str, str] = {}) -> str | None:
        """The first of these files that is no longer as it was. Those that are `known` are not read."""
        for name, before in sources.items():
            if before != (known[name] if name in known else self.fingerprint(name)):
                return name
        return None

    def save_note(self, path: Path, data: bytes, *, durable: bool = False) -> None:
        if not self._is_guarded:
            from aoc.workspace import ignore_files

            ignore_files.write(self.inputs, self.notes)
            self._is_guarded = True
        files.replace(path, data, durable=durable)

    def read_note(self, path: Path) -> bytes | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return path.read_bytes()
        return None

    def remove_note(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink()

    def notes_in(self, folder: Path) -> list[str]:
        with suppress(FileNotFoundError):
            return sorted(os.listdir(folder))  # noqa: PTH208
        return []


@cache
def _is_installed(folder: Path, root: Path) -> bool:
    if folder in (root, folder.parent):
        return False
    if folder in _INSTALLED or folder.name in ("site-packages", "dist-packages"):
        return True
    if root not in folder.parents and str(folder) in sys.path and any(folder.glob("*.dist-info")):
        return True  # as `pip install --target` leaves it
    return _is_installed(folder.parent, root)


def puzzle_at(path: Path) -> Puzzle | None:
    """The puzzle that a file solves, going by its path alone."""
    match = re.fullmatch(r"days/y(\d{4})/day(\d\d)\.py", "/".join(path.parts[-3:]))
    if not match:
        return None
    year, day = map(int, match.groups())
    return Puzzle(year, day) if year >= FIRST_YEAR and 1 <= day <= last_day(year) else None


def nearest_root(start: Path) -> Path | None:
    return next((at for at in (start, *start.parents) if (at / CONFIG).is_file()), None)


def find_root(start: Path) -> Path:
    if named := os.environ.get("AOC_WORKSPACE"):
        root = (start / Path(named).expanduser()).resolve()
        if not (root / CONFIG).is_file():
            raise UserError(
                f"AOC_WORKSPACE names {root}, which has no {CONFIG}. "
                "Unset it, or make a workspace there with `python -m aoc init FOLDER`."
            )
        return root
    if nearest := nearest_root(start):
        return nearest
    raise UserError(f"No {CONFIG} here or in a folder above. Make a workspace with `python -m aoc init`.")


def filled(pattern: str, puzzle: Puzzle, part: str = "{part}") -> str:
    """A pattern of the config, with the puzzle in place of its placeholders."""
    return pattern.format(year=puzzle.year, yy=puzzle.year % 100, day=puzzle.day, part=part)


def names_year(pattern: str) -> bool:
    return "{year" in pattern or "{yy" in pattern
