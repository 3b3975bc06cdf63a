"""Parsed YAML and compiled days, kept between runs: making them costs more than solving most puzzles."""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from aoc.errors import UserError
from aoc.workspace.layout import Workspace

# A new parser must not be given an old parse, whatever the version number says.
_PACKAGE = Path(__file__).parent.parent
_PARSERS = [entry for folder in ("", "day", "workspace") for entry in os.scandir(_PACKAGE / folder)]
_READERS = sum(entry.stat().st_mtime_ns for entry in _PARSERS if entry.name.endswith(".py"))


def cached(workspace: Workspace, path: Path, source: bytes, make: Callable[[bytes], Any]) -> Any:
    """What `make` gives for a file's bytes. The state of the cache never changes the result."""
    key = (_READERS, sys.hexversion, sys.flags.optimize, str(path), source)
    entry = workspace.notes / f"cache/{path.parent.name}-{path.name}.bin"
    with suppress(OSError, ValueError, EOFError, TypeError):
        stored = entry.read_bytes()
        if stored[:4] == crc32(stored[4:]).to_bytes(4):
            stored_key, made = marshal.loads(stored[4:])
            if stored_key == key:
                return made

    made = make(source)
    if workspace.writes_cache:
        with suppress(UserError, ValueError):  # a read-only folder; a date among the params
            payload = marshal.dumps((key, made))
            workspace.save_note(entry, crc32(payload).to_bytes(4) + payload)
    return made
