"""The failures that reach the user as a message, each with its exit code."""

import os
from collections.abc import Iterable
from typing import NamedTuple

LOG_IN = "`python -m aoc login`"
OUT_OF_MEMORY = "There is not enough memory. Check that the input is the right file, or raise the cap on memory."


STOPPED = "stopped"  # the kind of a failure in which nothing was raised: a limit was reached, or the process ended


class Failure(NamedTuple):
    """Why a day's code gave no answer. It travels as a value, and `str` is the one place that renders it."""

    kind: str  # the name of what was raised, or STOPPED
    message: str
    frames: str = ""  # the user's own, as Python prints them
    hint: str = ""

    def __str__(self) -> str:
        if self.kind != STOPPED:
            return "\n".join(filter(None, (self.frames, self.message, self.hint)))
        opening = f"{self.message}, at:" if self.frames else f"{self.message}."
        return "\n".join(filter(None, (opening, self.frames, self.hint)))

    @property
    def headline(self) -> str:
        return self.message.partition("\n")[0]


class AocError(Exception):
    exit_code: int


class DayError(AocError):
    """The day's own code has failed. Its argument is a `Failure`, or a message of ours."""

    exit_code = 1

    @property
    def failure(self) -> Failure:
        given = self.args[0] if self.args else None
        return given if isinstance(given, Failure) else Failure(type(self).__name__, str(self))


class DebuggerQuit(DayError):
    """The user has left the debugger, and with it the run."""

    def __str__(self) -> str:
        return "The day stopped at a breakpoint, where there is no debugger to be had. Remove it, or use `run`."


class UserError(AocError):
    """The command line or a file is at fault."""

    exit_code = 2


class SiteError(AocError):
    """The site is unreachable, refuses us, or cannot be understood."""

    exit_code = 3


class NoReplyError(SiteError):
    """The site could not be reached, or did not answer."""


class LockedError(SiteError):
    """The puzzle is not out yet."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C inside a day. The message is the line that it was on."""


class Terminated(SystemExit):
    """A signal has told us to stop."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that names the likely word, or else every valid one."""
    from difflib import get_close_matches  # only a mistake pays for it

    choices = list(choices)
    if close := get_close_matches(word.lower(), choices, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(choices)}." if choices else "There are none to choose from."


def expired_token() -> SiteError:
    unset = " AOC_SESSION is set and takes precedence: renew or unset it." if os.getenv("AOC_SESSION") else ""
    return SiteError(
        "Your token has expired, or is not valid. Log in to the site in a browser, "
        f"then store its `session` cookie with {LOG_IN}.{unset}"
    )
