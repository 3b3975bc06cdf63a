from random import Random

import pytest

from days.y2021.day04 import GiantSquid

pytestmark = pytest.mark.parametrize("variant", ["default", "replay", "turns"])


def play(variant, text):
    text = text.replace(" / ", "\n").replace(" | ", "\n\n")
    return tuple(getattr(GiantSquid(text), GiantSquid.parts[part][variant].method)() for part in (1, 2))


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("1,2,3,4 | 1 2 / 3 4 | 2 1 / 8 9", (14, 34)),
        ("1,2 | 1 2 / 5 5", (20, 20)),
        ("1,1,2 | 1 2 / 3 4", (14, 14)),
        ("1,2,1 | 1 2 / 3 4", (14, 14)),
        ("1,2 | 1 2 / 3 4 | 6 7 / 8 9", (14, 14)),
        ("1,0 | 1 0 / 3 4", (0, 0)),
        ("3,6 | 1 2 3 / 4 5 6", (72, 72)),
        ("5 | 5 5 / 1 2", (15, 15)),
        ("\n1, 2, 3, 4\n\n\n1\t2 / 3  4 \n  \n 2 1 / 8 9\n\n", (14, 34)),
    ],
)
def test_games(variant, text, answers):
    assert play(variant, text) == answers


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,4 | 1 2 / 3 4", "no board wins"),
        ("1,2 | 1 2 / 3", "board 1"),
        ("1,2 | 1 2 / 3 4 | 5 6 7 / 8 9 0", "board 2"),
        ("1,2 | 1 2 / 3 4 | 5 six / 7 8", "board 2.*six"),
        ("1,2 | 1 2 / 3 4 | 5 6 / 7 8 / 9 8 / 7 6", "board 2.*blank line"),
        ("1,2 | 1 2 / 3 4 / 5 6 / 7 8 | 9 8 / 7 6", "board 1.*blank line"),
        ("1,x | 1 2 / 3 4", "line 1"),
        ("1,2 / 1 2 / 3 4 | 1 2 / 3 4", "line 1"),
        ("1,2", "boards"),
    ],
)
def test_faulty_games(variant, text, message):
    for part in 1, 2:
        day = GiantSquid(text.replace(" / ", "\n").replace(" | ", "\n\n"))
        with pytest.raises(ValueError, match=message):
            getattr(day, GiantSquid.parts[part][variant].method)()


def test_generated_games_against_an_independent_count(variant):
    seen = set()
    for seed in range(150):
        text = GiantSquid.generate(Random(seed), 4)
        draws, boards = GiantSquid(text).parse_boards()
        wins = []
        for index, board in enumerate(boards):
            for turn in range(len(draws)):
                left = [[cell not in draws[: turn + 1] for cell in row] for row in board]
                if not all(map(any, [*left, *zip(*left, strict=True)])):
                    unmarked = sum(cell for row in board for cell in row if cell not in draws[: turn + 1])
                    wins.append((turn, index, unmarked * draws[turn]))
                    break
        assert play(variant, text) == (min(wins)[2], max(wins)[2])
        seen |= {"tie"} if len({win[0] for win in wins}) < len(wins) else set()
        seen |= {"loser"} if len(wins) < len(boards) else set()
        seen |= {"repeat"} if len(set(draws)) < len(draws) else set()
    assert seen == {"tie", "loser", "repeat"}
