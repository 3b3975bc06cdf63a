"""Finding the layout and the year of a repository of solutions. None of them is run."""

import os
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from aoc.features.scripts.class_days import is_class_day
from aoc.features.scripts.input_name import text_of
from aoc.features.scripts.path_guesses import PathGuess, guesses
from aoc.puzzle import FIRST_YEAR, last_day
from aoc.workspace.layout import puzzle_at

COMMANDS = {
    ".js": "node {file}",
    ".mjs": "node {file}",
    ".ts": "npx tsx {file}",
    ".go": "go run {file}",
    ".rb": "ruby {file}",
    ".java": "java {file}",
    ".kts": "kotlin {file}",
    ".jl": "julia {file}",
    ".hs": "runghc {file}",
    ".exs": "elixir {file}",
    ".clj": "clojure -M {file}",
    ".lua": "lua {file}",
    ".php": "php {file}",
    ".pl": "perl {file}",
    ".R": "Rscript {file}",
    ".swift": "swift {file}",
    ".dart": "dart run {file}",
    ".zig": "zig run {file}",
    ".nim": "nim r {file}",
}
_CODE = (".py", *COMMANDS, *".rs .c .cc .cpp .cs .fs .kt .scala .ml .ex".split())  # noqa: SIM905
_SKIPPED_FOLDER = re.compile(
    r"(?i)\..*|__pycache__|node_modules|(site|dist)-packages|_?build|dist|target|vendor|v?env|examples?|docs?"
    r"|(unit_?)?tests?([ _-].*)?|[a-z]*[_-]tests?|([a-z]+[ _-])?_?(templates?|skeleton|boilerplate)_?"
)
_SKIPPED_FILE = re.compile(
    r"(?i:(?<![a-z])(tests?|conftest|template|spec|skeleton|boilerplate)(?![a-z]))|[a-z0-9]Tests?\.|^\.|^setup\.py"
)
_HELPER = re.compile(
    r"(?i)(?<![a-z])(utils?|helpers?|common|shared|lib|models?|parser?|inputs?|data|examples?|samples?)\d*\.\w+$"
)
_ASIDE = re.compile(
    r"(?i)(?<![a-z])(__init__|old|archived?|backup|bak|copy|alt|orig\w*|draft|wip|scratch|golf\w*|slow|naive|bench\w*"
    r"|vis|viz|visuali[sz]\w+|anim|animat\w+|plot)(?![a-z])"
)
_ENTRY = re.compile(r"(?i)(main|__main__|run|solve|solver|solution|sol|index)\.\w+$")
_ACTS = re.compile(r"(?m)^(?:(?:if|for|while|with|try|assert)\b|[\w.]+\(|[^\s#].*\b(?:print|submit)\()")
_EVENT = r"(?i)advent|(?<![a-z])aoc"
_FOLDER_YEAR = r"(?i)(?:(?<!\d)20|(?:aoc|advent|code|2k)[ _'-]?)(\d\d)(?!\d)"
_README_YEAR = r"(?i)(?:advent.?of.?code(?:\.com)?|aoc)\W{0,4}20(\d\d)(?!\d)"

Matches = dict[str, PathGuess]  # by path


class Survey(NamedTuple):
    patterns: list[str]
    candidates: list[str]  # every file that looks like some day's solution
    has_entry_point: bool


def list_files(root: Path) -> list[str]:
    """List paths from the root, without tests, templates, virtual environments and the classes in `days/`."""
    found = []
    for folder, folders, names in os.walk(root):
        if folder != str(root) and ("pyvenv.cfg" in names or "conda-meta" in folders):
            folders.clear()
            continue
        folders[:] = sorted(filterfalse(_SKIPPED_FOLDER.fullmatch, folders))
        prefix = Path(folder).relative_to(root)
        found += [(prefix / name).as_posix() for name in sorted(filterfalse(_SKIPPED_FILE.search, names))]
    return [
        path for path in found if path.isprintable() and not (puzzle_at(at := root / path) and is_class_day(at, root))
    ]


def survey(root: Path, paths: list[str], year: int | None) -> Survey:
    """Find the patterns for the Python files; if there are none, for those of the commonest other language."""
    suffixes = Counter(Path(path).suffix for path in paths if path.endswith(_CODE))
    for suffix in ".py", *dict(suffixes.most_common(4)):
        by_pattern = credible_patterns(root, [path for path in paths if path.endswith(suffix)], year)
        if chosen := _with_second_parts(list(_choose(root, by_pattern)), by_pattern):
            return Survey(chosen, sorted(set().union(*by_pattern.values())), _acts(root, by_pattern[chosen[0]]))
    return Survey([], [], False)


