"""Binary Diagnostic: build numbers from the most and least common bit of each column.

Everything follows from one ranking of a column's bits, in which 1 counts as the more common on a tie.
"""

from aoc import Solution

LEAST, MOST = 0, -1


class BinaryDiagnostic(Solution):
    def part_1(self) -> int:
        columns = range(len(self.input[0]))
        gamma = int("".join(ranked_bits(self.input, column)[MOST] for column in columns), 2)
        epsilon = gamma ^ ((1 << len(columns)) - 1)
        return gamma * epsilon

    def part_2(self) -> int:
        return rating(self.input, MOST) * rating(self.input, LEAST)


def ranked_bits(numbers: list[str], column: int) -> list[str]:
    """The bits that occur in a column, the least common first."""
    bits = [number[column] for number in numbers]
    return sorted(set(bits), key=lambda bit: (bits.count(bit), bit))


def rating(numbers: list[str], rank: int) -> int:
    for column in range(len(numbers[0])):
        wanted = ranked_bits(numbers, column)[rank]
        numbers = [number for number in numbers if number[column] == wanted]
    return int(numbers[0], 2)
