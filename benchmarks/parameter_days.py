"""Solutions to ten puzzles whose example needs other parameters than the input does."""

import re
from collections import Counter
from itertools import combinations
from math import dist, prod

from aoc import Solution


class Reindeer(Solution):
    seconds = 2503

    def part_1(self) -> int:
        distances = []
        for line in self.input:
            speed, flight, rest = map(int, re.findall(r"\d+", line))
            rounds, left = divmod(self.seconds, flight + rest)
            distances.append(speed * (rounds * flight + min(left, flight)))
        return max(distances)


class Containers(Solution):
    litres = 150

    def part_1(self) -> int:
        ways = Counter([0])
        for size in map(int, self.input):
            ways += Counter({held + size: count for held, count in ways.items()})
        return ways[self.litres]


class Traps(Solution):
    rows = 40

    def part_1(self) -> int:
        row, safe = self.text, 0
        for _ in range(self.rows):
            safe += row.count(".")
            row = "".join(".^"[left != right] for left, right in zip(f".{row}", f"{row[1:]}.", strict=False))
        return safe


class Knots(Solution):
    size = 256

    def part_1(self) -> int:
        marks, turned = list(range(self.size)), 0
        for skip, length in enumerate(map(int, self.text.split(","))):
            marks[:length] = reversed(marks[:length])
            step = (length + skip) % self.size
            marks, turned = marks[step:] + marks[:step], turned + step
        return marks[-turned % self.size] * marks[(1 - turned) % self.size]


class Sleigh(Solution):
    workers = 5
    delay = 60

    def part_2(self) -> int:
        rules = [(line[5], line[36]) for line in self.input]
        waiting, now = {step for rule in rules for step in rule}, 0
        ends: dict[str, int] = {}
        while waiting or ends:
            blocked = {after for before, after in rules if before in waiting or before in ends}
            for step in sorted(waiting - blocked)[: self.workers - len(ends)]:
                waiting.remove(step)
                ends[step] = now + self.delay + ord(step) - 64
            now = min(ends.values())
            ends = {step: end for step, end in ends.items() if end > now}
        return now


class Moons(Solution):
    steps = 1000

    def part_1(self) -> int:
        places = [[int(number) for number in re.findall(r"-?\d+", line)] for line in self.input]
        moons = [(place, [0, 0, 0]) for place in places]
        for _ in range(self.steps):
            for axis in range(3):
                for place, speed in moons:
                    speed[axis] += sum((other[axis] > place[axis]) - (other[axis] < place[axis]) for other in places)
                for place, speed in moons:
                    place[axis] += speed[axis]
        return sum(sum(map(abs, place)) * sum(map(abs, speed)) for place, speed in moons)


class Galaxies(Solution):
    growth = 1_000_000

    def part_2(self) -> int:
        points = [(x, y) for y, row in enumerate(self.input) for x, cell in enumerate(row) if cell == "#"]
        total = 0
        for axis in zip(*points, strict=True):
            for low, high in combinations(sorted(axis), 2):
                total += sum(1 if at in axis else self.growth for at in range(low, high))
        return total


class Garden(Solution):
    steps = 64

    def part_1(self) -> int:
        cells = {complex(x, y): cell for y, row in enumerate(self.input) for x, cell in enumerate(row) if cell != "#"}
        reached = {at for at, cell in cells.items() if cell == "S"}
        for _ in range(self.steps):
            reached = {at + step for at in reached for step in (1, -1, 1j, -1j)} & cells.keys()
        return len(reached)


class Hail(Solution):
    low = 200_000_000_000_000
    high = 400_000_000_000_000

    def part_1(self) -> int:
        stones = [[int(number) for number in re.findall(r"-?\d+", line)] for line in self.input]
        crossings = 0
        for (x, y, _, dx, dy, _), (u, v, _, du, dv, _) in combinations(stones, 2):
            if slant := dx * dv - dy * du:
                first, second = ((u - x) * dv - (v - y) * du) / slant, ((u - x) * dy - (v - y) * dx) / slant
                is_inside = all(self.low <= at <= self.high for at in (x + first * dx, y + first * dy))
                crossings += first > 0 and second > 0 and is_inside
        return crossings


class Circuits(Solution):
    connections = 1000
    largest = 3

    def part_1(self) -> int:
        boxes = [tuple(map(int, line.split(","))) for line in self.input]
        circuit = {box: frozenset([box]) for box in boxes}
        for one, other in sorted(combinations(boxes, 2), key=lambda pair: dist(*pair))[: self.connections]:
            joined = circuit[one] | circuit[other]
            circuit.update(dict.fromkeys(joined, joined))
        return prod(sorted(map(len, set(circuit.values())))[-self.largest :])
