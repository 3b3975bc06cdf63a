"""What a script has printed, as the things that might be answers."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

_NOUN = r"(?:answer|ans|result|solution)"
_DAY = r"(?:(?:aoc|advent\ of\ code) \W*)? (?:20\d\d \W*)? day \W* \d+"
_LABEL = re.compile(
    rf"""(?ix) \W* (?:{_DAY} \W*)? (?:(?:running|solving|starting|aocd\.submit,)\ )?
    (?:(?:the\ )? {_NOUN} [\W_]* (?:(?:to|for|of)\ )?)? (?:the\ )?
    (?: (?:part|pt\.?|star|puzzle|{_NOUN}) [\ _\#-]* (?:(?P<b> two|ii|0?2|b)|one|0?1|[ai]) | p (?:1|(?P<p2>2))
      | (?:first|1st|(?P<second> second|2nd)) \ (?:part|star|puzzle|{_NOUN}) ) (?![a-z\d]) [\])]?
    (?:[\W_]* {_NOUN})? (?:\ is\b)? [\s*⭐🌟★\ufe0f]*? \s* (?P<sign> =+>|-+>|[:=→]|-\s|(?![\s*⭐🌟★\ufe0f]*[:=]))
    \ ? (?P<rest> .*)"""
)
_SECOND_LABEL = re.compile(r"(?i)[,;|]?(?<!\s)\s+(?=(?:part[ _]*(?:2|two|b)|p2|answer[ _][2b])\b)")
_NAMED = re.compile(rf"(?i)\W*(?:the |my )?(?:final |puzzle )?{_NOUN}(?: is\b:?|\s*(?:=+>|-+>|[:=→]))\s*(\S.*)")
_HANDED = re.compile(r"aocd\.submit(?:, part ([12])|, with part 1 solved)?: (.+)")  # as the stand-in prints it

_FRACTION = r"(?<![\d.])\d+(?:\.\d+(?:e-?\d+)?|e-\d+|:\d\d:\d\d(?:\.\d+)?)"
_UNIT = r"\ ?(?:[mµμun]?s|m?secs?|(?:milli|micro|nano)?seconds?)\b"
_TIME = rf"(?:{_FRACTION}|(?<![\w.])\d+){_UNIT}"
_TIMING = re.compile(
    rf"""(?ix) [(\[] [^()\[\]]*? {_TIME} [^()\[\]]* [)\]] | [(\[] {_FRACTION} [)\]]
    | [(\[]? \b (?:(?:total|run|running|execution|elapsed|cpu|wall)[ _]?)? (?:time|timing|took|elapsed|duration) \b
      (?:\D|(?:part|day)\ ?\d+){{0,40}}? (?:{_TIME}|{_FRACTION}) [)\]]?
    | \bin\ {_TIME} | {_FRACTION}{_UNIT} | (?<!\S) \d+ \ ? [mµμun]?s\b"""
)
_NO_NEWS = (
    re.compile(  # no word, the line above a submitted picture, a closing word, the day's title, or the input's path
        rf"""(?x) \W* | aocd\.submit [^:]* :
    | (?i: (?:all\ )? (?:done|finished|completed?|solved|ok|(?:good)?bye|(?:the\ )?end|not\ implemented) \W* )
    | \W* (?i:{_DAY}) \W* (?:[A-Z][a-z]\D*)? | \W* (?i:advent\ of\ code) [\W\d]*
    | (?:[A-Za-z]+:?\ )? (?: (?:[A-Z]:)? [/\\] [\w.~-]+ [/\\] [^:]* | \S+ \. (?:txt|in|dat|data) ) :?"""
    )
)
_ASIDE = re.compile(  # an example's answer, a point such as `p1=(3, 4)`, or a run time such as `RT 4812 ns`
    rf"""(?ix) (?:\W* part\ \w+)? \W* (?:(?:for|on|the|with)\ )* (?:example|sample|test) (?![a-z]) .* \ .*
    | p[12] [ =:]* [\w.]* [(\[{{<] (?!\d+[)\]]) .* | [a-z]+ \ + {_TIME}"""
)
_REMARK = re.compile(r"(?i)(?!.*\b(?:is|are|no|not|failed|error)\b)[^\d:=]+ [^\d:=]+:?")
_ORNAMENT = " \t*|,;⭐🌟★🎄✨\ufe0f"
_WRAPPING = re.compile(  # of `=== 42`, `np.int64(42)`, `42.0` and `42 - 3 ms`; a longer float may have been rounded
    r"^=+>? | -$|\bnp\.(?:u?int|float)\d+\((-?\d+)(?:\.0)?\)|(?<![\w.])(\d{1,15})\.0+(?!\w|\.\d)|(?<=\d)\.$"
)
_ART = re.compile(r"(?![ =-]*$)(?:\W{3,}|[01 ]{8,}|[XO. _]{8,})")
_PAIR = re.compile(r"[(\[]?(-?\d+),? +(-?\d+)[)\]]?")
_FEWEST_ROWS = 5
_END = 200  # of a long line only the ends are read, which bounds the time of each pattern

# The ranks of a line, from one that is never an answer to the surest.
(
    ASIDE,  # a run time, `Done` or `Example: 7`
    REMARK,  # `Merry Christmas`
    PLAIN,
    NAMED,  # `Result: 42`
    LABELLED,  # `Part 1: 42`
    HANDED,  # `aocd.submit(42)`
) = range(6)


class Line(NamedTuple):
    text: str
    at: float  # seconds from the start


class Item(NamedTuple):
    value: str
    at: float
    part: int | None  # by its label, or the heading above it
    whole: str  # the value with the words around it, less any label, run time and ornament
    line: str
    rank: int = PLAIN
    words: str = ""  # the same words less the value and any digits, by which a line is known in another run


def items(lines: Iterable[Line]) -> list[Item]:
    found: list[Item] = []
    heading = None  # a label with nothing after it is for all that follows, up to the next
    for line, at in _with_pictures_joined(_cleaned(lines)):
        label = _LABEL.fullmatch(line)
        if "\n" in line:
            found.append(Item(line, at, heading, line, line))
        elif handed := _HANDED.search(line):
            found.append(Item(handed[2], at, int(handed[1]) if handed[1] else None, handed[2], line, HANDED))
        elif label and not re.search(r"\w", label["rest"]):
            heading = _part_of(label)
        elif line.strip():
            text, rank = _news_in(line, label)
            part = (_part_of(label) if label else heading) if rank else None
            heading = None if rank == LABELLED else heading
            pair = None if part else _PAIR.fullmatch(text)  # as from `print(a, b)`
            for whole in pair.groups() if pair else [text]:
                value = _value_in(whole)
                found.append(Item(value, at, part, whole, line, rank, re.sub(r"-?\d", "", whole.replace(value, ""))))
    return found


def _news_in(line: str, label: re.Match[str] | None) -> tuple[str, int]:
    """Return what the line says, less its label, run times and ornaments, and its rank."""
    text, timings = _TIMING.subn("", label["rest"] if label else line)
    text = _WRAPPING.sub(r"\1\2", text.strip(_ORNAMENT)).strip(_ORNAMENT)
    named = _NAMED.fullmatch(text)
    tells_of_time = timings and not (named or (label and label["sign"]) or re.search(r"\d|^[A-Z]+$", text))
    if tells_of_time or _NO_NEWS.fullmatch(text) or _ASIDE.fullmatch(line):
        return line, ASIDE
    if label:
        return text, LABELLED
    return (named[1], NAMED) if named else (text, REMARK if _REMARK.fullmatch(text) else PLAIN)


def _part_of(label: re.Match[str]) -> int:
    return 2 if any(label.group("b", "p2", "second")) else 1


def _value_in(text: str) -> str:
    """Return what follows the last colon, arrow or equals sign, or else the last number, or else the last word."""
    text = re.sub(r"^(?:.*[:=>] +|[^=]*[A-Za-z)\]](?:=>|[:=]))(?=\S+$)", "", text)
    return str((re.findall(r"(?<!\S)\(?(-?\d+)[.,;!)]*(?!\S)", text) or text.split())[-1])


def _cleaned(lines: Iterable[Line]) -> Iterator[Line]:
    for line, at in lines:
        line = re.sub(r"^.*\r(?=[^\r])|\r|\x1b(\[[0-?]*[ -/]*[@-~]|c)", "", line)  # as a terminal would show it
        if len(line) > 2 * _END:
            line = f"{line[:_END]} … {line[-_END:]}"
        first = _LABEL.fullmatch(line)
        for text in _SECOND_LABEL.split(line, 1) if first and _part_of(first) == 1 else [line]:
            label = _LABEL.fullmatch(text)
            if label and _ART.fullmatch(rest := label["rest"]) and not rest.isdigit():  # a picture's first row
                yield Line(text.removesuffix(rest), at)
                text = rest
            yield Line(text, at)


def _with_pictures_joined(lines: Iterable[Line]) -> Iterator[Line]:
    for is_art, group in groupby(lines, key=lambda line: bool(_ART.fullmatch(line.text))):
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
        self._written = bytearray()
        self._ends: list[float] = []  # when each line was ended
        self._at = 0.0

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n", write_through=True)

    def lines(self) -> list[Line]:
        return [*map(Line, self._written.decode(errors="replace").split("\n"), [*self._ends, self._at])]

    def write(self, data: Any) -> int:
        chunk, self._at = bytes(data), self._elapsed()
        self._written += chunk
        self._ends += [self._at] * chunk.count(b"\n")
        self._screen.write(chunk.decode(errors="replace"))
        return len(chunk)

    def writable(self) -> bool:
        return True

    def flush(self) -> None:
        if not self._screen.closed:
            self._screen.flush()

    def fileno(self) -> int:
        return 1
