"""Chiton: cross a cave by the path of least risk.

A move costs the risk of the place that it enters, so this is a weighted `search`, and part 2 only has a larger cave.
Watch it with `run 2021 15 --show`: the path that the search found is marked, a step to a frame.
"""

from collections.abc import Iterator

from aoc import Grid, Point, Solution, search


class Chiton(Solution):
    def least_risk(self, cave: Grid[int]) -> int:
        def moves(point: Point) -> Iterator[tuple[Point, int]]:
            for neighbour in cave.neighbours(point):
                yield neighbour, cave[neighbour]

        routes = search(moves, (0, 0), weighted=True)
        goal = cave.width - 1, cave.height - 1
        walked = []
        for point in routes.path_to(goal):
            walked.append(point)
            self.show(cave, mark=walked, label=f"risk {routes.cost_to(point)}")
        return routes.cost_to(goal)

    def part_1(self) -> int:
        return self.least_risk(tiled(self.input, 1))

    def part_2(self) -> int:
        return self.least_risk(tiled(self.input, 5))


def tiled(rows: list[str], times: int) -> Grid[int]:
    """Each tile is one riskier than the tile above it or to its left, and 9 wraps round to 1."""
    return Grid(
        [(int(risk) + across + down - 1) % 9 + 1 for across in range(times) for risk in row]
        for down in range(times)
        for row in rows
    )
