"""Finding a workspace, and the place of each file in it."""

import os
import re
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import FIRST_YEAR, Puzzle, event, last_day
from aoc.text import fingerprint
from aoc.workspace import ignore_files

if TYPE_CHECKING:  # only a workspace that has scripts pays for it
    from aoc.workspace.patterns import Finder, Scripts

CONFIG = "config.yaml"
SETTINGS = f"the choice of script or input in {CONFIG}"  # stands among the names of the files behind an answer

_PYTHONS = Path(os.__file__).parent, Path(sys.prefix, "bin"), Path(sys.prefix, "Scripts"), Path(sys.base_prefix, "DLLs")
_INSTALLED = {Path(__file__).parent.parent, *_PYTHONS}
CLASS_DAY = rb"(?ms)^class \w+\([^)]*Solution|^class \w+\(.*^\s+def part_[12]\(self"  # among scripts in days/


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
    def __init__(self, root: Path, config: Config) -> None:
        self.root = root
        self.config = config
        self.days = root / "days"
        self.inputs = root / "inputs"
        self._is_guarded = False
        self.notes = root / "inputs/.aoc"  # what the runner must remember

    def day_file(self, puzzle: Puzzle) -> Path:
        return self.script_file(puzzle) or self.class_file(puzzle)

    def day_files(self, puzzle: Puzzle) -> list[Path]:
        """The day's file, or that of each part."""
        return list(self.script_files(puzzle).values()) or [self.class_file(puzzle)]

    def script_file(self, puzzle: Puzzle) -> Path | None:
        return next(iter(self.script_files(puzzle).values()), None)

    def script_files(self, puzzle: Puzzle) -> dict[int | None, Path]:
        """Each part's file, or under None the one that answers both. Empty if the day is no script."""
        return self._scripts(puzzle, self._finder()).taken if self.config.scripts else {}

    def passed_over(self, puzzle: Puzzle) -> list[Path]:
        """The files that match a pattern too, and are not run."""
        return self._scripts(puzzle, self._finder()).passed_over

    def awaited_scripts(self, puzzle: Puzzle) -> list[Path]:
        """Where a file may yet appear for a part that has none of its own."""
        from aoc.workspace.patterns import awaited

        taken = self.script_files(puzzle)
        sibling = self.name_of(self.day_file(puzzle))
        parts = [part for part in puzzle.parts if part not in taken]
        names = {name for part in parts for name in awaited(self.config.scripts, puzzle, part, sibling)}
        return [self.root / name for name in sorted(names) if not (self.root / name).exists()]

    def _finder(self) -> "Finder":
        from aoc.workspace.patterns import Finder

        return Finder(self.root, any_suffix=bool(self.config.command))

    def _scripts(self, puzzle: Puzzle, finder: "Finder") -> "Scripts":
        """What the patterns in `scripts` name, unless the day has a class."""
        from aoc.workspace.patterns import Scripts, names_year

        patterns = (each for each in self.config.scripts if names_year(each) or puzzle.year == self.config.year)
        found = finder.scripts(patterns, puzzle)
        if not found.taken or not (file := self.class_file(puzzle)).is_file():
            return found
        is_script = file in found.taken.values() and not re.search(CLASS_DAY, files.read_bytes(file))
        return found if is_script else Scripts({}, [])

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

    def written(self) -> list[Puzzle]:
        classes = filter(None, map(puzzle_at, filter(Path.is_file, self.days.glob("y*/day*.py"))))
        years = range(FIRST_YEAR, time.gmtime(time.time()).tm_year + 1) if self.config.scripts else ()
        finder = self._finder()
        scripts = (puzzle for year in years for puzzle in event(year) if self._scripts(puzzle, finder).taken)
        return sorted({*classes, *scripts})

    def puzzle_of(self, path: Path) -> Puzzle | None:
        by_name = puzzle_at(path.parent.resolve() / path.name) or puzzle_at(path)
        puzzles = [by_name] if by_name else self.written() if self.config.scripts else []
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
        if self.config.scripts and (scripts := self.script_files(puzzle)):
            chosen = [self.name_of(script) for script in scripts.values()]
            settings = self.config.scripts, self.config.script_input, self.config.command
            sources[SETTINGS] = fingerprint(repr((chosen, settings)))
        return sources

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
