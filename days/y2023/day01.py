"""Trebuchet?!: join each line's first and last digit.

Spelled digits may overlap (`oneight`), so the search looks ahead and consumes nothing.
Part 2's example has a line with no numeral, on which part 1 would fail: each example names its own part.
"""

import re

from aoc import Solution

WORDS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
NUMERALS = {str(value): value for value in range(10)}
SPELLED = {word: value for value, word in enumerate(WORDS, start=1)}


class Trebuchet(Solution):
    def part_1(self) -> int:
        return sum(calibration(line, NUMERALS) for line in self.input)

    def part_2(self) -> int:
        return sum(calibration(line, NUMERALS | SPELLED) for line in self.input)


def calibration(line: str, digits: dict[str, int]) -> int:
    found = re.findall(f"(?=({'|'.join(digits)}))", line)
    return 10 * digits[found[0]] + digits[found[-1]]
