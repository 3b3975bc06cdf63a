"""Grids from points, directions, and the search."""

from itertools import islice, pairwise, product
from math import inf
from random import Random

import pytest

import aoc
from aoc import DIRECTIONS_4, DIRECTIONS_8, DOWN, LEFT, RIGHT, UP, Grid, search, turn_left, turn_right


def test_find_all_goes_in_reading_order():
    grid = Grid([".a", "a."])
    assert (grid.find_all("a"), grid.find_all("b")) == ([(1, 0), (0, 1)], [])


@pytest.mark.parametrize(
    "points",
    [{(0, 0), (2, 1)}, frozenset({0j, 2 + 1j}), {0, 2 + 1j}, {(0, 0): 1, (2, 1): 1}.keys(), {0: "#", 2 + 1j: "#"}],
)
def test_a_grid_from_points(points):
    grid = Grid(points)
    assert list(grid.items()) == [((0, 0), "#"), ((2, 1), "#")]
    assert (grid.width, grid.height, str(grid)) == (3, 2, "#  \n  #")


@pytest.mark.parametrize("odd", [{0.5j}, {complex(inf, 0): 1}, {(0, 0), "ab"}, {(0, 0, 0), (1, 2)}, {1, 2}, {1: "a"}])
def test_what_is_no_point_is_refused(odd):
    with pytest.raises(TypeError, match="no pair of integers"):
        Grid(odd)


def test_rows_that_look_like_points_are_still_rows():
    assert str(Grid([(1, 2), (3, 4)])) == str(Grid({1: 2, 3: 4}.items())) == "12\n34"
    assert str(Grid(dict.fromkeys(["ab", "cd"]).keys())) == "ab\ncd"
    assert Grid(set()) == {}


def test_directions_go_clockwise_from_up():
    assert DIRECTIONS_4 == (UP, RIGHT, DOWN, LEFT) == ((0, -1), (1, 0), (0, 1), (-1, 0))
    assert DIRECTIONS_8[::2] == DIRECTIONS_4
    assert DIRECTIONS_8[1::2] == (aoc.UP_RIGHT, aoc.DOWN_RIGHT, aoc.DOWN_LEFT, aoc.UP_LEFT)
    assert turn_right(UP, 45) == (1, -1)
    for x, y in DIRECTIONS_8:
        assert turn_right((x, y)) == turn_left((x, y), 270) == (-y, x)
        assert turn_left((x, y)) == turn_right((x, y), -450) == (y, -x)


def test_turns_that_cannot_be_made():
    with pytest.raises(ValueError, match="multiple of 45"):
        turn_left(UP, 1)
    with pytest.raises(ValueError, match="eight directions"):
        turn_right((2, 0))


@pytest.mark.parametrize("weighted", [False, True])
def test_the_search_agrees_with_relaxing_every_edge(weighted):
    for rng in map(Random, range(150)):
        states = [None, 0, "a", (), 1j, 2j, frozenset(), object()]  # falsy ones, and no order among them
        prices = [0, 1, 2, 2.5, 9] if weighted else [1]
        edges = {
            state: [(to, rng.choice(prices)) for to in rng.choices(states, k=rng.randrange(4))] for state in states
        }
        starts = rng.choices(states, k=rng.randint(1, 3))
        expected = dict.fromkeys(starts, 0)
        for _, state in product(states, states):
            for to, price in edges[state] if state in expected else ():
                expected[to] = min(expected.get(to, inf), expected[state] + price)

        moves = edges if weighted else {state: [to for to, _ in edges[state]] for state in states}
        found = search(moves.get, *starts, weighted=weighted)
        for goal in rng.sample(states, 2):
            assert (goal in found) == (goal in expected)
        assert dict(found) == expected
        assert [cost for _, cost in found] == sorted(expected.values())
        for goal, cost in expected.items():
            path = found.path_to(goal)
            paid = sum(min(price for to, price in edges[a] if to == b) for a, b in pairwise(path))
            assert (path[0] in starts, path[-1], paid, found.cost_to(goal)) == (True, goal, cost, cost)


@pytest.mark.parametrize("weighted", [False, True])
def test_an_endless_search_goes_no_further_than_asked(weighted):
    asked = []

    def moves(number):
        asked.append(number)
        return [(number + 1, 1) if weighted else number + 1]

    found = search(moves, 0, weighted=weighted)
    assert asked == []
    for number, _ in islice(found, 3):  # a question inside a loop makes it miss nothing
        assert found.cost_to(number + 2) == number + 2
    assert asked == [0, 1, 2, 3]
    assert list(islice(found, 7)) == [(number, number) for number in range(7)]
    assert found.path_to(60_000) == list(range(60_001))


def test_a_search_says_what_is_wrong():
    moves = Grid(["..."]).neighbours
    with pytest.raises(ValueError, match=r"no way to \(9, 9\). States reached: 3"):
        search(moves, (0, 0)).path_to((9, 9))
    with pytest.raises(TypeError, match="function first"):
        search((0, 0), moves)
    with pytest.raises(ValueError, match="at least one start"):
        search(moves)
    for several in [(0, 0)], {(0, 0)}, iter([(0, 0)]):
        with pytest.raises(TypeError, match=r"\*starts"):
            search(moves, several)
    with pytest.raises(ValueError, match="0 to 1 costs -1"):
        search(lambda number: [(number + 1, -1)], 0, weighted=True).cost_to(3)


@pytest.mark.real_processes
@pytest.mark.parametrize(("name", "answer"), [("Grid", "False"), ("search", "True")])
def test_only_a_day_that_asks_imports_the_search(user, name, answer):
    body = "def part_1(self): return str('aoc.day.searching' in sys.modules)"
    user.day(body, above=f"import sys\nfrom aoc import {name}", input="x")
    assert user("run 2021 1 --part 1 --no-submit --json").rows("answer") == [answer]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("ask", [lambda routes: 9 in routes, list])
def test_a_search_that_has_raised_does_not_say_that_there_is_no_way(weighted, ask):
    def moves(n):
        following = n + 1 + 0 // (3 - n)
        return [(following, 1) if weighted else following]

    routes = search(moves, 0, weighted=weighted)
    with pytest.raises(ZeroDivisionError):
        ask(routes)
    with pytest.raises(RuntimeError, match="Start another"):
        ask(routes)
    assert routes.cost_to(2) == 2


def test_move():
    assert [aoc.move((2, 3), UP), aoc.move((2, 3), RIGHT, 4), aoc.move((2, 3), (1, 2), times=-1)] == [
        (2, 2),
        (6, 3),
        (1, 1),
    ]
    assert "move" in aoc.__all__


@pytest.mark.parametrize("rows", [["12"], [["1", "2"]], {(0, 0): "1", (1, 0): "2"}])
def test_a_grid_converts_its_cells(rows):
    grid = Grid(rows, cell=int)
    assert (grid, grid.width, grid.height) == ({(0, 0): 1, (1, 0): 2}, 2, 1)


def test_a_cost_that_is_text_is_named_with_its_state():
    with pytest.raises(TypeError, match=r"a cost must be a number, and \(0, 0\) to \(1, 0\) costs '7'"):
        search(lambda _: [((1, 0), "7")], (0, 0), weighted=True).cost_to((1, 0))


def test_a_type_error_in_moves_is_left_as_it_is():
    with pytest.raises(TypeError, match="has no len"):
        search(lambda state: [(1, len(state))], 0, weighted=True).cost_to(1)
