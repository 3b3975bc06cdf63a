"""What a script has printed, as the things that might be answers."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

_PARTS = dict.fromkeys(("1", "one", "a", "i", "first", "1st"), 1)
_PARTS |= dict.fromkeys(("2", "two", "b", "ii", "second", "2nd"), 2)
_NOUN = r"(?:answer|ans|result|solution)"
_DAY = r"(?:(?:aoc|advent\ of\ code) \W*)? (?:20\d\d \W*)? day \W* \d+"
_LABEL = re.compile(
    rf"""(?ix) \W* (?:{_DAY} \W*)? (?:(?:running|solving|starting)\ )?
    (?:(?:the\ )? {_NOUN} [\W_]* (?:(?:to|for|of)\ )?)? (?:the\ )?
    (?: (?:part|pt\.?|star|puzzle|{_NOUN}) [\ _\#-]* (?P<number> one|two|ii|0?[12]|[abi]) | p (?P<short> [12])
      | (?P<ordinal> first|1st|second|2nd) \ (?:part|star|puzzle|{_NOUN}) ) (?![a-z\d]) [\])]?
    (?:[\W_]* {_NOUN})? (?:\ is\b)? [\s*⭐🌟★\ufe0f]*? \s* (?P<sign> =+>|-+>|[:=→]|-\s|(?![\s*⭐🌟★\ufe0f]*[:=]))
    \ ? (?P<rest> .*)"""
)
_SECOND_LABEL = re.compile(r"(?i)[,;|]?(?<!\s)\s+(?=(?:part[ _]*(?:2|two|b)|p2|answer[ _][2b])\b)")
_NAMED = re.compile(rf"(?i)\W*(?:the |my )?(?:final |puzzle )?{_NOUN}(?: is\b:?|\s*(?:=+>|-+>|[:=→]))\s*(\S.*)")
_HANDED = re.compile(r"aocd\.submit(, with part 1 solved)?: ?(.*)")  # as the stand-in prints it

_FRACTION = r"(?<![\d.])\d+(?:\.\d+(?:e-?\d+)?|e-\d+|:\d\d:\d\d(?:\.\d+)?)"
_UNIT = r" ?(?:[mµμun]?s|m?secs?|(?:milli|micro|nano)?seconds?)\b"
_TIME = rf"(?:{_FRACTION}|(?<![\w.])\d+){_UNIT}"
_CLOCK = r"\b(?:(?:total|run|running|execution|elapsed|cpu|wall)[ _]?)?(?:time|timing|took|elapsed|duration)\b"
_TIMINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[(\[][^()\[\]]*?{_TIME}[^()\[\]]*[)\]]|[(\[]{_FRACTION}[)\]]",
        rf"[(\[]?{_CLOCK}(?:\D|(?:part|day) ?\d+){{0,40}}?(?:{_TIME}|{_FRACTION})[)\]]?",
        rf"\bin {_TIME}|{_FRACTION}{_UNIT}|(?<!\S)\d+ ?[mµμun]?s\b",
    )
]
_NO_NEWS = re.compile(  # a closing word, the day's title, or the input's path
    rf"""(?x) (?i: (?:all\ )? (?:done|finished|completed?|solved|ok|(?:good)?bye|(?:the\ )?end) \W* )
    | \W* (?i:{_DAY}) \W* (?:[A-Z][a-z]\D*)? | \W* (?i:advent\ of\ code) [\W\d]*
    | (?:[A-Za-z]+:?\ )? (?: (?:[A-Z]:)? [/\\] [\w.~-]+ [/\\] [^:]* | \S+ \. (?:txt|in|dat|data) ) :?"""
)
_OF_AN_EXAMPLE = re.compile(r"(?i)\W*(?:(?:for|on|the|with) )*(?:example|sample|test)(?![a-z])")
_REMARK = re.compile(r"(?i)(?!.*\b(?:is|are|no|not|failed|error)\b)[^\d:=]+ [^\d:=]+:?")
_POINT = re.compile(r"[\w.]*[(\[{<].*")
_ORNAMENT = " \t*|,;⭐🌟★🎄✨\ufe0f"
_NUMBER = re.compile(r"(?<![\w.+-])(?<!\d,)-?\d+(?![\w+]|[.,]\d)")
_WHOLE_FLOAT = re.compile(r"(?<![\w.])(\d{1,15})\.0+(?!\w|\.\d)")  # with more digits it may have been rounded
_NUMPY = re.compile(r"\bnp\.(?:u?int|float)\d+\(([^()]*)\)")
_ART = re.compile(r"\W{3,}|[01 ]{8,}|[XO. _]{8,}")
_PAIR = re.compile(r"[(\[]?(-?\d+),? +(-?\d+)[)\]]?")
_FEWEST_ROWS = 5
_LONGEST = 400  # of a longer line only the ends are read, which bounds the time of each pattern

Kind = Literal[
    "plain",
    "labelled",  # `Part 1: 42`
    "variable",  # `p1=42`, which may be a label or not
    "point",  # `p1=(3, 4)`
    "named",  # `Result: 42`
    "remark",  # `Merry Christmas`
    "example",  # `Example: 7`
    "handed",  # `aocd.submit(42)`
    "handed later",  # the same, once part 1 is solved
]


class Line(NamedTuple):
    text: str
    at: float  # seconds from the start


class Item(NamedTuple):
    value: str
    at: float
    part: int | None  # by its label, or the heading above it
    words: str  # whatever else stood on its line, less any digits; empty for a bare value
    whole: str  # the value with those words
    line: str
    kind: Kind = "plain"

    @property
    def numbers(self) -> list[str]:
        return _NUMBER.findall(self.whole)


def items(lines: Iterable[Line]) -> list[Item]:
    found: list[Item] = []
    heading = None  # a label with nothing after it is for all that follows, up to the next
    for text, at in _with_pictures_joined(_cleaned(lines)):
        if "\n" in text:
            found.append(Item(text, at, heading, "", text, text))
        elif handed := _HANDED.fullmatch(text):
            kind: Kind = "handed later" if handed[1] else "handed"
            found += [Item(handed[2], at, None, "", handed[2], text, kind)] if handed[2] else []
        elif not (label := _LABEL.fullmatch(text)):
            found += _items_in(Line(text, at), heading, None)
        elif not re.search(r"\w", label["rest"]):
            heading = _part_of(label)
        elif labelled := _items_in(Line(text, at), _part_of(label), label):
            found += labelled
            heading = heading if labelled[0].kind in ("point", "example") else None
    return found


def _items_in(line: Line, part: int | None, label: re.Match[str] | None) -> list[Item]:
    text = _news_in(label["rest"] if label else line.text, is_announced=bool(label and label["sign"]))
    if not text:
        return []
    if not part and (pair := _PAIR.fullmatch(text)):  # as from `print(a, b)`
        return [Item(value, line.at, None, "", value, line.text) for value in pair.groups()]
    value = _value_in(text)
    words = re.sub(r"-?\d", "", "".join(text.rsplit(value, 1))).strip(" .!")
    return [Item(value, line.at, part, words, text, line.text, _kind_of(text, label))]


def _news_in(text: str, *, is_announced: bool) -> str:
    """The text less its run times and ornaments; nothing if it only tells how the run went."""
    untimed = text
    for timing in _TIMINGS:
        untimed = timing.sub("", untimed)
    is_timed = untimed != text
    text = untimed.strip(_ORNAMENT)
    if is_timed:
        text = text.removesuffix(" -").strip(_ORNAMENT)
    if not re.search(r"\w", text) or _NO_NEWS.fullmatch(text):
        return ""
    if is_timed and not (is_announced or text.isupper() or re.search(r"\d", text) or _NAMED.fullmatch(text)):
        return ""
    return _WHOLE_FLOAT.sub(r"\1", _NUMPY.sub(r"\1", text))


def _kind_of(text: str, label: re.Match[str] | None) -> Kind:
    if " " in text and _OF_AN_EXAMPLE.match(text):
        return "example"
    if label and label["short"] and _POINT.fullmatch(text):
        return "point"
    if label:
        return "variable" if label["short"] and label["sign"] == "=" else "labelled"
    if _NAMED.fullmatch(text):
        return "named"
    return "remark" if _REMARK.fullmatch(text) else "plain"


def _part_of(label: re.Match[str]) -> int:
    return _PARTS[(label["number"] or label["short"] or label["ordinal"]).lower().lstrip("0")]


def _value_in(text: str) -> str:
    """What follows the last colon, arrow or equals sign; else the last number; else the last word."""
    if named := re.fullmatch(r"(?:.*[:=>] +|[^=]*[A-Za-z)\]](?:=>|[:=]))(\S+)", text):
        text = named[1]
    numbers = [word for each in text.split() if re.fullmatch(r"-?\d+", word := each.rstrip(".,;!)").lstrip("("))]
    return numbers[-1] if numbers else text.split()[-1]


def _cleaned(lines: Iterable[Line]) -> Iterator[Line]:
    for line, at in lines:
        line = re.sub(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)", "", line.rstrip("\r").rpartition("\r")[2])
        if len(line) > _LONGEST:
            line = f"{line[: _LONGEST // 2]}…{line[-_LONGEST // 2 :]}"
        first = _LABEL.fullmatch(line)
        for text in _SECOND_LABEL.split(line, 1) if first and _part_of(first) == 1 else [line]:
            rest = label["rest"] if (label := _LABEL.fullmatch(text)) else ""
            if _ART.fullmatch(rest) and rest.strip(" -=*") and not rest.isdigit():  # a picture's first row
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
        lines, at = [], 0.0
        begun: list[bytes] = []
        for chunk, at in self._chunks:
            *ends, rest = chunk.split(b"\n")
            for end in ends:
                lines.append(Line(b"".join([*begun, end]).decode(errors="replace"), at))
                begun = []
            begun.append(rest)
        return [*lines, Line(b"".join(begun).decode(errors="replace"), at)]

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
