"""Cutting a puzzle's input down, along the seams that leave it looking like an input.

Each block is a table, from which rows and columns are dropped. A grid has a cell for each character, and one long list
is a single row of items. Any other block has one column, so its lines stay whole.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

_MANY_ITEMS = 8  # fewer are more often the fields of a record than a list
_LONG_ROW = 40
_PLAIN_SIDE = 8  # a smaller table of letters or digits may be a list of codes
_SMALL_SIDE = 3  # such a square can be worked by hand, so its shape is worth more than another cut


class _Block(NamedTuple):
    head: str  # such as "Player 1:", which stays for as long as its block does
    rows: Sequence[Sequence[str]]
    separator: str = ""

    def __str__(self) -> str:
        return self.head + "\n".join(map(self.separator.join, self.rows))


def smaller(text: str, holds: Callable[[str], bool], *, seed: int = 0) -> Iterator[str]:
    """Yield ever smaller cuts of `text` for which `holds` is true. It is asked about no text twice.

    Another seed takes another way down, which may end lower.
    """
    return _Cutter(text, holds, seed).cuts()


class _Cutter:
    def __init__(self, text: str, holds: Callable[[str], bool], seed: int) -> None:
        self._random = Random(seed) if seed else None
        body = text.rstrip("\n")
        self._ending = text[len(body) :]
        self._blocks = [_block(piece, is_alone=piece == body) for piece in body.split("\n\n")]
        self._holds = holds
        self._tried = {hash(text)}

    def cuts(self) -> Iterator[str]:
        before = None
        while before != self._blocks:
            before = self._blocks
            yield from self._drop_blocks(before)
            # Both go together first, as many solutions take a square grid's height for its width.
            for axes in "xy", "y", "x":
                for index in reversed(range(len(self._blocks))):
                    yield from self._drop_cells(index, axes)

    def _drop_blocks(self, blocks: list[_Block]) -> Iterator[str]:
        return self._thin(len(blocks), 1, lambda kept: [blocks[index] for index in kept])

    def _drop_cells(self, index: int, axes: str) -> Iterator[str]:
        blocks, block = self._blocks, self._blocks[index]
        height, width = len(block.rows), len(block.rows[0])

        def keeping(kept: list[int]) -> list[_Block]:
            rows = [block.rows[y] for y in kept] if "y" in axes else block.rows
            rows = [[row[x] for x in kept] for row in rows] if "x" in axes else rows
            return [*blocks[:index], block._replace(rows=rows), *blocks[index + 1 :]]

        if height == width if axes == "xy" else not height == width <= _SMALL_SIDE:
            least = min(2, height, width)  # a grid keeps two rows and two columns
            yield from self._thin(height if axes == "y" else width, least, keeping)

    def _thin(self, count: int, least: int, build: Callable[[list[int]], list[_Block]]) -> Iterator[str]:
        """Drop runs of pieces: halves first, single ones last."""
        kept, size = list(range(count)), count
        while size > 1:
            size = (min(size, len(kept)) + 1) // 2
            turn = self._random.randrange(len(kept)) if self._random else 0
            order = kept[turn:] + kept[:turn]
            for end in range(len(order), 0, -size):  # the end goes first, as it tends to depend on the start
                rest = sorted(set(kept).difference(order[max(0, end - size) : end]))
                if len(rest) >= least and (text := self._adopt(build(rest))):
                    kept = rest
                    yield text

    def _adopt(self, blocks: list[_Block]) -> str | None:
        text = "\n\n".join(map(str, blocks)) + self._ending
        if hash(text) in self._tried or not text.strip():
            return None
        self._tried.add(hash(text))
        if not self._holds(text):
            return None
        self._blocks = blocks
        return text


def _block(text: str, *, is_alone: bool) -> _Block:
    body = re.sub(r"\A(.*:\n|[^:,;\n]*: +(?=.*\Z))", "", text)  # less a heading, or the label of a single line
    head, lines = text[: len(text) - len(body)], body.split("\n")
    if len(lines) == 1:
        is_numbers = re.fullmatch(r"[-\d \t]+", body) and "  " not in body
        for separator in ", ", ",", *(" \t" if is_numbers else ""):
            if len(items := body.split(separator)) >= _MANY_ITEMS:
                return _Block(head, [items], separator)
    is_one_row = is_alone and len(body) >= _LONG_ROW and not re.search(r"[\s,;]", body)
    return _Block(head, lines if is_one_row or _is_grid(lines) else [[line] for line in lines])


def _is_grid(rows: list[str]) -> bool:
    height, width = len(rows), len(rows[0])
    if min(height, width) < _SMALL_SIDE or any(len(row) != width for row in rows):
        return False
    if 2 * sum(row.count(".") + row.count("#") for row in rows) > height * width:
        return True
    # Records of one width, such as "ab-cd", have a column that never changes.
    columns = list(zip(*rows, strict=True))[1:-1]
    return min(height, width) >= _PLAIN_SIDE and height <= 2 * width and all(len(set(each)) > 1 for each in columns)
