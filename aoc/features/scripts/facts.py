"""All that makes `import aocd` work for a script: our stand-in, and what it may tell of the puzzle."""

import json
import os
import pickle
import sys
from collections.abc import MutableMapping
from contextlib import ExitStack, suppress
from pathlib import Path
from types import ModuleType

from aoc.errors import UserError
from aoc.features.scripts.feeding import Feed
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace

_STAND_IN = str(Path(__file__).with_name("stand_in"))


def write_facts(workspace: Workspace, puzzle: Puzzle, script: Path, feed: Feed) -> None:
    """Leave in the scratch folder what the stand-in, and any process that the script spawns, must know."""
    day = DayFiles(workspace, puzzle)
    # The answers are the account's for every case, so that no script can pass an example by echoing one.
    facts = {"script": str(script), "puzzle": tuple(puzzle), "page": "", "answers": {}, "examples": []}
    with suppress(UserError):  # a faulty file is reported by whatever needs it
        facts.update(page=day.page_html(), answers=day.answers())
        facts["examples"] = [
            (each.text, *map(each.expected.get, (1, 2)), each.params or None) for each in day.examples()
        ]
    facts["feed"] = pickle.dumps(feed)  # apart, since the stand-in may run in a Python that does not have us
    (feed.folder / "facts").write_bytes(pickle.dumps(facts))


def use_stand_in(undo: ExitStack, case: Case, folder: Path) -> None:
    """Make `aocd` our stand-in, here and in any Python that the script starts, and hide the token from them all."""
    if sys.platform == "win32":  # elsewhere this process ends with the case
        undo.callback(os.environ.update, dict(os.environ))
        undo.callback(os.environ.clear)
    undo.callback(sys.modules.update, _take_aocd())
    undo.callback(_take_aocd)
    hide_token(os.environ, folder)
    os.environ.update(
        AOC_SCRATCH=str(folder),
        AOCD_EXTRA=json.dumps(case.params, default=str),
        PYTHONPATH=os.pathsep.join(filter(None, (_STAND_IN, os.getenv("PYTHONPATH")))),
    )
    sys.path.insert(0, _STAND_IN)  # the runner puts the path back


def hide_token(environment: MutableMapping[str, str], empty_folder: Path) -> None:
    """From advent-of-code-data. A user's own script keeps its other variables, which it may need."""
    environment.pop("AOC_SESSION", None)
    environment["AOCD_DIR"] = environment["AOCD_CONFIG_DIR"] = str(empty_folder)


def _take_aocd() -> dict[str, ModuleType]:
    names = list(sys.modules) if "aocd" in sys.modules else ()
    return {name: sys.modules.pop(name) for name in names if name.partition(".")[0] == "aocd"}
