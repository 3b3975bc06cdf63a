"""Keeping the session token from code that we run, so that it cannot reach the site past our guards."""

import re
from collections.abc import MutableMapping
from pathlib import Path

_SECRET_NAME = re.compile(r"(?i)session|token|cookie")
_TOKEN = re.compile(r"[0-9a-fA-F]{96}")


def hide_token(environment: MutableMapping[str, str], empty_folder: Path) -> None:
    """From advent-of-code-data. A user's own script keeps its other variables, which it may need."""
    environment.pop("AOC_SESSION", None)
    environment["AOCD_DIR"] = environment["AOCD_CONFIG_DIR"] = str(empty_folder)


def hide_every_secret(environment: MutableMapping[str, str], empty_folder: Path) -> None:
    """From someone else's code, which may look for the token under any name."""
    for name, value in list(environment.items()):
        if _SECRET_NAME.search(name) or _TOKEN.search(value):
            del environment[name]
    hide_token(environment, empty_folder)
