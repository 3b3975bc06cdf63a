"""What the stand-in for aocd may tell a script of its puzzle."""

import html
import json
import os
import re
from contextlib import suppress
from pathlib import Path

from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Workspace


def facts_of(workspace: Workspace, puzzle: Puzzle) -> str:
    """As JSON. The answers are the account's for every case, so that no script can pass an example by echoing one."""
    day = DayFiles(workspace, puzzle)
    title = re.search(r"--- Day \d+: (.*?) ---", day.page_html())
    facts: dict[str, object] = {"title": title and html.unescape(title[1]), "answers": {}, "examples": []}
    with suppress(UserError):  # a faulty file is reported by whatever needs it
        facts["answers"] = day.answers()
    with suppress(UserError):
        facts["examples"] = [
            (case.text, case.expected.get(1), case.expected.get(2), case.params or None) for case in day.examples()
        ]
    return json.dumps(facts, default=str)


def tell_stand_in(facts: str) -> None:
    """Call it while a script is fed. A file, since examples may be too long for the environment."""
    Path(os.environ["AOCD_DIR"], "aoc-facts.json").write_text(facts, encoding="utf-8")
