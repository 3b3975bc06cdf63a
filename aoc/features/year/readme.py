"""A year's table between two markers in the README, with every other byte left as it is."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from json import detect_encoding
from pathlib import Path

from aoc import files
from aoc.errors import UserError

NAME = "README.md"
_MARKER = re.compile(
    r"(?<![^\r\n\ufeff]) {0,3}<!-- *(?P<slash>/?)aoc status (?P<year>[0-9]{4}) *-->[ \t]*(?P<newline>\r\n|\r|\n|\Z)"
)


def read_table(path: Path, year: int) -> str:
    """What is between the markers now."""
    with _explained(path, year):
        text, _ = _decoded(files.read_bytes(path))
        start, end = _markers(text, year)
    return unescape(text[start.end() : end.start()])


def keep_table(path: Path, year: int, table: str) -> bool:
    """Say whether the file had to change."""
    with _explained(path, year):
        before = files.read_bytes(path)
        after = with_table(before, year, table)
    if after != before:
        files.replace(path, after)
    return after != before


@contextmanager
def _explained(path: Path, year: int) -> Iterator[None]:
    try:
        if not path.exists():
            raise ValueError("does not exist")
        yield
    except ValueError as error:
        raise UserError(
            f"{files.shown(path)} {error}, so nothing is written. It needs these two lines, once, where the table "
            f"belongs; whatever is between them is replaced:\n<!-- aoc status {year} -->\n<!-- /aoc status {year} -->"
        ) from None


def with_table(data: bytes, year: int, table: str) -> bytes:
    """A ValueError says what is wrong with the markers."""
    text, encoding = _decoded(data)
    if encoding == "latin-1":  # ASCII suits every code page
        table = table.encode("ascii", "xmlcharrefreplace").decode("ascii")
    start, end = _markers(text, year)
    block = f"\n{table}\n\n".replace("\n", start["newline"])
    return (text[: start.end()] + block + text[end.start() :]).encode(encoding)


def _decoded(data: bytes) -> tuple[str, str]:
    """The text, and its encoding."""
    try:
        return data.decode(encoding := _encoding(data)), encoding
    except UnicodeDecodeError:  # some code page: Latin-1 keeps its bytes
        return data.decode("latin-1"), "latin-1"


def _encoding(data: bytes) -> str:
    """One that takes a BOM for a character, so that it and the byte order survive."""
    encoding = detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(b"\xff") else "-be")
    return encoding


def _markers(text: str, year: int) -> tuple[re.Match[str], re.Match[str]]:
    markers = list(_MARKER.finditer(text))
    own = [marker for marker in markers if int(marker["year"]) == year]
    if not own:
        raise ValueError(f"has no markers for {year}")
    if [marker["slash"] for marker in own] != ["", "/"]:
        raise ValueError(f"has a marker for {year} missing, repeated or out of order")
    start, end = own
    if markers.index(end) != markers.index(start) + 1:
        raise ValueError(f"has another year's marker between those for {year}")
    return start, end
