"""Sonar Sweep: count how often the depth increases.

Two windows of three share their middle two depths, so only the depths three apart need comparing.
"""

from aoc import Solution, ints


class SonarSweep(Solution):
    def part_1(self) -> int:
        return increases(ints(self.text), apart=1)

    def part_2(self) -> int:
        return increases(ints(self.text), apart=3)


def increases(depths: list[int], apart: int) -> int:
    return sum(earlier < later for earlier, later in zip(depths, depths[apart:], strict=False))
