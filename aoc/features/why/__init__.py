"""`why` and `stress` look for a small input that shows the fault, when the examples pass and the answer is wrong.

`explaining.py` leads the search. With a second solution, `comparison.py` cuts the user's input down for as long as the
two disagree. With none, `trap_search.py` runs the day rewritten by `traps/`, which watches for well-known slips.
`stress.py` compares variants on generated inputs. All of these are trials: they record and send nothing.
"""

from argparse import ArgumentParser
from pathlib import Path

from aoc.hooks import AFTERWARDS, EVERY_NIGHT, Command, Hooks, Key, lazy


def register(hooks: Hooks) -> None:
    why = "look for the cause when the examples pass and the answer is wrong"
    hooks.commands["why"] = Command(EVERY_NIGHT, why, f"{__name__}.why_command")
    stress = "find a small input on which variants disagree"
    hooks.commands["stress"] = Command(AFTERWARDS, stress, f"{__name__}.stress_command")
    for command in "play", "watch":
        hooks.options[command].append(_add_against)
    keys = f"{__name__}.keys"
    reason = "look for the reason why the answer is wrong"
    hooks.keys["w"] = Key("why", reason, lazy(keys, "why"), lazy(keys, "is_answer_wrong"), stops_run=True)
    keep = "keep the small input that w has found, as a draft example"
    hooks.keys["k"] = Key("keep it", keep, lazy(keys, "keep_cut"), lazy(keys, "has_cut"))
    hooks.when_idle.append(lazy(keys, "look_for_traps"))


def _add_against(parser: ArgumentParser) -> None:
    help = "a second solution for the key w, as in `why`. It is run as it is: this is no sandbox"
    parser.add_argument("--against", type=Path, metavar="FILE", help=help)
