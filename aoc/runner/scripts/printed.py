"""What a script has printed, as the things that might be answers."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

HANDED = "aocd.submit"  # how the stand-in for aocd prints an answer whose part is not named

_PARTS = {"1": 1, "one": 1, "a": 1, "i": 1, "2": 2, "two": 2, "b": 2, "ii": 2}
_NOUN = r"(?:answer|ans|result|solution)"
_LABEL = re.compile(
    rf"""(?ix) \W* (?:day \W* \d+ \W*)? (?:(?:the\ )? {_NOUN} [\W_]* (?:(?:to|for|of)\ )?)?
    (?: (?:part|star|{_NOUN}) [\ _\#-]* (one|two|ii|[12abi]) | p([12]) ) (?![a-z\d]) [\])]?
    (?:[\W_]* {_NOUN})? (?:\ is\b)? \s* (?:=>|->|[:=]|-\s)? \ ? (.*)"""
)
_TIME = r"\d[\d.]*(?:e-?\d+)? ?(?:[mµμun]?s|secs?|seconds?)\b"
_TIMING = re.compile(
    rf"(?i)\s*[(\[][^()]*{_TIME}[^()]*[)\]]|,? (?:in|took) {_TIME}|.*\b(?:time|took|elapsed)\b.*\d\.\d.*"
)
_ART = re.compile(r"\W{3,}|[01 ]{8,}|[XO. _]{8,}")
_SECOND_LABEL = re.compile(r"(?i)[,;|]?\s+(?=(?:part[ _]*(?:2|two|b)|p2|answer[ _]b)\b)")
_PAIR = re.compile(r"[(\[]?(-?\d+),? +(-?\d+)[)\]]?")
_FEWEST_ROWS = 5


class Line(NamedTuple):
    text: str
    at: float  # seconds from the start


class Item(NamedTuple):
    value: str
    at: float
    part: int | None  # by its label
    words: str  # whatever else stood on its line, less any digits; empty for a bare value
    whole: str  # the value with those words
    line: str


def items(lines: Iterable[Line]) -> list[Item]:
    found, heading = [], None  # a label with nothing after it is for all that follows, up to the next
    for text, at in _with_pictures_joined(_cleaned(lines)):
        part, rest = _split(text)
        if "\n" in text:
            found.append(Item(text, at, heading, "", text, text))
        elif part and not rest.strip(" -=*#"):
            heading = part
        elif (rest := _TIMING.sub("", rest).strip()) and re.search(r"\w", rest) and not re.fullmatch(_TIME, rest):
            heading = None if part else heading
            if not (part or heading) and (pair := _PAIR.fullmatch(rest)):  # as from `print(a, b)`
                found += [Item(value, at, None, "", value, text) for value in pair.groups()]
                continue
            value = _value_in(rest)
            words = re.sub(r"\d", "", "".join(rest.rsplit(value, 1))).strip(" .!")
            found.append(Item(value, at, part or heading, words, rest, text))
    return found


def _split(text: str) -> tuple[int | None, str]:
    label = None if "\n" in text else _LABEL.fullmatch(text)
    return (_PARTS[(label[1] or label[2]).lower()], label[3]) if label else (None, text)


def _value_in(text: str) -> str:
    """What follows the last colon or equals sign; else the last number; else the last word."""
    if named := re.fullmatch(r"(?:.*[:=] +|[^=]*[A-Za-z)\]][:=])(\S+)", text):
        text = named[1]
    numbers = [word for each in text.split() if re.fullmatch(r"-?\d+", word := each.rstrip(".,;!)").lstrip("("))]
    return numbers[-1] if numbers else text.split()[-1]


def _cleaned(lines: Iterable[Line]) -> Iterator[Line]:
    for line, at in lines:
        line = re.sub(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)", "", line.rstrip("\r").rpartition("\r")[2])
        for text in _SECOND_LABEL.split(line, 1) if _split(line)[0] == 1 else [line]:
            part, rest = _split(text)
            if part and _ART.fullmatch(rest) and rest.strip(" -=*"):  # a picture's first row, beside its label
                yield Line(text.removesuffix(rest), at)
                text = rest
            yield Line(text, at)


def _with_pictures_joined(lines: Iterable[Line]) -> Iterator[Line]:
    for is_art, group in groupby(lines, key=lambda line: bool(line.text.strip(" -=") and _ART.fullmatch(line.text))):
        rows = list(group)
        if is_art and len(rows) >= _FEWEST_ROWS:
            yield Line("\n".join(row.text for row in rows), rows[-1].at)
        else:
            yield from rows


class Capture(io.BufferedIOBase):
    """At the level of bytes, so that `sys.stdout.buffer` and a new wrapper around it are heard too."""

    name = "<stdout>"

    def __init__(self, screen: Any, elapsed: Callable[[], float]) -> None:
        self._screen, self._elapsed = screen, elapsed
        self._chunks: list[tuple[bytes, float]] = []

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n", write_through=True)

    def lines(self) -> list[Line]:
        lines, rest, at = [], b"", 0.0
        for chunk, at in self._chunks:
            *whole, rest = (rest + chunk).split(b"\n")
            lines += [Line(line.decode(errors="replace"), at) for line in whole]
        return [*lines, Line(rest.decode(errors="replace"), at)]

    def write(self, data: Any) -> int:
        self._chunks.append((chunk := bytes(data), self._elapsed()))
        self._screen.write(chunk.decode(errors="replace"))
        return len(chunk)

    def writable(self) -> bool:
        return True

    def flush(self) -> None:
        if not self._screen.closed:
            self._screen.flush()

    def fileno(self) -> int:
        return 1
