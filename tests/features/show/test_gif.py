from io import BytesIO

from PIL import Image, ImageSequence

from aoc.features.show.gif import encode
from aoc.features.show.picture import BACKDROP, COLOURS, MARKED, SYMBOLS
from tests.support.films import film_of


def opened(calls, suffix):
    return Image.open(BytesIO(encode(film_of("", calls), suffix)))


def areas(image):
    return {colour: count for count, colour in image.convert("RGB").getcolors()}


GROWING = [({(x, 0) for x in range(size)}, (), "") for size in (1, 2, 3)]


def test_a_gif_loops_through_every_frame_and_holds_the_last():
    gif = opened(GROWING, ".gif")
    assert (gif.format, gif.info["loop"]) == ("GIF", 0)
    seen = [(areas(frame)[COLOURS[SYMBOLS[0]]], frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert seen == [(1024, 400), (2048, 400), (3072, 2000)]


def test_a_png_is_the_last_frame_with_sharp_edges():
    png = opened([*GROWING, (["##."], (2, 0), "")], ".png")
    found = areas(png)
    del found[BACKDROP]
    assert (png.format, found) == ("PNG", {COLOURS[SYMBOLS[0]]: 2048, COLOURS[MARKED]: 1024})


def test_frames_that_are_the_same_keep_their_time():
    assert opened([("#", (), "")] * 3, ".gif").info["duration"] == 2800


def test_an_empty_picture_is_the_backdrop():
    assert set(areas(opened([(set(), (), "")], ".gif"))) == {BACKDROP}


def test_points_far_apart_are_more_than_specks_in_a_picture_of_modest_size():
    png = opened([({(0, 0), (10**30, 10**30)}, (), "")], ".png")
    assert max(png.size) < 1000
    assert areas(png)[COLOURS[SYMBOLS[0]]] == 18


def test_a_label_is_written_below():
    bare, labelled = (opened([("#", (), label)], ".png") for label in ("", "step 1\n\ud800漢"))
    assert len(areas(labelled.crop((0, bare.height, *labelled.size)))) > 2


def test_the_last_frame_of_a_gif_is_the_png_though_only_changes_are_stored():
    calls = [({(step, 0): "#", (5 - step, 3): step, (9, 9): "o"}, (step, 1), f"step {step}") for step in range(5)]
    gif = opened(calls, ".gif")
    gif.seek(4)
    assert gif.convert("RGB").tobytes() == opened(calls, ".png").convert("RGB").tobytes()
