"""Dive!: steer the submarine.

Part 2's aim moves just as part 1's depth does, so one pass tracks both.
"""

from aoc import Solution


class Dive(Solution):
    def steer(self) -> tuple[int, int, int]:
        position = aim = depth = 0
        for line in self.input:
            match line.split():
                case "forward", units:
                    position += int(units)
                    depth += aim * int(units)
                case "down", units:
                    aim += int(units)
                case "up", units:
                    aim -= int(units)
                case _:
                    raise ValueError(f"unknown command {line!r}")
        return position, aim, depth

    def part_1(self) -> int:
        position, aim, _ = self.steer()
        return position * aim

    def part_2(self) -> int:
        position, _, depth = self.steer()
        return position * depth
