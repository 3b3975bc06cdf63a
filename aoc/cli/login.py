"""`login` verifies and stores the session token."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from getpass import getpass

from aoc import files
from aoc.cli.output import Output
from aoc.cli.terminal import say
from aoc.errors import UserError
from aoc.site import token
from aoc.submit.session import Session

EXAMPLES = """\
  python -m aoc login                 paste the token at a hidden prompt
  python -m aoc login < token.txt     take it from standard input
"""
_WHERE = """\
Log in to adventofcode.com in a browser, open its developer tools, and under
Storage (or Application) > Cookies copy the value of `session`."""


def configure(parser: ArgumentParser) -> None:
    def refuse(_: str) -> None:
        raise UserError("Give the token at the prompt or on standard input: your shell remembers arguments.")

    parser.add_argument("token", nargs="*", type=refuse, help=SUPPRESS)


def main(args: Namespace, output: Output) -> None:
    text = _ask()
    if not text.strip():
        raise UserError(f"No token was given. {_WHERE}")
    given = token.clean(text, "What you gave")
    folder = token.remember_owner(given, Session().site_for(given).owner())
    token.store(given)
    say(f"Logged in as {folder.name}. The token is in {token.file()}.")
    if os.environ.get("AOC_SESSION", given) not in (given, ""):
        say("AOC_SESSION is set, and is used instead until you unset it.", "yellow")
    say("Next: `python -m aoc play`. It sends your answers, unless you add `--no-submit`.")


def _ask() -> str:
    if not sys.stdin.isatty():
        return files.text_of(files.read_stream(sys.stdin.buffer, "standard input"), "standard input")
    say(_WHERE)
    try:
        return getpass("Token (hidden): ")
    except EOFError:
        return ""
