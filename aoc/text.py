"""Bytes to text, the same way for every file that people save."""

from zlib import crc32

_BINARY = [chr(code) for code in (*range(9), *range(14, 27), *range(28, 32))]
BOM = "\ufeff"
_HTML_TAGS = ("<!doctype", "<html", "<head>", "<body", "</title>", "</h1>", "</p>", "</div>", "</pre>")
_SITE_MESSAGES = {
    "please log in to get your puzzle input": "the site's request to log in",
    "please don't repeatedly request": "the site's notice that the puzzle is locked",
    "404 not found": "an error message from the site",
    "internal server error": "an error message from the site",
    "service temporarily unavailable": "an error message from the site",
    "service unavailable": "an error message from the site",
    "bad gateway": "an error message from the site",
}


def encoding_of(data: bytes) -> str:
    if data.isascii():  # nearly every file is, and `json` is slow to import
        return "utf-8"
    from json import detect_encoding

    return detect_encoding(data)


def decode(data: bytes) -> str:
    """The text with `\\n` line ends and no BOM. A ValueError says why the bytes are not text."""
    try:
        text = data.decode(encoding := encoding_of(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"is not UTF-8 text (line {line})") from None
    if encoding.endswith(("-le", "-be")) or any(character in text for character in _BINARY):
        raise ValueError("is not text: it holds control bytes, as a binary file or UTF-16 with no BOM does")
    return _unify(text)


def input_text(data: bytes) -> str:
    """The text as a solution gets it. A ValueError says why the bytes are no input."""
    text = normalise(decode(data))
    if not text or text.isspace():
        raise ValueError("is empty")
    opening = text[:2000].lstrip().lower()
    if opening.startswith("<") and any(tag in opening for tag in _HTML_TAGS):
        raise ValueError("is an HTML page, not a puzzle input")
    if opening.startswith("{\\rtf"):
        raise ValueError("is rich text (RTF), not plain text")
    for phrase, meaning in _SITE_MESSAGES.items():
        if phrase in opening[:200]:
            raise ValueError(f"holds {meaning}, not a puzzle input")
    return text


def normalise(text: str) -> str:
    """The form in which text reaches a solution. Every space stays."""
    return _unify(text).rstrip("\n")


def fingerprint(content: str | bytes) -> str:
    """Tells one input or file from another without storing it."""
    return f"{len(content)}-{crc32(content.encode('utf-8') if isinstance(content, str) else content):08x}"


def _unify(text: str) -> str:
    return text.lstrip(BOM).replace("\r\n", "\n").replace("\r", "\n")


def amount(size: float) -> str:
    """Bytes, as a message gives them."""
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def size_in_words(text: str) -> str:
    lines = text.count("\n") + 1
    return f"{lines:,} line{'s' * (lines > 1)}"
