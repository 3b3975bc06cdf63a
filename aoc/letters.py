"""Letter art: the pictures that some puzzles give as their answer."""

from itertools import groupby

UNKNOWN = "?"
_DARK = " .·░⬛_0\t"
_WIDTH_BY_HEIGHT = {6: 4, 10: 6}
_ODD_WIDTHS = {"I": 3, "Y": 5}


def pixels(picture: str) -> list[str]:
    """The rows in `#` and `.`, cropped to what is lit, whichever two symbols drew them."""
    rows = picture.split("\n")
    lit = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark not in _DARK}
    if len({rows[y][x] for x, y in lit}) != 1:
        return [row.rstrip() for row in rows]  # more than on and off: every symbol matters
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*lit, strict=True))
    return ["".join("#" if (x, y) in lit else "." for x in xs) for y in ys]


def read(picture: str) -> str:
    """The letters, with `?` for each shape that is in neither font."""
    rows = pixels(picture)
    if len(rows) not in _WIDTH_BY_HEIGHT or set("".join(rows)) - set("#.") or len(set(map(len, rows))) > 1:
        return UNKNOWN
    shapes = groupby(zip(*rows, strict=True), key=lambda column: "#" in column)
    return "".join(_read_shape(list(columns)) for lit, columns in shapes if lit) or UNKNOWN


def could_spell(picture: str, word: str) -> bool:
    """Whether nothing legible speaks against the word. The picture may have been drawn upside down, or mirrored."""
    rows = pixels(picture)
    mirrored = [row[::-1] for row in rows]
    reading, *turned = (read("\n".join(way)) for way in (rows, rows[::-1], mirrored, mirrored[::-1]))
    if word in turned or reading.count(UNKNOWN) * 2 >= len(reading):
        return True
    return len(reading) == len(word) and all(
        seen in (UNKNOWN, letter) for seen, letter in zip(reading, word, strict=True)
    )


def _read_shape(columns: list[tuple[str, ...]]) -> str:
    from aococr import aococr

    rows = [list(row) for row in zip(*columns, strict=True)]
    found: str = aococr(rows, pixel_on_off_values=("#", "."))
    # aococr skips what it does not know, so the letters must account for every column.
    width = sum(_ODD_WIDTHS.get(letter, _WIDTH_BY_HEIGHT[len(rows)]) for letter in found)
    return found if width == len(columns) else UNKNOWN
