"""From the command line to one command's module, and from its failures to an exit code."""

import argparse
import os
import re
import sys
from importlib import import_module
from typing import NoReturn

from aoc import __version__
from aoc.errors import OUT_OF_MEMORY, AocError, Terminated, UserError, suggest
from aoc.installation import as_started
from aoc.report import terminal
from aoc.report.output import Output
from aoc.runner.interpreter import freeze_imports

_GROUPS = {
    "every night": {
        "play": "one command from the unlock to two stars: runs on every save, and submits",
        "run": "check the examples, get the input, solve and time each part, submit",
        "why": "look for the cause when the examples pass and the answer is wrong",
        "example": "list the page's blocks, or make one the example",
        "status": "show a year's calendar",
    },
    "setting up": {
        "init": "make a workspace",
        "login": "verify and store your session token",
    },
    "one step at a time": {
        "new": "scaffold a day, fetch its input, draft its examples",
        "read": "show the puzzle as Markdown",
        "watch": "run a day again on every save",
        "submit": "send a held answer, or one worked out by hand",
    },
    "afterwards": {
        "check": "run every variant against every example and recorded answer",
        "bench": "time parts repeatedly; compare, scale and plot",
        "stress": "find a small input on which variants disagree",
        "leaderboard": "show a private leaderboard",
    },
}
COMMANDS = {verb: job for group in _GROUPS.values() for verb, job in group.items()}
_EXAMPLES = """\
examples:
  python -m aoc play             tonight's puzzle
  python -m aoc run 2021 4       check, solve, time and submit a day
  python -m aoc run --help       one command's flags
"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            allow_abbrev=False,
            # With a width given, argparse does not import shutil and its compressors on every run.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100),
        )

    def format_help(self) -> str:  # type: ignore[override, unused-ignore]  # 3.15 allows this older signature
        return as_started(super().format_help(), after=" ")

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"[0-9a-fA-F]{32,}|(?<=view_key)[^\s'\"]*", "...", message)  # a token, or a leaderboard's key
        raise UserError(f"{message}. See `{self.prog} --help`.")


def main(argv: list[str]) -> int:
    terminal.prepare_streams()
    if sys.unraisablehook is sys.__unraisablehook__:
        sys.unraisablehook = _raise_again
    output = Output(as_json="--json" in argv and not {"-h", "--help"} & set(argv))
    try:
        _dispatch(argv, output)
    except AocError as error:
        output.take(error)
    except KeyboardInterrupt as interrupt:
        terminal.show_interruption(interrupt)
        output.raise_code(130)
    except BrokenPipeError:  # as in `read | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        output.raise_code(141)
    except MemoryError:
        output.take(UserError(OUT_OF_MEMORY))
    except OSError as error:
        output.take(UserError(f"{error}. Check the path and its rights."))
    return output.finish()


def _raise_again(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops what a finalizer raises, and with it a signal that comes just then. Raise that at the next call."""
    stop = dropped.exc_value
    if not isinstance(stop, KeyboardInterrupt | Terminated):
        sys.__unraisablehook__(dropped)
        return

    def at_next_call(_frame: object, event: str, _value: object) -> None:
        if event == "call":
            raise stop.with_traceback(None)  # which also removes this function

    sys.setprofile(at_next_call)  # a new signal would be handled in this hook, and dropped too


def _dispatch(argv: list[str], output: Output) -> None:
    name = argv[0] if argv else "--help"
    if name in COMMANDS:
        freeze_imports()  # or the imports below would have the collector look through ours again
        command = import_module(f"aoc.commands.{name}")
        output.fields.update(getattr(command, "JSON", {}))
        parser = _Parser(f"python -m aoc {name}", f"{COMMANDS[name].capitalize()}.", f"examples:\n{command.EXAMPLES}")
        command.configure(parser)
        if hasattr(command, "JSON"):
            parser.add_argument("--json", action="store_true", help="print one JSON object, and nothing else")
        tidied = getattr(command, "tidied", _with_answer_attached)
        args = parser.parse_args(tidied(argv[1:]))
        freeze_imports()
        command.main(args, output)
    elif name == "--version":
        print(f"aoc-evening {__version__}")
    elif name in ("-h", "--help", "help"):
        print(as_started("usage: python -m aoc COMMAND [...] | --version\n", after=" "))
        for title, group in _GROUPS.items():
            print(f"{title}:", *(f"  {verb:13}{job}" for verb, job in group.items()), "", sep="\n")
        print(as_started(_EXAMPLES, after=" "), end="")
    else:
        raise UserError(f"There is no command `{name[:24]}`. {suggest(name, COMMANDS)}")


def _with_answer_attached(words: list[str]) -> list[str]:
    """argparse would take the answer in `--answer -3,4` for a flag."""
    for index, word in enumerate(words[1:]):
        if words[index] == "--answer" and not word.startswith("--"):
            return [*words[:index], f"--answer={word}", *words[index + 2 :]]
    return words
