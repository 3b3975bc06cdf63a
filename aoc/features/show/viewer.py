"""A film in the terminal, on the alternate screen."""

import asyncio
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache, partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.utils import get_cwidth
from rich.text import Text

from aoc.day.helpers import Point
from aoc.features.show.film import Box, Cell, Film, Frame
from aoc.features.show.picture import COLOURS, EMPTY, MARKED, RAMP, Inks, fit, pixels, plain, short

Piece = tuple[str, str]  # a style, and text

_SPEEDS = (1, 2, 5, 10, 20, 50, 100)  # frames a second
_FILM_SECONDS = 10  # a film starts at the slowest speed that gets through it in this time
_TICK_SECONDS = 0.02
_ESCAPE_SECONDS = 0.1  # Esc alone, or the start of an arrow?
_WIDEST_CELL = 12
_LINES_OF_TEXT = 3
_SHADES = "░▒▓█"
_HEX = [colour.hex for colour in COLOURS]


def view(film: Film, other: str | None = None) -> bool:
    """Show the film until the user leaves, and return whether they asked for the `other` one."""
    viewer, keys = Viewer(film, other, has_colour=not os.environ.get("NO_COLOR")), KeyBindings()
    depth = ColorDepth.TRUE_COLOR if os.environ.get("COLORTERM") in ("truecolor", "24bit") else None
    app: Application[bool] = Application(
        Layout(Window(viewer)), key_bindings=keys, full_screen=True, color_depth=ColorDepth.from_env() or depth
    )
    app.ttimeoutlen = _ESCAPE_SECONDS
    actions = viewer.actions()
    actions["q Q escape c-c c-d <sigint>"] = lambda: app.is_done or app.exit(result=False)
    actions["i"] = lambda: app.is_done or (other and app.exit(result=True))
    for names, action in actions.items():
        for name in names.split():
            keys.add(name, eager=True)(partial(_press, action))

    async def play() -> None:
        while True:
            before = time.monotonic()
            await asyncio.sleep(_TICK_SECONDS)
            if viewer.advance(time.monotonic() - before):
                app.invalidate()

    def start() -> None:
        app.create_background_task(play())

    with suppress(EOFError):  # the terminal has closed
        return app.run(pre_run=start)
    return False


def _press(action: Callable[[], object], _event: object) -> None:
    action()


