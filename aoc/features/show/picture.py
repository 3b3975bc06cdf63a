"""A frame as coloured pixels, for the viewer and for GIFs: which colour a cell gets, and how a large grid shrinks."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from decimal import Decimal
from itertools import chain, cycle, pairwise
from math import inf
from typing import NamedTuple

from rich.color import blend_rgb, parse_rgb_hex

from aoc.day.helpers import Point
from aoc.features.show.film import Box, Cell, Film

BACKDROP = parse_rgb_hex("121212")  # our own, so that the colours are as legible on a light terminal as on a dark one
_MARK = parse_rgb_hex("ff005f")  # nothing else is red
_RAMP_STOPS = list(map(parse_rgb_hex, ["443a96", "286eaf", "1ea096", "6ecd5a", "ffeb3c"]))
_SYMBOL_COLOURS = [
    *["afafaf", "ffaf00", "00afff", "5fd75f", "d787ff", "ffff87", "5fffff", "d7875f", "8787ff", "ffd7d7"],
    *["00af87", "afaf00", "ffffff", "afd7ff", "afff00", "af5faf", "5f87af", "afffd7", "d7d7af", "0087ff"],
    *["00af00", "ffafff", "af8700", "875fff", "00ff87", "ffd700", "87af87", "00d7d7", "af8787", "d75f00"],
]
_STRENGTHS = (1.0, 0.75, 0.55)  # a symbol is dimmer where it fills less of its pixel
_MOST_FRAMES_SURVEYED = 8
_MOST_NUMBERS_KEPT = 10_000

_RAMP = [blend_rgb(*ends, step / 8) for ends in pairwise(_RAMP_STOPS) for step in range(8)] + _RAMP_STOPS[-1:]
_SYMBOLS = [blend_rgb(BACKDROP, parse_rgb_hex(colour), share) for colour in _SYMBOL_COLOURS for share in _STRENGTHS]

# A pixel is one byte, its ink: an index into COLOURS.
COLOURS = [BACKDROP, _MARK, *_RAMP, *_SYMBOLS]
EMPTY, MARKED = 0, 1
RAMP = range(2, 2 + len(_RAMP))
SYMBOLS = range(RAMP.stop, len(COLOURS), len(_STRENGTHS))  # each is followed by its dimmer inks


class Inks(dict[Cell, int]):
    """Each cell's ink, which holds for the whole film."""

    def __init__(self, film: Film) -> None:
        super().__init__({".": EMPTY, " ": EMPTY, "": EMPTY})
        surveyed = film.frames[:: -_divide_up(len(film.frames), _MOST_FRAMES_SURVEYED)]
        self.counts = Counter(chain.from_iterable(frame.cells().values() for frame in surveyed))
        self.symbols = {EMPTY: " "}  # the first to get each ink
        self._unused = cycle(SYMBOLS)
        self._ranked = sorted({number for number in map(_number, self.counts) if number is not None})
        self._rare = film.box.width * film.box.height * len(surveyed) // 50  # what covers so little is never dimmed
        self._areas: Counter[int] = Counter()  # all numbers count as the start of the ramp
        for cell, count in self.counts.most_common():
            self._areas[self[cell] if _number(cell) is None else RAMP.start] += count

    def __missing__(self, cell: Cell) -> int:
        number = _number(cell)
        if number is not None:  # by rank, so that one huge number does not flatten the rest
            rank = (bisect_left(self._ranked, number) + bisect_right(self._ranked, number)) / 2
            ink = RAMP[round(rank / max(1, len(self._ranked)) * (len(RAMP) - 1))]
            if len(self) < _MOST_NUMBERS_KEPT:
                self[cell] = ink
            return ink
        if not isinstance(cell, str):  # by its name, since no NaN equals another
            return self[str(cell)]
        ink = self[cell] = next(self._unused)
        for shade in range(ink, ink + SYMBOLS.step):
            self.symbols.setdefault(shade, plain(cell) or "?")
        return ink

    def merged(self, inks: list[int], area: int) -> int:
        """Choose the ink for a pixel of many cells. The rarest wins, so that a lone robot shows among walls."""
        kinds = {RAMP.start if ink in RAMP else ink for ink in set(inks)}
        rarest = min(kinds, key=lambda kind: (self._areas[kind], kind))
        if rarest == RAMP.start:
            numbers = [ink for ink in inks if ink in RAMP]
            return round((sum(numbers) / len(numbers) + max(numbers)) / 2)  # a peak shows, and so does the level
        if self._areas[rarest] <= self._rare:
            return rarest
        share = inks.count(rarest) / area
        return rarest + (share < 0.6) + (share < 0.3)


class Fit(NamedTuple):
    """A box in pixels, each of which stands for `across` by `down` cells."""

    box: Box
    across: int
    down: int
    width: int
    height: int


def fit(box: Box, width: int, height: int) -> Fit:
    """Fit the box into at most so many pixels. It keeps its shape, unless that would leave only a sliver."""
    across, down = _divide_up(box.width, width), _divide_up(box.height, height)
    both = max(across, down)
    sliver = max(1, min(width, height) // 4)
    across, down = max(across, min(both, box.width // sliver)), max(down, min(both, box.height // sliver))
    return Fit(box, across, down, _divide_up(box.width, across), _divide_up(box.height, down))


def pixels(cells: Mapping[Point, Cell], marks: Set[Point], inks: Inks, fitted: Fit) -> bytearray:
    """Return the inks, row after row. No pixel is empty that has anything in it, and a mark covers all else."""
    (left, top, _, _), across, down, width, height = fitted
    drawn = bytearray(width * height)
    if across == down == 1:
        for (x, y), cell in cells.items():
            drawn[(y - top) * width + x - left] = inks[cell]
    else:
        blocks = defaultdict(list)
        for (x, y), cell in cells.items():
            if (ink := inks[cell]) != EMPTY:
                blocks[(y - top) // down * width + (x - left) // across].append(ink)
        for at, block in blocks.items():
            drawn[at] = inks.merged(block, across * down)
    for x, y in marks:
        drawn[(y - top) // down * width + (x - left) // across] = MARKED
    return drawn


def plain(text: str) -> str:
    """Spell out the control characters, and drop U+FE0F, on whose width the terminals disagree."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text.replace("\ufe0f", ""))


def short(number: int) -> str:
    return str(number) if abs(number) < 10**11 else f"{Decimal(number):.2e}"


def _number(cell: Cell) -> float | None:
    if isinstance(cell, str):
        return int(cell) if cell.removeprefix("-").isdecimal() and len(cell) < 100 else None
    return cell if -inf < cell < inf else None


def _divide_up(size: int, by: int) -> int:
    return -(-size // by)
