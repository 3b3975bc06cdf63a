"""All that makes `import aocd` work for a script: our stand-in, and what it may tell of the puzzle."""

import json
import os
import sys
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.runner import audit
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

_STAND_IN = str(Path(__file__).with_name("stand_in"))


@contextmanager
def aocd_for(workspace: Workspace, puzzle: Puzzle, case: Case, script: Path, folder: Path) -> Iterator[None]:
    """Make `aocd` our stand-in, here and in any Python that the script starts, and hide the token from them all.

    The stand-in opens `aocd/input.txt` in the scratch folder when the script asks for its input, and not before.
    The caller puts back `sys.path`, which a script may change too.
    """
    environment, real = dict(os.environ), _take_aocd()
    home, day = folder / "aocd", DayFiles(workspace, puzzle)
    # The answers are the account's for every case, so that no script can pass an example by echoing one.
    facts = {"script": script.name, "puzzle": puzzle, "page": "", "answers": {}, "examples": []}
    with audit.unheard():  # what we read here is not among the script's sources
        with suppress(UserError):  # a faulty file is reported by whatever needs it
            facts.update(page=day.page_html(), answers=day.answers())
            facts["examples"] = [
                (each.text, *map(each.expected.get, (1, 2)), each.params or None) for each in day.examples()
            ]
        home.mkdir(exist_ok=True)
        (home / "input.txt").write_bytes(f"{case.text}\n".encode())
        (home / "facts.json").write_bytes(json.dumps(facts, default=str).encode())  # too long for the environment
    hide_token(os.environ, home)
    os.environ.update(
        AOCD_EXTRA=json.dumps(case.params, default=str),
        PYTHONPATH=os.pathsep.join(filter(None, (_STAND_IN, os.getenv("PYTHONPATH")))),
    )
    sys.path.insert(0, _STAND_IN)
    try:
        yield
    finally:
        _take_aocd()
        sys.modules.update(real)
        for name in os.environ.keys() - environment:
            del os.environ[name]
        os.environ.update(environment.items() - os.environ.items())


def hide_token(environment: MutableMapping[str, str], empty_folder: Path) -> None:
    """From advent-of-code-data. A user's own script keeps its other variables, which it may need."""
    environment.pop("AOC_SESSION", None)
    environment["AOCD_DIR"] = environment["AOCD_CONFIG_DIR"] = str(empty_folder)


def _take_aocd() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "aocd"}
