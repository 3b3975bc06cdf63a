"""Giant Squid: play bingo, and score the first board to win and the last.

A board wins with a full row or column. Boards that win on the same number do so in file order.
The default variant plays the game, `replay` is the plain reference, and `turns` needs no game at all.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from aoc import Solution, part

if TYPE_CHECKING:
    from random import Random

Line = tuple[int, ...]
Board = list[Line]  # its rows
Win = tuple[int, int]  # the turn on which a board wins, and the board's index

NO_WIN = (-1, -1)


class GiantSquid(Solution):
    def part_1(self) -> int:
        draws, boards = self.parse_boards()
        return score(next(bingos(draws, boards), NO_WIN), draws, boards)

    def part_2(self) -> int:
        draws, boards = self.parse_boards()
        active_boards = set(range(len(boards)))
        last = NO_WIN
        for turn, index in bingos(draws, boards):
            if index in active_boards:
                active_boards.remove(index)
                last = turn, index
            if not active_boards:
                break
        return score(last, draws, boards)

    @part(1, "replay")
    def first_by_replay(self) -> int:
        draws, boards = self.parse_boards()
        return score(replay(draws, boards)[0], draws, boards)

    @part(2, "replay")
    def last_by_replay(self) -> int:
        draws, boards = self.parse_boards()
        return score(replay(draws, boards)[-1], draws, boards)

    @part(1, "turns")
    def first_by_turns(self) -> int:
        draws, boards = self.parse_boards()
        return score(min(winning_turns(draws, boards)), draws, boards)

    @part(2, "turns")
    def last_by_turns(self) -> int:
        draws, boards = self.parse_boards()
        return score(max(winning_turns(draws, boards)), draws, boards)

    def parse_boards(self) -> tuple[list[int], list[Board]]:
        """The numbers in the order drawn, and the boards."""
        return parse(self.blocks)

    @staticmethod
    def generate(rng: "Random", size: int) -> str:
        return random_game(rng, size)


def score(win: Win, draws: list[int], boards: list[Board]) -> int:
    """The winning number, times all that is left unmarked on the board."""
    if win == NO_WIN:
        raise ValueError("no board wins")
    turn, index = win
    marked = set(draws[: turn + 1])
    return draws[turn] * sum(cell for row in boards[index] for cell in row if cell not in marked)


def lines(board: Board) -> list[Line]:
    """The rows, then the columns."""
    return [*board, *zip(*board, strict=True)]


def bingos(draws: list[int], boards: list[Board]) -> Iterator[Win]:
    """Play: each line is a set, a drawn number is discarded from it, and an empty set is a bingo."""
    lines_with: dict[int, list[tuple[set[int], int]]] = defaultdict(list)
    for index, board in enumerate(boards):
        for unmarked in map(set, lines(board)):
            entry = unmarked, index
            for number in unmarked:
                lines_with[number].append(entry)
    for turn, number in enumerate(draws):
        for unmarked, index in lines_with.pop(number, []):
            unmarked.discard(number)
            if not unmarked:
                yield turn, index


def replay(draws: list[int], boards: list[Board]) -> list[Win]:
    """Mark nothing: after each number, judge every board anew. The wins, in order."""
    wins: dict[int, Win] = {}
    for turn in range(len(draws)):
        called = draws[: turn + 1]
        for index, board in enumerate(boards):
            if index not in wins and any(all(cell in called for cell in line) for line in lines(board)):
                wins[index] = turn, index
    return list(wins.values()) or [NO_WIN]


def winning_turns(draws: list[int], boards: list[Board]) -> list[Win]:
    """A line completes on the latest turn of its numbers, a board on the earliest of its lines."""
    never = len(draws)
    turn_of: dict[int, int] = defaultdict(lambda: never)
    for turn, number in enumerate(draws):
        turn_of.setdefault(number, turn)
    wins = []
    for index, board in enumerate(boards):
        turns = [tuple(map(turn_of.__getitem__, row)) for row in board]
        if (turn := min(map(max, lines(turns)))) < never:
            wins.append((turn, index))
    return wins or [NO_WIN]


def random_game(rng: "Random", size: int) -> str:
    """`size` boards from so few numbers that ties and repeats are common, and some never win."""
    height, width = rng.randint(2, 5), rng.randint(2, 5)
    pool = range(height * width + 4)
    draws = [rng.choice(pool) for _ in range(rng.randrange(len(pool)))]
    boards = [[tuple(rng.choice(pool) for _ in range(width)) for _ in range(height)] for _ in range(size)]
    draws += rng.choice(lines(rng.choice(boards)))  # so that someone wins
    grids = ("\n".join(" ".join(map(str, row)) for row in board) for board in boards)
    return "\n\n".join([",".join(map(str, draws)), *grids])


def parse(blocks: list[list[str]]) -> tuple[list[int], list[Board]]:
    if len(blocks) < 2 or len(blocks[0]) > 1:
        raise ValueError("expected the draws on line 1, then a blank line, then the boards")
    [first_line], *grids = blocks
    draws = list(numbers(first_line.split(","), "line 1"))
    boards = []
    for count, grid in enumerate(grids, start=1):
        name = f"board {count}"
        boards.append([numbers(row.split(), name) for row in grid])
        require_shape(boards[-1], name, like=boards[0])
    return draws, boards


def numbers(words: Iterable[str], where: str) -> Line:
    try:
        return tuple(map(int, words))
    except ValueError as error:
        raise ValueError(f"{where} holds something that is not a number ({error})") from None


def require_shape(board: Board, name: str, like: Board) -> None:
    if len(board) != len(like):
        raise ValueError(f"{name} has {len(board)} rows, but board 1 has {len(like)}: is a blank line missing?")
    if set(map(len, board)) != {len(like[0])}:
        raise ValueError(f"{name} has rows of {[len(row) for row in board]} cells; all must be as in board 1")
