"""All that makes `import aocd` work for a script: our stand-in, and what it may tell of the puzzle."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

from aoc.errors import UserError
from aoc.features.scripts.tokenless import hide_token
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
    """
    environment, path, real = dict(os.environ), sys.path[:], _take_aocd()
    home = folder / "aocd"
    with audit.unheard():  # a recorded answer is not among the script's sources
        home.mkdir(exist_ok=True)
        (home / "input.txt").write_bytes(f"{case.text}\n".encode())
        (home / "aoc-facts.json").write_bytes(facts_of(workspace, puzzle).encode())  # too long for the environment
    hide_token(os.environ, home)
    os.environ.update(
        AOC_SCRIPT=json.dumps({"input": str(home / "input.txt"), "script": str(script)}),
        AOCD_EXTRA=json.dumps(case.params, default=str),
        PYTHONPATH=os.pathsep.join(filter(None, (_STAND_IN, os.environ.get("PYTHONPATH")))),
    )
    sys.path.insert(0, _STAND_IN)
    try:
        yield
    finally:
        _take_aocd()
        sys.modules.update(real)
        sys.path[:] = path
        os.environ.clear()
        os.environ.update(environment)


def facts_of(workspace: Workspace, puzzle: Puzzle) -> str:
    """Return the facts as JSON. The answers are always the account's, so that no script passes an example by echo."""
    day = DayFiles(workspace, puzzle)
    facts: dict[str, object] = {"puzzle": puzzle, "page": day.page_html(), "answers": {}, "examples": []}
    with suppress(UserError):  # a faulty file is reported by whatever needs it
        facts["answers"] = day.answers()
    with suppress(UserError):
        facts["examples"] = [
            (case.text, case.expected.get(1), case.expected.get(2), case.params or None) for case in day.examples()
        ]
    return json.dumps(facts, default=str)


def tell_stand_in(facts: str) -> None:
    """Hand the facts to the stand-in, while a script is fed."""
    Path(os.environ["AOCD_DIR"], "aoc-facts.json").write_text(facts, encoding="utf-8")


def _take_aocd() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "aocd"}