class Viewer(UIControl):
    """A viewer knows where we are in a film, and makes the screen that shows it. It does no input or output."""

    def __init__(self, film: Film, other: str | None = None, *, has_colour: bool = True):
        self._film, self._other, self._has_colour = film, other, has_colour
        self._inks = Inks(film)
        self._cells_of = lru_cache(1)(Frame.cells)
        self._last = len(film.frames) - 1
        self._position = 0.0  # in frames
        self._is_playing = self._last > 0
        self._speed = next(speed for speed in _SPEEDS[1:] if speed * _FILM_SECONDS > self._last)
        self._column = _column_width(self._inks.counts)
        self._centre: Point | None = None  # of the view at full size; None while it is fitted
        self._in_view = film.box

    @property
    def _index(self) -> int:
        return int(self._position)

    def actions(self) -> dict[str, Callable[[], object]]:
        return {
            "space": self._play_or_pause,
            ", <": partial(self._step, -1),
            ". >": partial(self._step, 1),
            "home g": partial(self._step, -self._last),
            "end G": partial(self._step, self._last),
            "+ =": partial(self._change_speed, 1),
            "- _": partial(self._change_speed, -1),
            "f": self._switch_size,
            "left": partial(self._arrow, -1, 0),
            "right": partial(self._arrow, 1, 0),
            "up": partial(self._arrow, 0, -1),
            "down": partial(self._arrow, 0, 1),
        }

    def advance(self, seconds: float) -> bool:
        """Let time pass, and say whether the frame has changed. A slow terminal skips frames to keep the pace."""
        before = self._index
        if self._is_playing:
            self._position = min(self._position + seconds * self._speed, self._last)
            self._is_playing = self._position < self._last
        return self._index != before

    def _step(self, frames: int) -> None:
        self._position = _clamp(self._index + frames, 0, self._last)
        self._is_playing = False

    def _play_or_pause(self) -> None:
        if self._last:
            self._position = self._index % self._last  # from the end, it starts again
            self._is_playing = not self._is_playing

    def _change_speed(self, by: int) -> None:
        self._speed = _SPEEDS[_clamp(_SPEEDS.index(self._speed) + by, 0, len(_SPEEDS) - 1)]

    def _switch_size(self) -> None:
        """Full size opens on the leftmost mark, or else cell, as the middle of a sparse picture may be empty."""
        frame = self._film.frames[self._index]
        self._centre = None if self._centre else min(frame.marks() or self._cells_of(frame), default=(0, 0))

    def _arrow(self, dx: int, dy: int) -> None:
        box = self._in_view
        if box != self._film.box:
            x, y = box.centre
            self._centre = x + dx * max(1, box.width // 4), y + dy * max(1, box.height // 4)
        elif dx:
            self._step(dx)

    def create_content(self, width: int, height: int) -> UIContent:
        lines = self.screen(width, height)
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def screen(self, width: int, height: int) -> list[StyleAndTextTuples]:
        """The heading, the picture, the frame's label and the keys. A narrow window loses the last of the keys."""
        frame, rows = self._film.frames[self._index], max(1, height - _LINES_OF_TEXT)
        picture, size = self._picture(frame, width, rows)
        state = "playing" if self._is_playing else "paused"
        heading = f"  frame {self._index + 1} of {self._last + 1}  {state}  {self._speed}/s  {size}"
        left, top, across, down = self._in_view
        facts = f"  call {frame.call:,}  x {short(left)}..{short(left + across - 1)}"
        facts += f"  y {short(top)}..{short(top + down - 1)}"
        other = f"i {self._other}  " if self._other else ""
        switch = "fit, arrows pan" if self._centre else "full size"
        return [
            [("bold", _cut(self._film.title, width - len(heading))), ("", heading)],
            *picture,
            *[[]] * (rows - len(picture)),
            [("", (_cut(frame.label, width - len(facts)) + facts).lstrip())],
            [("reverse", f"q quit  {other}space play  , . step  f {switch}  g G ends  + - speed".ljust(width))],
        ]

    def _picture(self, frame: Frame, width: int, rows: int) -> tuple[list[StyleAndTextTuples], str]:
        """Return the picture's lines, and a word on their scale."""
        cells, marks, box = self._cells_of(frame), frame.marks(), self._film.box
        if self._centre or box.height <= rows:
            self._column = max(self._column, _column_width(set(cells.values())))  # the survey may have missed one
        self._in_view = _around(self._centre or box.centre, box, max(1, width // self._column), rows)
        if self._centre or self._in_view == box:
            left, top, across, down = self._in_view
            piece = cache(self._character)
            points = ([(x, y) for x in range(left, left + across)] for y in range(top, top + down))
            return [[piece(cells.get(at, ""), at in marks) for at in row] for row in points], "full size"
        self._in_view, fitted = box, fit(box, width, rows * 2)
        drawn = pixels(cells, marks, self._inks, fitted) + bytes(fitted.width)  # an odd row needs a lower half
        halves = [drawn[start : start + fitted.width] for start in range(0, len(drawn), fitted.width)]
        scale = f"fitted 1:{short(max(fitted.across, fitted.down))}"
        block = cache(_coloured_block if self._has_colour else self._plain_block)
        return [list(map(block, *pair)) for pair in zip(halves[::2], halves[1::2], strict=False)], scale

    def _character(self, cell: Cell, is_marked: bool) -> Piece:
        text = _cell_text(cell)
        text = " " * (self._column - get_cwidth(text)) + text
        if not self._has_colour:
            return "reverse" if is_marked else "", text
        ink = MARKED if is_marked else self._inks[cell]
        if is_marked or ink in RAMP:  # the ramp's low end is too dark for thin letters
            return f"{'#ffffff' if ink < RAMP[len(RAMP) // 2] else '#000000'} bg:{_HEX[ink]}", text
        return f"{'#6c6c6c' if ink == EMPTY else _HEX[ink]} bg:{_HEX[EMPTY]}", text

    def _plain_block(self, upper: int, lower: int) -> Piece:
        """With no colour, numbers are shades, and a symbol is itself."""
        if MARKED in (upper, lower):
            return "reverse bold", "*"
        ink = max(upper, lower)
        if ink in RAMP:
            return "", _SHADES[RAMP.index(ink) * len(_SHADES) // len(RAMP)]
        initial = self._inks.symbols[ink][0]
        return "", initial if get_cwidth(initial) == 1 else "?"


def _coloured_block(upper: int, lower: int) -> Piece:
    # A space leaves no seam. Otherwise the backdrop is behind, or a font with gaps would leak colour into it.
    if upper == lower:
        return f"bg:{_HEX[upper]}", " "
    if upper == EMPTY:
        return f"{_HEX[lower]} bg:{_HEX[upper]}", "▄"
    return f"{_HEX[upper]} bg:{_HEX[lower]}", "▀"


def _cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return _cut(cell, _WIDEST_CELL)
    return short(cell) if isinstance(cell, int) else f"{cell:.5g}"


def _column_width(cells: Iterable[Cell]) -> int:
    """The width of the widest cell, with a space before it if it has several characters."""
    return max([1, *(get_cwidth(text) + (len(text) > 1) for text in map(_cell_text, cells))])


def _cut(text: str, width: int) -> str:
    line = Text(plain(text))
    line.truncate(max(1, width), overflow="ellipsis")
    return line.plain


def _around(centre: Point, box: Box, width: int, height: int) -> Box:
    """Return as much of the box as there is room for, around the centre."""
    width, height = min(width, box.width), min(height, box.height)
    left = _clamp(centre[0] - width // 2, box.left, box.left + box.width - width)
    top = _clamp(centre[1] - height // 2, box.top, box.top + box.height - height)
    return Box(left, top, width, height)


def _clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
