"""Cutting a puzzle's input down, along the seams that leave it well formed."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

_Piece = TypeVar("_Piece")

_MANY_ITEMS = 8  # fewer are more often the fields of a record than a list
_LONG_ROW = 40
_SMALL_SIDE = 3
_LABEL = re.compile(r"^[^:,;]*: +")
_NUMBERS = re.compile(r"-?\d+(?:[ \t]+-?\d+)+")


class _Block(NamedTuple):
    header: list[str]  # such as "Player 1:", which stays for as long as its block does
    lines: list[str]
    is_grid: bool

    @property
    def is_square(self) -> bool:
        return self.is_grid and len(self.lines) == len(self.lines[0])

    @property
    def is_small_square(self) -> bool:
        """It can be worked by hand, so its shape is worth more than another cut."""
        return self.is_square and len(self.lines) <= _SMALL_SIDE


def smaller(text: str, holds: Callable[[str], bool], *, seed: int = 0) -> Iterator[str]:
    """Ever smaller cuts of `text` for which `holds` is true. It is asked about no text twice.

    Another seed takes another way down, which may end lower.
    """
    return _Cutter(text, holds, seed).cuts()


class _Cutter:
    def __init__(self, text: str, holds: Callable[[str], bool], seed: int) -> None:
        self._random = Random(seed) if seed else None
        body = text.rstrip("\n")
        self._ending = text[len(body) :]
        self._blocks = [_block(lines.split("\n"), is_alone=lines == body) for lines in body.split("\n\n")]
        self._holds = holds
        self._tried = {hash(text)}

    def cuts(self) -> Iterator[str]:
        before = None
        while before != self._blocks:
            before = self._blocks
            yield from self._thin(self._blocks, list)
            for step in self._square, self._lines, self._columns, self._items:
                for index in reversed(range(len(self._blocks))):
                    yield from step(index)

    def _square(self, index: int) -> Iterator[str]:
        """Rows and columns together, as many solutions take a square grid's height for its width."""
        rows = self._blocks[index].lines

        def with_both(kept: Sequence[int]) -> list[_Block]:
            return self._with_lines(index, ["".join(rows[y][x] for x in kept) for y in kept])

        if self._blocks[index].is_square:
            yield from self._thin(range(len(rows)), with_both)

    def _lines(self, index: int) -> Iterator[str]:
        if not self._blocks[index].is_small_square:
            yield from self._thin(self._blocks[index].lines, partial(self._with_lines, index))

    def _columns(self, index: int) -> Iterator[str]:
        block = self._blocks[index]

        def with_columns(kept: Sequence[int]) -> list[_Block]:
            return self._with_lines(index, ["".join(row[x] for x in kept) for row in block.lines])

        if block.is_grid and not block.is_small_square:
            yield from self._thin(range(len(block.lines[0])), with_columns)

    def _items(self, index: int) -> Iterator[str]:
        def with_items(number: int, listing: _Listing, kept: Sequence[str]) -> list[_Block]:
            lines = list(self._blocks[index].lines)
            lines[number] = listing.before + listing.separator.join(kept) + listing.after
            return self._with_lines(index, lines)

        for number, line in enumerate(self._blocks[index].lines):
            if listing := _listing(line):
                yield from self._thin(listing.items, partial(with_items, number, listing))

    def _with_lines(self, index: int, lines: Sequence[str]) -> list[_Block]:
        blocks = list(self._blocks)
        blocks[index] = blocks[index]._replace(lines=list(lines))
        return blocks

    def _thin(self, pieces: Sequence[_Piece], build: Callable[[Sequence[_Piece]], list[_Block]]) -> Iterator[str]:
        """Drop runs of pieces: halves first, single ones last."""
        kept = list(range(len(pieces)))
        size = len(kept)
        while size > 1:
            size = (min(size, len(kept)) + 1) // 2
            for run in self._runs(kept, size):
                rest = [index for index in kept if index not in run]
                if rest and (text := self._adopt(build([pieces[index] for index in rest]))):
                    kept = rest
                    yield text

    def _runs(self, indices: list[int], size: int) -> list[set[int]]:
        """With no seed the end goes first, as what follows tends to depend on the start."""
        turn = self._random.randrange(len(indices)) if self._random else 0
        indices = indices[turn:] + indices[:turn]
        return [set(indices[max(0, end - size) : end]) for end in range(len(indices), 0, -size)]

    def _adopt(self, blocks: list[_Block]) -> str | None:
        text = "\n\n".join("\n".join(block.header + block.lines) for block in blocks) + self._ending
        if hash(text) in self._tried or not text.strip():
            return None
        self._tried.add(hash(text))
        if not self._holds(text):
            return None
        self._blocks = blocks
        return text


def _block(lines: list[str], *, is_alone: bool) -> _Block:
    header = lines[:1] if len(lines) > 1 and lines[0].endswith(":") else []
    lines = lines[len(header) :]
    is_one_row = is_alone and len(lines) == 1 and len(lines[0]) >= _LONG_ROW and not re.search(r"[\s,;]", lines[0])
    return _Block(header, lines, is_one_row or _is_grid(lines))


def _is_grid(rows: list[str]) -> bool:
    if len(rows) < 3 or len({len(row) for row in rows}) > 1:
        return False
    if len(rows) > 2 * len(rows[0]) and not any("#" in row for row in rows):
        return False  # a list of numbers or codes of one width
    inner_columns = [set(column) for column in zip(*rows, strict=True)][1:-1]
    # Records of one width, such as "ab-cd", have a column that never changes.
    return bool(inner_columns) and all(len(column) > 1 or column <= set(".#") for column in inner_columns)


class _Listing(NamedTuple):
    before: str
    items: list[str]
    separator: str
    after: str


def _listing(line: str) -> _Listing | None:
    """The long list of values in a line, if it has one."""
    start = len(line) - len(_LABEL.sub("", line))
    for separator in ", ", ",", "; ", ";", " -> ":
        items = line[start:].split(separator)
        if len(items) >= _MANY_ITEMS:
            return _Listing(line[:start], items, separator, "")
    for numbers in _NUMBERS.finditer(line):
        items = numbers[0].split()
        if len(items) >= _MANY_ITEMS:
            return _Listing(line[: numbers.start()], items, "\t" if "\t" in line else " ", line[numbers.end() :])
    return None