def credible_patterns(root: Path, paths: list[str], year: int | None) -> dict[str, Matches]:
    found: dict[str, Matches] = defaultdict(dict)
    for path in paths:
        is_helper = not _ACTS.search(text_of(root / path)) if path.endswith("__init__.py") else _HELPER.search(path)
        for guess in guesses(path, year) if path.endswith(_CODE) and not is_helper else ():
            if _is_year(dated := guess.date[0] or FIRST_YEAR) and guess.date[1] <= last_day(dated):
                found[guess.pattern][path] = guess
    is_event = bool(year or re.search(_EVENT, root.name))
    return {pattern: matches for pattern, matches in found.items() if _is_credible(pattern, matches, is_event=is_event)}


def guess_year(root: Path, paths: list[str]) -> tuple[int, str] | None:
    """Return the year of the files that have none in their paths, and what says so."""
    readme = "".join(text_of(root / path) for path in paths if path.lower().startswith("readme"))
    for source, pattern, text in ("the folder's name", _FOLDER_YEAR, root.name), ("the README", _README_YEAR, readme):
        years = {2000 + int(digits) for digits in re.findall(pattern, text)}
        if len(years) == 1 and _is_year(year := years.pop()):
            return year, source
    return None


def looks_like_solutions(root: Path, paths: list[str]) -> bool:
    """Whether a folder in which no layout was found seems to hold solutions all the same."""
    code = [path for path in paths if path.endswith((".ipynb", *_CODE)) and not path.startswith("days/")]
    days = [path for path in code if re.search(r"(?i)(?<![a-z])day", path)]
    return len(days) >= 3 or (len(code) >= 5 and bool(re.search(_EVENT, root.name)))


def _is_credible(pattern: str, matches: Matches, *, is_event: bool) -> bool:
    """A number that is not called a day needs company, or a year beside it."""
    days = {guess.date[1] for guess in matches.values()}
    if any(guess.is_labelled for guess in matches.values()):
        return True
    if "{yy" in pattern and "{year" not in pattern:
        return max(days) > 2 and len(days) > 1
    stands_alone = re.search(r"(?i)(^|/|\{year\}|aoc)(p(?=\{day[^}]*\}\{part))?[ _.-]*\{day", pattern)
    if is_event or re.search(_EVENT + r"|\{year", pattern):
        return len(days) >= (1 if stands_alone else 3)
    return bool(stands_alone) and len(days) >= 5


def _choose(root: Path, left: dict[str, Matches]) -> Iterator[str]:
    """Yield, again and again, the pattern that adds the most."""
    answered: dict[object, set[int]] = defaultdict(set)
    while left:
        best = min((-_worth(root, *each), len(each[0]), each[0]) for each in left.items())[2]
        yield best
        used = left[best]
        for guess in used.values():
            answered[guess.date] |= {guess.part} if guess.part else {1, 2}
        left = {
            pattern: fresh
            for pattern, matches in left.items()
            if (
                fresh := {path: at for path, at in matches.items() if path not in used and _adds(at, answered[at.date])}
            )
        }


def _adds(guess: PathGuess, answered: set[int]) -> bool:
    return not answered or ((guess.part or 1) not in answered and not _ASIDE.search(guess.pattern))


def _worth(root: Path, pattern: str, matches: Matches) -> float:
    """A pattern is worth about one for each day, and less if it could take anything or its files only define things."""
    days = len({guess.date for guess in matches.values()})
    if "{part}" in pattern:
        worth = 0.7 * days + 0.2 * len({(guess.date, guess.part) for guess in matches.values()})
    else:
        worth = days * (1.2 if _ENTRY.search(pattern) else 1)
    worth *= 0.6 ** pattern.count("*") * 0.9 ** len(re.findall(r"\d+(?![\d}])", pattern))
    return worth * (0.2 if _ASIDE.search(pattern) else 1) * (1 if _acts(root, matches) else 0.4)


def _with_second_parts(chosen: list[str], by_pattern: dict[str, Matches]) -> list[str]:
    """Where day3b.py follows day3.py as a habit, it is part 2 and no variant. Its pattern must then come first."""
    ordered = []
    for first in chosen:
        stem, suffix = first.rsplit(".", 1)
        sequel = re.compile(rf"{re.escape(stem)}[ _.-]*(?i:(part|pt|p)[ _.-]?)?\{{part\}}\.{suffix}")
        days = {guess.date for guess in by_pattern[first].values()}
        for match in filter(None, map(sequel.fullmatch, by_pattern)):
            seconds = days & {guess.date for guess in by_pattern[match[0]].values() if guess.part == 2}
            if seconds and (match[1] or len(seconds) >= len(days) / 4):
                ordered.append(match[0])
        ordered.append(first)
    return list(dict.fromkeys(ordered))


def _acts(root: Path, matches: Matches) -> bool:
    """Whether most of these do something when they are run. Others only define things."""
    return 2 * sum(_file_acts(root, path) for path in matches) >= len(matches)


@cache
def _file_acts(root: Path, path: str) -> bool:
    source = text_of(root / path) if path.endswith(".py") else ""
    return not re.search(r"(?m)^(def|class) ", source) or bool(_ACTS.search(source)) or is_class_day(root / path, root)


@cache
def _is_year(year: int) -> bool:
    return FIRST_YEAR <= year <= time.gmtime(time.time()).tm_year
