import pytest

from aoc.features.show.film import Box
from aoc.features.show.picture import COLOURS, EMPTY, MARKED, RAMP, SYMBOLS, Inks, fit, pixels
from tests.support.films import film_of


def film(*pictures, mark=()):
    return film_of("", [(picture, mark, "") for picture in pictures])


def drawn(film, side):
    frame = film.frames[-1]
    return pixels(frame.cells(), frame.marks(), Inks(film), fit(film.box, side, side))


def test_no_two_inks_look_the_same():
    assert len(set(COLOURS)) == len(COLOURS)


def test_dots_and_spaces_are_background_and_each_symbol_has_an_ink():
    inks = Inks(film([". #", "o##"]))
    assert [inks[cell] for cell in ". #o@"] == [EMPTY, EMPTY, *SYMBOLS[:3]]


def test_numbers_and_digits_share_a_ramp_that_one_huge_number_does_not_flatten():
    inks = Inks(film([[-1, 2, "3"]], [[2.5, 10**400, float("inf")]]))
    ramp = [inks[cell] for cell in (-7, -1, 2, 2.5, "3", 10**400, 10**401)]
    assert ramp == sorted(set(ramp)) and set(ramp) <= set(RAMP)
    assert inks["2"] == inks[2]
    assert inks[float("nan")] == inks[float("nan")] != inks[float("inf")] in SYMBOLS


@pytest.mark.parametrize("filling", ["#", ".", "5"])
def test_a_mark_and_a_lone_symbol_survive_shrinking(filling):
    grid = {(x, y): filling for x in range(100) for y in range(100)} | {(55, 31): "@"}
    shown = film(grid, mark=[(99, 99)])
    small = drawn(shown, 10)
    assert (small[35], small[99]) == (Inks(shown)["@"], MARKED)


def test_a_lone_high_number_survives_shrinking():
    small = drawn(film({(x, y): 0 for x in range(100) for y in range(100)} | {(55, 31): 9}), 10)
    assert small[35] > small[34] + 4


def test_a_symbol_is_dimmer_where_it_is_thin():
    assert list(drawn(film(["####.#", "##...."]), 3)) == [SYMBOLS[0], SYMBOLS[0] + 1, SYMBOLS[0] + 2]


def test_points_far_apart_each_get_a_pixel():
    small = drawn(film({(-(10**400), -(10**400)), (0, 0), (10**400, 10**400)}), 9)
    assert [at for at, ink in enumerate(small) if ink == SYMBOLS[0]] == [0, 40, 80]


@pytest.mark.parametrize(("size", "fitted"), [((30, 9), (30, 9)), ((300, 160), (75, 40)), ((7, 4000), (7, 40))])
def test_a_box_keeps_its_shape_unless_it_would_be_a_sliver(size, fitted):
    result = fit(Box(-3, 5, *size), 80, 40)
    assert (result.width, result.height) == fitted
