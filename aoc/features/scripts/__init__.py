"""Days that are plain scripts, or programs in any language, run as they are.

`init` finds their layout (`survey.py`), and `finding.py` makes the files that the config's patterns match into days.
One that holds a class of ours is told by `class_days.py`, and imported by `class_loading.py`.
`loading.py` hands them to the runner. `feeding.py` gives a script our text however it asks for its input, and
`reading.py` takes the answers from what it prints.
"""

from argparse import ArgumentParser
from typing import Any

from aoc.hooks import Hooks, lazy


def register(hooks: Hooks) -> None:
    hooks.finders.append(_with_scripts)
    hooks.advisers.append(_advise)
    hooks.options["init"].append(_add_to_init)


def _with_scripts(workspace: Any) -> Any:
    if not workspace.config.scripts:
        return workspace
    return lazy(f"{__name__}.finding", "ScriptWorkspace")(workspace.root, workspace.config)


def _advise(result: Any, day: Any) -> Any:
    if (result.status, result.part, result.source) != ("unsolved", 1, "input"):
        return result
    return lazy(f"{__name__}.advice", "with_other_files")(result, day.files.workspace)


def _add_to_init(parser: ArgumentParser) -> None:
    pattern = 'where your scripts are, if it cannot tell: "{year}/day{day:02}.py"'
    parser.add_argument("--scripts", metavar="PATTERN", help=pattern)
    parser.add_argument("--year", type=int, help="their year, if their paths have none")
    parser.set_defaults(main=lazy(f"{__name__}.init_command", "main"))
