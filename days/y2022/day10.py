"""Cathode-Ray Tube: follow a register through a program, and draw with it.

Each word of the program takes one cycle, and a number is added as its cycle ends.
Part 2 returns the picture as it is: the runner reads the letters.
"""

from itertools import accumulate

from aoc import Solution

WIDTH, HEIGHT = 40, 6


class CathodeRayTube(Solution):
    def register(self) -> list[int]:
        """Its value during each cycle, from the first."""
        return list(accumulate((0 if word.isalpha() else int(word) for word in self.text.split()), initial=1))

    def part_1(self) -> int:
        register = self.register()
        return sum(cycle * register[cycle - 1] for cycle in range(20, WIDTH * HEIGHT, WIDTH))

    def part_2(self) -> str:
        sprite = self.register()
        return "\n".join(
            "".join("#" if abs(sprite[y * WIDTH + x] - x) <= 1 else "." for x in range(WIDTH)) for y in range(HEIGHT)
        )
