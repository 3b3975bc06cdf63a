"""Dumbo Octopus: count the flashes that spread through a grid, until all flash at once.

An octopus flashes at the moment that its energy reaches 10, which happens once a step at most. So a step
is one list of octopuses that are owed a unit, to which each flash adds its neighbours.
Watch it with `run 2021 11 --show`: each step is a frame, with its flashes marked.
"""

from collections.abc import Iterator
from itertools import count, islice

from aoc import Grid, Point, Solution

FLASH = 10


class DumboOctopus(Solution):
    def flashes(self) -> Iterator[int]:
        """How many flash in each step, for ever."""
        energy = Grid(map(int, row) for row in self.input)
        for number in count(1):
            flashed = step(energy)
            self.show(energy, mark=flashed, label=f"step {number}")
            yield len(flashed)

    def part_1(self) -> int:
        return sum(islice(self.flashes(), 100))

    def part_2(self) -> int:
        everyone = sum(map(len, self.input))
        return next(number for number, flashes in enumerate(self.flashes(), 1) if flashes == everyone)


def step(energy: Grid[int]) -> list[Point]:
    """Change the grid by one step, and give the octopuses that flashed."""
    owed, flashed = list(energy), []
    while owed:
        octopus = owed.pop()
        energy[octopus] += 1
        if energy[octopus] == FLASH:
            flashed.append(octopus)
            owed += energy.neighbours(octopus, diagonal=True)
    energy.update(dict.fromkeys(flashed, 0))
    return flashed
