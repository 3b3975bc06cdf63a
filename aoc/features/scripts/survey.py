"""Finding the layout and the year of a repository of solutions. None of them is run."""

import heapq
import os
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aoc.features.scripts.finding import CLASS_DAY
from aoc.features.scripts.path_guesses import PathGuess, guesses
from aoc.puzzle import FIRST_YEAR, last_day
from aoc.workspace.layout import names_year, puzzle_at

COMMANDS = {
    ".js": "node {file}",
    ".mjs": "node {file}",
    ".ts": "npx tsx {file}",
    ".go": "go run {file}",
    ".rs": "cargo run --quiet --release --bin day{day:02}",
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
    **dict.fromkeys((".c", ".cc", ".cpp", ".cs", ".fs", ".kt", ".scala", ".ml", ".ex"), "./build-and-run {file}"),
}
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
    r"|vis|viz|visuali[sz]\w+|animat\w+|plot)(?![a-z])"
)
_ENTRY = re.compile(r"(?i)(main|__main__|run|solve|solver|solution|sol|index)\.\w+$")
_ACTS = re.compile(rb"(?m)^(?:(?:if|for|while|with|try|assert)\b|[\w.]+\(|[^\s#].*\b(?:print|submit)\()")
_EVENT = r"(?i)advent|(?<![a-z])aoc"
_NAMED_YEAR = r"(?i)(?:advent.?of.?code(?:\.com)?|aoc)\W{0,4}(20\d\d)(?!\d)"

Day = tuple[int | None, int]  # the year is None where only the repository has one
Matches = list[tuple[str, PathGuess]]


class Survey(NamedTuple):
    patterns: list[str]
    candidates: list[str]  # every file that looks like some day's solution
    undated: list[str]  # of those, the ones that only a pattern with no year takes
    has_entry_point: bool


def list_files(root: Path) -> list[str]:
    """Paths from the root, without tests, templates, virtual environments and our own kind of day."""
    found = []
    for folder, folders, names in os.walk(root):
        if folder != str(root) and ("pyvenv.cfg" in names or "conda-meta" in folders):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not _SKIPPED_FOLDER.fullmatch(name))
        prefix = "" if folder == str(root) else f"{Path(folder).relative_to(root).as_posix()}/"
        found += [prefix + name for name in sorted(names) if not _SKIPPED_FILE.search(name)]
    classes = tuple(path.removesuffix(".py") for path in found if path.startswith("days/") and _is_class(root / path))
    return [path for path in found if not path.startswith(classes) and path.isprintable()]


def survey(root: Path, paths: list[str], year: int | None) -> Survey:
    """The patterns for the Python files; if there are none, for those of the commonest other language."""
    others = Counter(suffix for path in paths if (suffix := os.path.splitext(path)[1]) in COMMANDS)  # noqa: PTH122
    for suffix in (".py", *(suffix for suffix, _ in others.most_common(3))):
        found = _survey(root, [path for path in paths if path.endswith(suffix)], year)
        if found.patterns:
            break
    return found


def guess_year(root: Path, paths: list[str]) -> tuple[int, str] | None:
    """The year of the files that have none in their paths, and what says so."""
    readme = next((root / path for path in paths if path.lower().startswith("readme")), None)
    data = "\n".join(path for path in paths if not path.endswith((".py", *COMMANDS)))
    sources = {
        "the folder's name": _years_in(root.name),
        "the README": re.findall(_NAMED_YEAR, _read(readme).decode(errors="replace")) if readme else [],
        "the name of the folder above": _years_in(root.parent.name) if _may_name_year(root.parent.name) else [],
        "the other files' names": re.findall(r"(?<!\d)20\d\d(?!\d)", data) if not _has_dated_code(paths) else [],
    }
    for source, named in sources.items():
        years = {int(year) for year in named if _is_year(int(year))}
        if len(years) == 1:
            return years.pop(), source
    return None


def looks_like_solutions(root: Path, paths: list[str]) -> bool:
    """For a folder in which no layout was found."""
    code = [path for path in paths if path.endswith((".py", ".ipynb", *COMMANDS)) and not path.startswith("days/")]
    days = [path for path in code if re.search(r"(?i)(?<![a-z])day", path)]
    return len(days) >= 3 or (len(code) >= 5 and bool(re.search(_EVENT, root.name)))


def _survey(root: Path, paths: list[str], year: int | None) -> Survey:
    by_pattern: dict[str, Matches] = defaultdict(list)
    for path in paths:
        for guess in guesses(path) if not _is_helper(root, path) else ():
            if (not guess.year or _is_year(guess.year)) and guess.day <= last_day(guess.year or year or FIRST_YEAR):
                by_pattern[guess.pattern].append((path, guess if guess.year else guess._replace(year=year)))
    is_event = bool(year or re.search(_EVENT, root.name))
    credible = {pattern: matches for pattern, matches in by_pattern.items() if _is_credible(matches, is_event=is_event)}
    chosen = _with_second_parts(list(_choose(root, credible)), credible)
    candidates = {path for matches in credible.values() for path, _ in matches}
    undated = {path for pattern in chosen if not names_year(pattern) for path, _ in credible[pattern]}
    return Survey(chosen, sorted(candidates), sorted(undated), bool(chosen) and _acts(root, credible[chosen[0]]))


