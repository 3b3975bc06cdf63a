"""Slow parts, as people write them, for `forecast.py`. Each that ends takes several seconds."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from random import Random

Part = Callable[[], object]
PARTS: dict[str, tuple[str, Part]] = {}


def kind(name: str) -> Callable[[Part], Part]:
    def register(part: Part) -> Part:
        PARTS[part.__name__] = name, part
        return part

    return register


def numbers(size: int, below: int = 10**6) -> list[int]:
    random = Random(size)
    return [random.randrange(below) for _ in range(size)]


@kind("steady")
def duelling_generators() -> int:
    a, b, matches = 65, 8921, 0
    for _ in range(12_000_000):
        a, b = a * 16807 % 2147483647, b * 48271 % 2147483647
        matches += a & 0xFFFF == b & 0xFFFF
    return matches


@kind("steady")
def crab_fuel() -> int:
    crabs = numbers(5000, 6000)
    return min(
        sum(abs(crab - to) * (abs(crab - to) + 1) // 2 for crab in crabs) for to in range(min(crabs), max(crabs) + 1)
    )


def stretch(text: str) -> str:
    for _ in range(2017):
        text = hashlib.md5(text.encode()).hexdigest()
    return text


@kind("steady")
def stretched_hashes() -> int:
    lines = [f"abc{number}" for number in range(2500)]
    total = 0
    for line in lines:
        total += "777" in stretch(line)
    return total


@kind("polynomial")
def pairs() -> int:
    entries, found = numbers(10_000), 0
    for i in range(len(entries)):
        for j in range(i + 1, len(entries)):
            found += entries[i] + entries[j] == 2020
    return found


@kind("polynomial")
def frequencies_in_a_list() -> int:
    seen: list[int] = []
    changes = numbers(28_000)
    for change in changes:
        if change not in seen:
            seen.append(change)
    return len(changes) - len(seen)


@kind("polynomial")
def spinlock() -> int:
    ring, at = [0], 0
    for value in range(1, 220_001):
        at = (at + 377) % len(ring) + 1
        ring.insert(at, value)
    return ring[1]


@kind("quickening")
def sieve() -> int:
    houses = 3_000_000
    presents = [0] * houses
    for elf in range(1, houses):
        for house in range(elf, houses, elf):
            presents[house] += elf
    return max(presents)


@kind("quickening")
def sieve_with_while() -> int:
    houses = 2_000_000
    presents = [0] * houses
    for elf in range(1, houses):
        house = elf
        while house < houses:
            presents[house] += elf
            house += elf
    return max(presents)


def visit(points: Collection[tuple[int, int]]) -> int:
    total, turns = 0, 75_000_000 // len(points)
    for x, y in points:
        for turn in range(turns):
            total += x * turn + y
    return total


@kind("many items")
def list_of_50_000_points() -> int:
    return visit([divmod(cell, 1000) for cell in numbers(50_000)])


@kind("many items")
def list_of_150_000_points() -> int:
    return visit([divmod(cell, 1000) for cell in numbers(150_000)])


@kind("many items")
def set_of_150_000_points() -> int:
    return visit({divmod(cell, 400) for cell in range(150_000)})


@kind("hopeless")
def lanternfish() -> int:
    fish = [timer + 1 for timer in numbers(300, 5)]
    for _ in range(256):
        born = 0
        for i in range(len(fish)):
            if fish[i] == 0:
                fish[i] = 7
                born += 1
            fish[i] -= 1
        for _ in range(born):
            fish.append(8)
    return len(fish)


@kind("hopeless")
def polymer() -> int:
    rules = {a + b: "BCHN"[(ord(a) + 3 * ord(b)) % 4] for a in "BCHN" for b in "BCHN"}
    template = "NNCBHCCBNHBBCHNCBNHC"
    for _ in range(40):
        grown = [template[0]]
        for i in range(len(template) - 1):
            grown += rules[template[i : i + 2]], template[i + 1]
        template = "".join(grown)
    return max(Counter(template).values())


@kind("unknowable")
def mining() -> int:
    return next(n for n in count() if hashlib.md5(b"abc%d" % n).hexdigest().startswith("0" * 9))


@kind("unknowable")
def until_settled() -> int:
    total = 1
    while total:
        for step in range(30_000_000):
            total += step
    return total


@kind("unknowable")
def growing_queue() -> int:
    queue = [1000]
    for state in queue:
        queue += [state + sum(range(3000)), state + 1]
    return len(queue)


def arrangements(left: int) -> int:
    ways = int(left == 0)
    for jump in range(1, min(left, 3) + 1):
        ways += arrangements(left - jump)
    return ways


@kind("unknowable")
def recursion() -> int:
    return arrangements(100)
