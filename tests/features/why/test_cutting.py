import pytest

from aoc.features.why.cutting import smaller


def smallest(text, holds):
    cuts = [text, *smaller(text, holds)]
    assert all(map(holds, cuts)) and [len(cut) for cut in cuts] == sorted({len(cut) for cut in cuts}, reverse=True)
    return cuts[-1]


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        ("move 1 to 2\nmove X to 30\nmove 4 to 5", "move X to 30"),
        ("Player 1:\n1\n2\n\nPlayer 2:\n3\nX\n4", "Player 2:\nX"),
        ("#...#\n..X..\n#.#..", "X.\n#."),
        ("508A\n129A\n9X3A\n670A\n341A", "9X3A"),
        ("1.25\n3.X0\n4.75", "3.X0"),
        ("a: 1, 2, 3, 4, 5, 6, 7, X\nb: 1, 2, 3, 4, 5, 6, 7, 8", "a: 1, 2, 3, 4, 5, 6, 7, X"),
        ("1,2,3,X,5,6,7,8\n\nab\ncd", "X"),
        ("\n".join(["1234"] * 9 + ["12X4"]), "12X4"),
        ("ab-cd\nef-Xh\nij-kl", "ef-Xh"),
        ("route: R1, L2, R3, X4, R5, L6, R7, L8", "route: X4"),
        ("X 1 2 3 4 5 6 7 8 9 end", "X 1 2 3 4 5 6 7 8 9 end"),
        ("X is a sentence of more than eight words in all", "X is a sentence of more than eight words in all"),
        ("(" * 40 + "X" + ")" * 40, "X"),
    ],
)
def test_it_cuts_only_along_seams(text, cut):
    assert smallest(text, lambda text: "X" in text) == cut


def test_a_line_of_numbers_is_a_list_and_a_large_table_of_digits_is_a_grid():
    assert smallest("seeds: 1 2 3 4 -5 6 7 8\n", lambda text: "-5" in text) == "seeds: -5\n"
    grid = "\n".join("".join(str((x + y) % 9) for x in range(10)) for y in range(10))
    assert list(map(len, smallest(grid, lambda text: "78" in text).split())) == [2, 2]


def test_a_square_grid_can_stay_square():
    def holds(text):
        rows = text.split("\n")
        return "X" in text and len(rows) == len(rows[0]) >= 2

    grid = "\n".join("".join("X" if (x, y) == (7, 7) else "." for x in range(20)) for y in range(20))
    assert len(smallest(grid, holds)) == len("..\n.X")


def test_one_line_in_a_thousand_takes_few_tries_and_none_twice():
    asked = []

    def holds(text):
        asked.append(text)
        return "line 617" in text

    assert list(smaller("\n".join(f"line {n}" for n in range(1000)), holds))[-1] == "line 617"
    assert len(set(asked)) == len(asked) <= 20
