"""A frame as coloured pixels, for the viewer and for GIFs: which colour a cell gets, and how a large grid shrinks."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from decimal import Decimal
from itertools import cycle, pairwise
from math import inf
from typing import NamedTuple

from aoc.day.helpers import Point
from aoc.features.show.film import Box, Cell, Film

Colour = tuple[int, int, int]

BACKDROP: Colour = (18, 18, 18)  # our own, so that the colours are as legible on a light terminal as on a dark one
_MARK: Colour = (255, 0, 95)  # nothing else is red
_RAMP_STOPS = [(68, 58, 150), (40, 110, 175), (30, 160, 150), (110, 205, 90), (255, 235, 60)]
_SYMBOL_COLOURS = [
    *[(175, 175, 175), (255, 175, 0), (0, 175, 255), (95, 215, 95), (215, 135, 255), (255, 255, 135)],
    *[(95, 255, 255), (215, 135, 95), (135, 135, 255), (255, 215, 215), (0, 175, 135), (175, 175, 0)],
    *[(255, 255, 255), (175, 215, 255), (175, 255, 0), (175, 95, 175), (95, 135, 175), (175, 255, 215)],
    *[(215, 215, 175), (0, 135, 255), (0, 175, 0), (255, 175, 255), (175, 135, 0), (135, 95, 255)],
    *[(0, 255, 135), (255, 215, 0), (135, 175, 135), (0, 215, 215), (175, 135, 135), (215, 95, 0)],
]
_STRENGTHS = (1.0, 0.75, 0.55)  # a symbol is dimmer where it fills less of its pixel
_MOST_CELLS_SURVEYED, _FEWEST_FRAMES_SURVEYED = 200_000, 3
_MOST_RANKS, _MOST_NUMBERS_KEPT = 128, 10_000


def _mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


_RAMP = [_mix(start, end, step / 8) for start, end in pairwise(_RAMP_STOPS) for step in range(8)] + _RAMP_STOPS[-1:]

# A pixel is one byte, its ink: an index into COLOURS.
COLOURS = [BACKDROP, _MARK, *_RAMP, *(_mix(BACKDROP, each, share) for each in _SYMBOL_COLOURS for share in _STRENGTHS)]
EMPTY, MARKED = 0, 1
RAMP = range(2, 2 + len(_RAMP))
SYMBOLS = range(RAMP.stop, len(COLOURS), len(_STRENGTHS))  # each is followed by its dimmer inks


class Inks(dict[Cell, int]):
    """Each cell's ink, which holds for the whole film."""

    def __init__(self, film: Film) -> None:
        super().__init__({".": EMPTY, " ": EMPTY, "": EMPTY})
        self.counts, frames = _survey(film)
        self.symbols: dict[int, Cell] = {}  # the first to get each ink
        self._unused = cycle(SYMBOLS)
        self._areas: Counter[int] = Counter()
        numbers = set()
        for cell, count in self.counts.most_common():
            number = _number(cell)
            self._areas[self[cell] if number is None else RAMP.start] += count
            if number is not None:
                numbers.add(number)
        self._rare = film.box.width * film.box.height * frames // 50  # what covers so little is never dimmed
        # By rank, so that one huge number does not flatten the rest. The ends are for those beyond the survey.
        self._ranked = sorted(numbers)[:: len(numbers) // _MOST_RANKS + 1]
        places = max(1, 2 * len(self._ranked))
        self._ramp = [RAMP[round(place / places * (len(RAMP) - 1))] for place in range(places + 1)]

    def __missing__(self, cell: Cell) -> int:
        number = _number(cell)
        if number is not None:
            ink = self._ramp[bisect_left(self._ranked, number) + bisect_right(self._ranked, number)]
            if len(self) < _MOST_NUMBERS_KEPT:
                self[cell] = ink
            return ink
        if not isinstance(cell, str):  # by its name, since no NaN equals another
            return self[str(cell)]
        ink = self[cell] = next(self._unused)
        self.symbols.setdefault(ink, cell)
        return ink

    def merged(self, inks: list[int], area: int) -> int:
        """One ink for a pixel of so many cells. The rarest thing wins, so that a lone robot shows among walls."""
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

    @property
    def width(self) -> int:
        return _divide_up(self.box.width, self.across)

    @property
    def height(self) -> int:
        return _divide_up(self.box.height, self.down)


def fit(box: Box, width: int, height: int) -> Fit:
    """The box in at most so many pixels. It keeps its shape, unless that would leave only a sliver."""
    across, down = _divide_up(box.width, width), _divide_up(box.height, height)
    both = max(across, down)
    sliver = max(1, min(width, height) // 4)
    return Fit(box, max(across, min(both, box.width // sliver)), max(down, min(both, box.height // sliver)))


def pixels(cells: Mapping[Point, Cell], marks: Set[Point], inks: Inks, fitted: Fit) -> bytearray:
    """Row after row. No pixel is empty that has anything in it, and a mark covers all else."""
    (left, top, _, _), across, down = fitted
    width = fitted.width
    drawn = bytearray(width * fitted.height)
    if across == down == 1:
        for (x, y), cell in cells.items():
            drawn[(y - top) * width + x - left] = inks[cell]
    else:
        blocks = defaultdict(list)
        for (x, y), ink in zip(cells, map(inks.__getitem__, cells.values()), strict=True):
            if ink != EMPTY:
                blocks[(y - top) // down * width + (x - left) // across].append(ink)
        for at, block in blocks.items():
            drawn[at] = inks.merged(block, across * down)
    for x, y in marks:
        drawn[(y - top) // down * width + (x - left) // across] = MARKED
    return drawn


def plain(text: str) -> str:
    """On one line, with control characters spelt out. Terminals disagree on the width that U+FE0F gives."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text.replace("\ufe0f", ""))


def short(number: int) -> str:
    return str(number) if abs(number) < 10**11 else f"{Decimal(number):.2e}"


def _survey(film: Film) -> tuple[Counter[Cell], int]:
    """How often each cell occurs, and in how many frames we looked: all of a small film, some of a large one."""
    last = len(film.frames) - 1
    counts = Counter(film.frames[last].cells().values())
    size = max(counts.total(), len(film.frames[0].cells()), 1)
    others = min(last, max(_FEWEST_FRAMES_SURVEYED, _MOST_CELLS_SURVEYED // size) - 1)
    for step in range(others):
        counts.update(film.frames[step * last // others].cells().values())
    return counts, others + 1


def _number(cell: Cell) -> float | None:
    if isinstance(cell, str):
        return int(cell) if cell.removeprefix("-").isdecimal() and len(cell) < 100 else None
    return cell if -inf < cell < inf else None


def _divide_up(size: int, by: int) -> int:
    return -(-size // by)
