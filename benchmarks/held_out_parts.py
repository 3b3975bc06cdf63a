"""More slow parts, written after the fitting was settled. Tune nothing to them."""

from collections import deque

from benchmarks.slow_parts import kind, numbers


@kind("steady")
def memory_game() -> int:
    spoken, last = {0: 1, 3: 2}, 6
    for turn in range(3, 10_000_000):
        spoken[last], last = turn, turn - spoken.get(last, turn)
    return last


def neighbours(lights: set[tuple[int, int]], x: int, y: int) -> int:
    return sum((x + dx, y + dy) in lights for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


@kind("steady")
def animated_lights() -> int:
    lights = {divmod(cell, 100) for cell in numbers(5000, 10_000)}
    for _ in range(200):
        lights = {
            (x, y)
            for x in range(100)
            for y in range(100)
            if (around := neighbours(lights, x, y)) == 3 or (around == 2 and (x, y) in lights)
        }
    return len(lights)


def secret(number: int) -> int:
    for _ in range(2000):
        number = (number ^ number * 64) % 16777216
        number = (number ^ number // 32) % 16777216
        number = (number ^ number * 2048) % 16777216
    return number


@kind("steady")
def monkey_market() -> int:
    buyers = numbers(5000)
    return sum(secret(buyer) for buyer in buyers)


@kind("steady")
def marbles() -> int:
    circle, scores = deque([0]), [0] * 400
    for marble in range(1, 25_000_001):
        if marble % 23:
            circle.rotate(-1)
            circle.append(marble % 256)
        else:
            circle.rotate(7)
            scores[marble % 400] += marble + circle.pop()
    return max(scores)


@kind("polynomial")
def galaxy_distances() -> int:
    galaxies, total = [divmod(cell, 1000) for cell in numbers(7500)], 0
    for i, (x, y) in enumerate(galaxies):
        for u, v in galaxies[:i]:
            total += abs(x - u) + abs(y - v)
    return total


@kind("polynomial")
def triples() -> int:
    entries, found = numbers(650), 0
    for i in range(len(entries)):
        for j in range(i + 1, len(entries)):
            for k in range(j + 1, len(entries)):
                found += entries[i] + entries[j] + entries[k] == 2020
    return found


@kind("polynomial")
def presents() -> int:
    most = 0
    for house in range(1, 13_000):
        most = max(most, sum(elf for elf in range(1, house + 1) if house % elf == 0))
    return most


@kind("polynomial")
def fuel_squares() -> int:
    side, best = 125, 0
    grid = [numbers(side + row, 10)[:side] for row in range(side)]
    for size in range(1, side + 1):
        for y in range(side - size + 1):
            for x in range(side - size + 1):
                best = max(best, sum(sum(row[x : x + size]) for row in grid[y : y + size]))
    return best


@kind("hopeless")
def blinking_stones() -> int:
    stones = [125, 17]
    for _ in range(75):
        after = []
        for stone in stones:
            half, is_odd = divmod(len(digits := str(stone)), 2)
            after += [stone * 2024 or 1] if is_odd else [int(digits[:half]), int(digits[half:])]
        stones = after
    return len(stones)
