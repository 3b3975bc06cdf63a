"""Letter art: the pictures that some puzzles give as their answer."""

from collections.abc import Collection, Iterator
from itertools import groupby

from aoc.day.helpers import Point

UNKNOWN = "?"
_DARK = " .·░⬛_0\t"
_WIDTH_BY_HEIGHT = {6: 4, 10: 6}
_ODD_WIDTHS = {"I": 3, "Y": 5}
# Loose limits on what is worth showing as a picture. Turned or doubled letters are within them.
_SHORT_SIDE, _LONG_SIDE = range(3, 41), range(5, 401)
_FEWEST_POINTS, _MOST_AREA_PER_POINT = 8, 20


def draw(cells: dict[Point, str]) -> str | None:
    """Cells of one character each as text, or None if they are plainly no picture."""
    cells = {point: "." if mark in _DARK else mark for point, mark in cells.items()}
    marks = set(cells.values())
    if len(marks) > 2 or not marks - {"."}:
        return None
    xs, ys = _box(cells)
    gapless = len(cells) == (xs.stop - xs.start) * (ys.stop - ys.start)
    # Unless the other mark fills all the rest, it may be part of the drawing too.
    inks = marks if gapless else marks - {"."}
    if len(inks) > 1 and not gapless:
        return None
    drawings = ({point for point in cells if cells[point] == ink} for ink in sorted(inks))
    drawing = next(filter(_could_be_drawing, drawings), None)
    if drawing is None:
        return None
    if not _fits(xs, ys):
        xs, ys = _box(drawing)
    return "\n".join("".join(cells.get((x, y), ".") for x in xs) for y in ys)


def pixels(picture: str) -> list[str]:
    """The rows in `#` and `.`, cropped to what is lit, whichever two symbols drew them."""
    rows = picture.split("\n")
    lit = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark not in _DARK}
    if len({rows[y][x] for x, y in lit}) != 1:
        return [row.rstrip() for row in rows]  # more than on and off: every symbol matters
    return _cropped(lit)


def same(picture: str, expected: str) -> bool:
    """Whether it is the expected picture, in any of the ways in which letters may be drawn."""
    wanted = pixels(expected)
    return pixels(picture) == wanted or (len(wanted) in _WIDTH_BY_HEIGHT and wanted in _views(picture))


def read(picture: str) -> str:
    """The letters, with `?` for each shape that is in neither font. Just `?` if it reads in two ways."""
    readings = [_read_view(rows) for rows in _views(picture)]
    if whole := {reading for reading in readings if UNKNOWN not in reading}:
        return whole.pop() if len(whole) == 1 else UNKNOWN
    return max(readings, key=lambda reading: len(reading) - reading.count(UNKNOWN), default=UNKNOWN)


def could_spell(picture: str, word: str) -> bool:
    """Whether nothing legible speaks against the word. The picture may have been drawn upside down, or mirrored."""
    rows = _padded(picture)
    mirrored = [row[::-1] for row in rows]
    reading, *turned = (read("\n".join(way)) for way in (rows, rows[::-1], mirrored, mirrored[::-1]))
    if word in turned or reading.count(UNKNOWN) * 2 >= len(reading):
        return True
    return len(reading) == len(word) and all(
        seen in (UNKNOWN, letter) for seen, letter in zip(reading, word, strict=True)
    )


def _box(points: Collection[Point]) -> tuple[range, range]:
    xs, ys = zip(*points, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def _fits(xs: range, ys: range) -> bool:
    short, long = sorted((xs.stop - xs.start, ys.stop - ys.start))  # len() overflows on far-apart points
    return short in _SHORT_SIDE and long in _LONG_SIDE


def _could_be_drawing(points: set[Point]) -> bool:
    xs, ys = _box(points)
    return _fits(xs, ys) and _FEWEST_POINTS <= len(points) < len(xs) * len(ys) <= len(points) * _MOST_AREA_PER_POINT


def _cropped(points: set[Point]) -> list[str]:
    xs, ys = _box(points)
    return ["".join("#" if (x, y) in points else "." for x in xs) for y in ys]


def _padded(picture: str) -> list[str]:
    rows = picture.split("\n")
    width = max(map(len, rows))
    return [row.ljust(width) for row in rows]


def _views(picture: str) -> Iterator[list[str]]:
    """The pixels, for each guess at which symbol is the ink and how large a pixel is."""
    rows = _padded(picture)
    for gap in 1, 0:  # a gap after each pixel, as from " ".join(row)
        if not "".join(row[gap::2] for row in rows).strip(_DARK):
            rows = [row[1 - gap :: 2] for row in rows]
            break
    for ink in _inks(rows):
        if points := {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in ink}:
            view = _cropped(points)
            yield view
            for scale in 2, 3:
                narrow = [row[::scale] for row in view]
                if view == ["".join(mark * scale for mark in row) for row in narrow]:
                    yield narrow
                    if narrow == [row for row in narrow[::scale] for _ in range(scale)]:
                        yield narrow[::scale]


def _inks(rows: list[str]) -> list[str]:
    """The symbols that may have drawn the letters, such that all else is ground."""
    marks = set("".join(rows)) - {" "}
    lit = sorted(marks - set(_DARK))
    written = (set(column) for column in zip(*rows, strict=True) if set(column) != {" "})
    if len(marks) == 2 and not any(" " in column for column in written):
        return sorted(marks)  # any spaces are a margin
    return [*lit, _DARK] if len(lit) == 1 else []


def _read_view(rows: list[str]) -> str:
    if len(rows) not in _WIDTH_BY_HEIGHT:
        return UNKNOWN
    shapes = groupby(zip(*rows, strict=True), key=lambda column: "#" in column)
    return "".join(_read_shape(list(columns)) for lit, columns in shapes if lit)


def _read_shape(columns: list[tuple[str, ...]]) -> str:
    from aococr import aococr

    rows = [list(row) for row in zip(*columns, strict=True)]
    found: str = aococr(rows, pixel_on_off_values=("#", "."))
    # aococr skips what it does not know, so the letters must account for every column.
    width = sum(_ODD_WIDTHS.get(letter, _WIDTH_BY_HEIGHT[len(rows)]) for letter in found)
    return found if width == len(columns) else UNKNOWN
