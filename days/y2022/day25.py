"""Full of Hot Air: add numbers written in base five, with digits from -2 to 2.

An event's last day has one part.
"""

from aoc import Solution

DIGITS = "=-012"


class FullOfHotAir(Solution):
    def part_1(self) -> str:
        return to_snafu(sum(map(from_snafu, self.input)))


def from_snafu(snafu: str) -> int:
    number = 0
    for digit in snafu:
        number = 5 * number + DIGITS.index(digit) - 2
    return number


def to_snafu(number: int) -> str:
    rest, digit = divmod(number + 2, 5)
    return (to_snafu(rest) if rest else "") + DIGITS[digit]
