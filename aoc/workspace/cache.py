"""Parsed YAML, kept between runs because importing PyYAML costs more than solving most days."""

import marshal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

from aoc import __version__
from aoc.errors import UserError
from aoc.workspace import files
from aoc.workspace.layout import Workspace

Format = Literal["config", "examples", "answers"]


def load(workspace: Workspace, path: Path, format: Format) -> Any:
    """A file's checked contents as plain data. The state of the cache never changes the result."""
    source = files.read_bytes(path)
    key = (__version__, sys.hexversion, format, source)
    entry = workspace.notes / "cache" / f"{format}-{path.parent.name}-{path.stem}"
    with suppress(OSError, ValueError, EOFError, TypeError):
        stored = entry.read_bytes()
        if stored[:4] == _checksum(stored[4:]):
            stored_key, data = marshal.loads(stored[4:])
            if stored_key == key:
                return data

    from aoc.workspace.schema import parse

    data = parse(files.text_of(source, files.shown(path)), format, files.shown(path))
    with suppress(UserError, ValueError):  # a read-only folder; a date among the params
        payload = marshal.dumps((key, data))
        workspace.save_note(entry, _checksum(payload) + payload)
    return data


def _checksum(payload: bytes) -> bytes:
    return crc32(payload).to_bytes(4)
