"""From the command line to one command's module, and from its failures to an exit code."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from aoc import __version__
from aoc.cli import terminal
from aoc.cli.output import Output
from aoc.errors import OUT_OF_MEMORY, AocError, DayError, Terminated, UserError, suggest
from aoc.hooks import AFTERWARDS, EVERY_NIGHT, PLUGINS, SETTING_UP, STEPS, hooks
from aoc.installation import as_started
from aoc.runner.interpreter import freeze_imports

_EXAMPLES = """\
examples:
  python -m aoc play             tonight's puzzle
  python -m aoc run 2021 4       check, solve, time and submit a day
  python -m aoc run --help       one command's flags
"""


vars(argparse)["_"] = str  # its search for translations of its own words costs 3% of a run, and finds none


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
        message = re.sub(r"[0-9a-fA-F]{32,}|(?<=view_key)[^\s'\"]*", "...", message)  # a token, or a link's key
        raise UserError(f"{message}. See `{self.prog} --help`.")


def main(argv: list[str]) -> int:
    terminal.prepare_streams()
    if sys.unraisablehook is sys.__unraisablehook__:
        sys.unraisablehook = _raise_again
    name, *words = argv or ["--help"]
    output = Output(as_json=False)
    try:
        commands = hooks().commands
        faults = [] if name in commands or name == "--version" else _load_plugins()  # ours do not pay for finding them
        is_plugins = name in commands and commands[name].group == PLUGINS  # then its words are its own
        if "--json" in argv and not is_plugins and not {"-h", "--help"} & set(argv):
            output = Output(as_json=True)
        for fault in faults:
            output.take(fault)
        _dispatch(name, words, output)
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


def _dispatch(name: str, words: list[str], output: Output) -> None:
    commands = hooks().commands
    if name == "--version":
        print(f"aoc-evening {__version__}")
    elif name in ("-h", "--help", "help"):
        _show_help()
    elif name not in commands:
        raise UserError(f"There is no command `{name[:24]}`. {suggest(name, commands)}")
    elif isinstance(target := commands[name].target, str):
        _run_module(name, target, words, output)
    else:
        _run_plugin(target, words, output)


def _run_module(name: str, module: str, words: list[str], output: Output) -> None:
    command = import_module(module)
    summary = hooks().commands[name].summary.capitalize()
    parser = _Parser(f"python -m aoc {name}", f"{summary}.", f"examples:\n{command.EXAMPLES}")
    parser.set_defaults(main=command.main)
    for configure in command.configure, *hooks().options[name]:
        configure(parser)
    if hasattr(command, "JSON"):
        output.fields.update(command.JSON)
        parser.add_argument("--json", action="store_true", help="print one JSON object, and nothing else")
    args = parser.parse_args(_with_answer_attached(words))
    freeze_imports()
    args.main(args, output)


def _load_plugins() -> list[AocError]:
    from aoc.runner import plugins
    from aoc.workspace.layout import find_root

    root = None
    with suppress(UserError):  # an installed plugin needs no workspace
        root = find_root(Path.cwd())
    return plugins.load(root)


def _run_plugin(function: Callable[[list[str]], object], words: list[str], output: Output) -> None:
    from inspect import getdoc

    from aoc.runner import plugins

    freeze_imports()
    if words in (["-h"], ["--help"]):
        print(getdoc(function) or "This plugin's command has no docstring.")
        return
    try:
        code = plugins.call(function, words)
    except DayError as error:  # in a command, `sys.exit(3)` is no failure but its exit code
        if not isinstance(error.__cause__, SystemExit) or not isinstance(code := error.__cause__.code or 0, int):
            raise
    output.raise_code(code % 256 if isinstance(code, int) else 0)  # -1 must not pass for success


def _show_help() -> None:
    print(as_started("usage: python -m aoc COMMAND [...] | --version\n", after=" "))
    commands = hooks().commands.items()
    for group in EVERY_NIGHT, SETTING_UP, STEPS, AFTERWARDS, PLUGINS:
        if lines := [f"  {name:12} {command.summary}" for name, command in commands if command.group == group]:
            print(f"{group}:", *lines, "", sep="\n")
    print(as_started(_EXAMPLES, after=" "), end="")


def _with_answer_attached(words: list[str]) -> list[str]:
    """argparse would take the answer in `--answer -3,4` for a flag."""
    for index, word in enumerate(words[1:]):
        if words[index] == "--answer" and not word.startswith("--"):
            return [*words[:index], f"--answer={word}", *words[index + 2 :]]
    return words