def _is_helper(root: Path, path: str) -> bool:
    if path.endswith("__init__.py"):
        return not _ACTS.search(_read(root / path))
    return bool(_HELPER.search(path.rpartition("/")[2]))


def _is_credible(matches: Matches, *, is_event: bool) -> bool:
    """A number that is not called a day needs company, or a year beside it."""
    if matches[0][1].is_labelled:
        return True
    pattern, days = matches[0][1].pattern, {guess.day for _, guess in matches}
    if "{yy" in pattern and "{year" not in pattern:
        return max(days) > 2 and len(days) > 1
    is_event = is_event or "{year" in pattern or bool(re.search(_EVENT, pattern))
    if re.search(r"(?i)(^|/|\{year\}|aoc)[ _.-]*\{day", pattern):
        return is_event or len(days) >= 5
    return is_event and len(days) >= 3


def _choose(root: Path, by_pattern: dict[str, Matches]) -> Iterator[str]:
    """Again and again, the pattern that adds the most."""
    answered: dict[Day, set[int]] = defaultdict(set)
    used: set[str] = set()
    queue = [(-_worth(matches), len(pattern), pattern) for pattern, matches in by_pattern.items()]
    heapq.heapify(queue)
    has_entry_point = False
    while queue:
        _, length, pattern = heapq.heappop(queue)
        fresh = [match for match in by_pattern[pattern] if match[0] not in used and _adds(match[1], answered)]
        if not fresh:
            continue
        acts = _acts(root, fresh)
        if has_entry_point and not acts:
            continue
        worth = _worth(fresh) * (1 if acts else 0.1)
        if queue and (-worth, length, pattern) > queue[0]:
            heapq.heappush(queue, (-worth, length, pattern))
            continue
        has_entry_point |= acts
        for path, guess in fresh:
            used.add(path)
            answered[guess.year, guess.day] |= {guess.part} if guess.part else {1, 2}
        yield pattern


def _adds(guess: PathGuess, answered: dict[Day, set[int]]) -> bool:
    parts = answered.get((guess.year, guess.day))
    if not parts:
        return True
    if _is_aside(guess.pattern):
        return False
    return guess.part not in parts if guess.part else 1 not in parts


@cache
def _is_aside(pattern: str) -> bool:
    return bool(_ASIDE.search(pattern))


def _worth(matches: Matches) -> float:
    """About one for each day, and less for a pattern that could take anything."""
    pattern = matches[0][1].pattern
    days = len({(guess.year, guess.day) for _, guess in matches})
    if "{part}" in pattern:
        worth = 0.7 * days + 0.2 * len({(guess.year, guess.day, guess.part) for _, guess in matches})
    else:
        worth = days * (1.2 if _ENTRY.search(pattern) else 1)
    worth *= 0.6 ** pattern.count("*") * 0.9 ** len(re.findall(r"\d+(?![\d}])", pattern))
    return worth * (0.2 if _is_aside(pattern) else 1)


def _with_second_parts(chosen: list[str], by_pattern: dict[str, Matches]) -> list[str]:
    """Where day3b.py follows day3.py as a habit, it is part 2 and no variant. Its pattern must then come first."""
    for first in [pattern for pattern in chosen if "{part}" not in pattern]:
        stem, suffix = first.rsplit(".", 1)
        sequel = re.compile(rf"{re.escape(stem)}[ _.-]*(?i:(part|pt|p)[ _.-]?)?\{{part\}}\.{suffix}")
        days = {(guess.year, guess.day) for _, guess in by_pattern[first]}
        for pattern in filter(sequel.fullmatch, by_pattern):
            seconds = days & {(guess.year, guess.day) for _, guess in by_pattern[pattern] if guess.part == 2}
            is_habit = len(seconds) >= len(days) / 4 or (seconds and "part" in pattern.lower().replace("{part}", ""))
            if is_habit and pattern not in chosen[: chosen.index(first)]:
                chosen = [each for each in chosen if each != pattern]
                chosen.insert(chosen.index(first), pattern)
    return chosen


def _acts(root: Path, matches: Matches) -> bool:
    """Whether these do something when they are run, going by a few. Others only define things."""
    sample = [path for path, _ in matches[:: len(matches) // 4 + 1]]
    return 2 * sum(_file_acts(root, path) for path in sample) >= len(sample)


@cache
def _file_acts(root: Path, path: str) -> bool:
    if not path.endswith(".py"):
        return True
    source = _read(root / path)
    return bool(_ACTS.search(source)) or not re.search(rb"(?m)^(def|class) ", source)


def _is_class(path: Path) -> bool:
    return bool(puzzle_at(path) and re.search(CLASS_DAY, _read(path)))


def _read(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else b""
    return b""


def _years_in(name: str) -> list[str]:
    short = re.findall(r"(?i)(?:aoc|advent|code|2k)[ _'-]?(\d\d)(?!\d)", name)
    return re.findall(r"(?<!\d)20\d\d(?!\d)", name) or [f"20{digits}" for digits in short]


def _may_name_year(folder: str) -> bool:
    return folder.isdecimal() or bool(re.search(_EVENT, folder))


def _has_dated_code(paths: list[str]) -> bool:
    return any(re.search(r"20\d\d", path) for path in paths if path.endswith((".py", *COMMANDS)))


@cache
def _is_year(year: int) -> bool:
    return FIRST_YEAR <= year <= time.gmtime(time.time()).tm_year
