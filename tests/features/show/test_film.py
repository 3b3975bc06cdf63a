"""What `self.show` keeps."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest

from aoc import Grid, Solution
from aoc.features.show.film import MOST_FRAMES, Box, Camera
from tests.support.films import film_of

CELLS = {(0, 0): "#", (1, 0): ".", (0, 1): ".", (1, 1): "#"}
NUMBERS = {(0, 0): 1, (1, 0): 2, (0, 1): 3, (1, 1): 40}


def first(picture, mark=()):
    return film_of("", [(picture, mark, "")]).frames[0]


@pytest.mark.parametrize(
    ("picture", "cells"),
    [
        (Grid(["#.", ".#"]), CELLS),
        ({complex(*point): cell for point, cell in CELLS.items()}, CELLS),
        ({(-5, 2), (10**30, 0)}, {(-5, 2): "#", (10**30, 0): "#"}),
        (frozenset({0, 1 + 2j}), {(0, 0): "#", (1, 2): "#"}),
        ({(np.int64(1), np.int64(2)): np.int64(7)}, {(1, 2): 7}),
        (["#.", ".#"], CELLS),
        ("#.\n.#\n", CELLS),
        ([["#", "."], (".", "#")], CELLS),
        ([[1, 2], [3, 40]], NUMBERS),
        (np.array([[1, 2], [3, 40]]), NUMBERS),
        (np.eye(2, dtype=bool), CELLS),
        ([[None, [1]]], {(1, 0): "[1]"}),
        (set(), {}),
    ],
)
def test_each_way_to_keep_a_grid(picture, cells):
    assert first(picture).cells() == cells


@pytest.mark.parametrize(
    "picture",
    [5, None, [1, 2], {"a": 1}, {"ab": 1}, {(1, 2, 3)}, {(0.5, 1)}, np.zeros(3), np.zeros((2, 2, 2)), iter("a")],
)
def test_anything_else_says_what_to_pass(picture):
    with pytest.raises(TypeError, match="Pass a Grid"):
        first(picture)


@pytest.mark.parametrize("mark", [(1, 2), 1 + 2j, [(1, 2)], {1 + 2j}, iter([(1, 2)]), {(1, 2): "x"}])
def test_marks(mark):
    assert first("ab", mark).marks() == {(1, 2)}


def test_a_frame_is_a_copy_and_the_box_holds_them_all():
    def calls():
        grid = {(0, 0): ["a"]}
        yield grid, (), 1
        grid[0, 0].append("b")
        grid[-3, 4] = "c"
        yield grid, [(9, 0)], 2

    film = film_of("", calls())
    assert (film.frames[0].cells(), film.frames[1].label, film.box) == ({(0, 0): "['a']"}, "2", Box(-3, 0, 13, 5))


@pytest.mark.parametrize("count", [1, 199, 200, 201, 400, 401, *Random(0).sample(range(1000, 50_000), 5)])
def test_frames_are_bounded_and_even_with_the_first_and_last(count):
    calls = [frame.call for frame in film_of("", [("a", (), "")] * count).frames]
    gaps = {later - earlier for earlier, later in pairwise(calls[:-1])}
    assert (calls[0], calls[-1], len(gaps) <= 1) == (1, count, True)
    assert min(count, MOST_FRAMES // 2) <= len(calls) <= MOST_FRAMES + 1


def test_few_calls_are_copied():
    shots = []
    camera = Camera(shots.append)
    for _ in range(100_000):
        camera.show("a")
    assert len(shots) < 1200


def test_unless_frames_are_asked_for_it_does_nothing():
    assert Solution("").show(object(), mark=5, label="") is None


def test_a_day_keeps_its_own_show():
    assert type("Day", (Solution,), {"show": 1})("", show=2).show == 2
    assert type("Day", (Solution,), {"show": lambda self: 3})("").show() == 3
    assert type("Day", (Solution, type("Mixin", (), {"show": 7})), {})("").show == 7
