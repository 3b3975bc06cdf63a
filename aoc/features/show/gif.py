"""A film as a GIF, or its last frame as a PNG."""

from io import BytesIO
from itertools import chain

from PIL import Image, ImageDraw, ImageOps

from aoc.cli.terminal import in_ascii
from aoc.features.show.film import Film, Frame
from aoc.features.show.picture import BACKDROP, COLOURS, EMPTY, Fit, Inks, fit, pixels, plain

_SIDE = 960  # what the longer side is enlarged to, at most
_LARGEST_CELL = 32
_MOST_CELLS = 1200  # to a side; a larger picture is shrunk
_SHRUNK_SIDE = 320  # and then enlarged, so that a lone point is more than a speck
_MARGIN, _CAPTION_HEIGHT, _CAPTION_WIDTH, _FONT_SIZE, _LONGEST_LABEL = 8, 26, 296, 16, 200
_FILM_MILLISECONDS, _FASTEST, _SLOWEST, _HOLD = 8000, 40, 400, 2000
_GREYS = [(level,) * 3 for level in range(BACKDROP[0], 230, 14)]  # for letters and their edges
_DARKEST, _LIGHTEST = len(COLOURS), len(COLOURS) + len(_GREYS) - 1
_PALETTE = bytes(chain(*COLOURS, *_GREYS))


def encode(film: Film, suffix: str) -> bytes:
    """Return the file's content, for `.gif` or `.png`."""
    inks = Inks(film)
    room = _MOST_CELLS if max(film.box.width, film.box.height) <= _MOST_CELLS else _SHRUNK_SIDE
    fitted = fit(film.box, room, room)
    frames = film.frames[-1:] if suffix == ".png" else film.frames
    has_caption = any(frame.label for frame in frames)
    images = (_image(frame, inks, fitted, has_caption) for frame in frames)
    first, file = next(images), BytesIO()
    if suffix == ".png":
        first.save(file, "PNG", optimize=True)
    else:
        pace = min(max(_FILM_MILLISECONDS // len(frames), _FASTEST), _SLOWEST)
        durations = [pace] * (len(frames) - 1) + [_HOLD]
        first.save(file, "GIF", save_all=True, append_images=images, duration=durations, loop=0, optimize=True)
    return file.getvalue()


def _image(frame: Frame, inks: Inks, fitted: Fit, has_caption: bool) -> Image.Image:
    """Draw the inks as grey levels, which the palette then turns into colours."""
    zoom = min(max(_SIDE // max(fitted.width, fitted.height), 1), _LARGEST_CELL)
    grid = Image.frombytes("L", (fitted.width, fitted.height), pixels(frame.cells(), frame.marks(), inks, fitted))
    image = ImageOps.expand(ImageOps.scale(grid, zoom, Image.Resampling.NEAREST), _MARGIN, EMPTY)
    if has_caption:
        whole = Image.new("L", (max(image.width, _CAPTION_WIDTH), image.height + _CAPTION_HEIGHT), _DARKEST)
        text = in_ascii(plain(frame.label)).encode("ascii", "backslashreplace").decode()  # all that the font has
        ImageDraw.Draw(whole).text((_MARGIN, image.height), text[:_LONGEST_LABEL], _LIGHTEST, font_size=_FONT_SIZE)
        whole.paste(image, ((whole.width - image.width) // 2, 0))
        image = whole
    image.putpalette(_PALETTE)
    return image
