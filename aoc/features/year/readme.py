"""A year's table between two markers in the README, with every other byte left as it is."""

import re
from html import unescape
from json import detect_encoding

NAME = "README.md"
_MARKER = re.compile(
    r"(?<![^\r\n\ufeff]) {0,3}<!-- *(?P<slash>/?)aoc status (?P<year>[0-9]{4}) *-->[ \t]*(?P<newline>\r\n|\r|\n|\Z)"
)


def read_table(data: bytes, year: int) -> str:
    """Return what is between the markers now. A ValueError says what is wrong with them."""
    text, _ = _decoded(data)
    start, end = _markers(text, year)
    return unescape(text[start.end() : end.start()])


def with_table(data: bytes, year: int, table: str) -> bytes:
    """Return the README with this table between the markers."""
    text, encoding = _decoded(data)
    if encoding == "latin-1":  # ASCII suits every code page
        table = table.encode("ascii", "xmlcharrefreplace").decode("ascii")
    start, end = _markers(text, year)
    block = f"\n{table}\n\n".replace("\n", start["newline"])
    return (text[: start.end()] + block + text[end.start() :]).encode(encoding)


def _decoded(data: bytes) -> tuple[str, str]:
    """Return the text and its encoding. A BOM is taken for a character, so that it and the byte order survive."""
    encoding = detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:  # some code page: Latin-1 keeps its bytes
        return data.decode("latin-1"), "latin-1"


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
