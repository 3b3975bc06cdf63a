"""Shifts the clock of a process under test by the seconds in a file, which the stand-in reads too."""

import os
import time

_file, _time = None, time.time


def _shift():
    with open(_file, "rb") as file:  # noqa: PTH123 (pathlib would slow every start)
        return float(file.read())


def _skip(seconds):
    with open(f"{_file}.new", "w", encoding="ascii") as draft:  # noqa: PTH123
        draft.write(str(_shift() + seconds))
    os.replace(draft.name, _file)  # noqa: PTH105


def take_clock():
    """The warm process has no clock of its own, so each of its copies calls this again."""
    global _file
    if _file := os.environ.get("TEST_CLOCK"):
        time.time = lambda: _time() + _shift()
    if os.environ.get("TEST_CLOCK_SKIPS_SLEEP"):
        time.sleep = _skip


take_clock()
