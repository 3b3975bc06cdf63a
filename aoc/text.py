"""Bytes to text, the same way for every file that people save."""

import codecs

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_BINARY = [chr(code) for code in (*range(9), *range(14, 27), *range(28, 32))]
BOM = "\ufeff"


def encoding_of(data: bytes) -> str:
    return next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8")


def decode(data: bytes) -> str:
    """The text with `\\n` line ends and no BOM. A ValueError says why the bytes are not text."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"is not UTF-8 text (line {line})") from None
    if any(character in text for character in _BINARY):
        raise ValueError("is not text: it holds control bytes, as a binary file or UTF-16 with no BOM does")
    return _unify(text)


def normalise(text: str) -> str:
    """The form in which text reaches a solution. Every space stays."""
    return _unify(text).rstrip("\n")


def fingerprint(text: str) -> str:
    """Tells one input from another without storing it."""
    from zlib import crc32

    return f"{len(text)}-{crc32(text.encode('utf-8')):08x}"


def _unify(text: str) -> str:
    return text.lstrip(BOM).replace("\r\n", "\n").replace("\r", "\n")
