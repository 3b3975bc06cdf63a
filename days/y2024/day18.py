"""RAM Run: cross a grid as bytes fall on it.

The example is smaller than the real puzzle, so its sizes are parameters that it overrides.
Once the way is cut it stays cut, so part 2 bisects.
"""

from bisect import bisect_left

from aoc import Grid, Solution, ints


class RamRun(Solution):
    width = 71
    n_bytes = 1024

    def steps_out(self, fallen: int) -> int | None:
        """The shortest way from corner to corner, if there is one."""
        unseen = Grid(["." * self.width] * self.width)
        for x, y in map(ints, self.input[:fallen]):
            unseen.pop((x, y), None)
        frontier, steps = {(0, 0)} & unseen.keys(), 0
        while frontier:
            if (self.width - 1, self.width - 1) in frontier:
                return steps
            for point in frontier:
                del unseen[point]
            frontier = {neighbour for point in frontier for neighbour in unseen.neighbours(point)}
            steps += 1
        return None

    def part_1(self) -> int:
        if (steps := self.steps_out(self.n_bytes)) is None:
            raise ValueError("there is no way out")
        return steps

    def part_2(self) -> str:
        first = bisect_left(range(len(self.input)), True, key=lambda last: self.steps_out(last + 1) is None)
        return self.input[first]
