"""The runner's own speed, each figure a ratio within one run. Needs Linux or macOS. See docs/performance.md."""

import gc
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tracemalloc
from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import Any

REPOSITORY = Path(__file__).parent.parent
sys.path.insert(0, str(REPOSITORY))

from aoc import Grid, Point, search  # noqa: E402
from benchmarks.loop import idle_percent, key_milliseconds, save_ratio  # noqa: E402
from days.y2021.day04 import GiantSquid  # noqa: E402

Work = Callable[[], object]
Clock = Callable[[], float]
Moves = Callable[[Any], Iterable[Any]]

TRIVIAL_DAY = """\
from aoc import Solution
class Day(Solution):
    def part_1(self): return len(self.input)
    def part_2(self): return len(self.text)
"""
# A child's peak starts from its parent's size, so it is measured from a parent smaller than any subject.
PEAK_MEMORY = """\
import os, sys
pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
print(os.wait4(pid, 0)[2].ru_maxrss)
"""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--bare", type=Path, default=Path(__file__).with_name("bare.py"), help="the yardstick")
    parser.add_argument("--input", type=Path, help="a real input of 2021 day 4 (default: a generated one)")
    parser.add_argument("--big", type=Path, help="a large game (default: 900 generated boards of 15 by 15)")
    parser.add_argument("--loop", action="store_true", help="measure only the loop")
    args = parser.parse_args()
    print(f"{'':56}{'ratio':>7}{'target':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        text = args.input.read_text(encoding="utf-8") if args.input else game(100, 5, 100)
        whole_process(Path(scratch), args.bare.resolve(), text, only_loop=args.loop)
    if args.loop:
        return
    large_games(args.big.read_text(encoding="utf-8") if args.big else game(900, 15, 900))
    searches()


def whole_process(scratch: Path, bare_script: Path, text: str, *, only_loop: bool) -> None:
    alone, crowded, trivial = scratch / "alone", scratch / "crowded", scratch / "trivial"
    answers = GiantSquid(text).part_1(), GiantSquid(text).part_2()
    for root in alone, crowded:
        write(root, {"config.yaml": "", "inputs/2021/04.txt": text})
        write(root, {"inputs/2021/04.yaml": "part_1: {}\npart_2: {}\n".format(*answers)})
        (root / "days/y2021").mkdir(parents=True, exist_ok=True)
        for source in REPOSITORY.glob("days/y2021/day04.*"):
            shutil.copy(source, root / "days/y2021")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.pop("AOC_WORKSPACE", None)
    prime_aocd(scratch / "aocd", text, answers)

    bare = [sys.executable, str(bare_script), "inputs/2021/04.txt"]
    if not only_loop:
        commands(alone, crowded, trivial, bare)
    loop(alone, bare)


def commands(alone: Path, crowded: Path, trivial: Path, bare: list[str]) -> None:
    add_trivial_days(trivial)
    add_trivial_days(crowded)
    run = [sys.executable, "-m", "aoc", "run", "2021", "4"]
    aocd = [str(Path(sysconfig.get_path("scripts"), "aoc")), "-y", "2021", "-d", "4", "--no-submit"]
    check = [sys.executable, "-m", "aoc", "check", "--jobs", "2"]
    yardstick, ours = partial(execute, bare, alone), partial(execute, run, alone)
    report("run 2021 4, against the bare script", time_ratio(ours, yardstick, 61), 4.2)
    for what, name in ("code", "day04.py"), ("examples", "day04.yaml"):
        edited = partial(after_edit, alone / "days/y2021" / name, ours)
        report(f"the same, just after an edit of the {what}", time_ratio(edited, yardstick, 31))
    report("aocd's runner, against the bare script", time_ratio(partial(execute, aocd, alone), yardstick, 11))
    peaks = [execute([sys.executable, "-S", "-c", PEAK_MEMORY, *words], alone).split()[-1] for words in (run, bare)]
    report("peak memory of the run, against the bare script", int(peaks[0]) / int(peaks[1]), 2)
    report("the run among 250 days, against the run alone", time_ratio(partial(execute, run, crowded), ours, 61), 1.1)
    # Against many runs of the script, so that both sides last long enough to meet the same noise.
    ratio = 20 * time_ratio(partial(execute, check, trivial), lambda: [yardstick() for _ in range(20)], 7)
    report("check of 250 days, against the bare script", ratio, 70)


def loop(alone: Path, bare: list[str]) -> None:
    report("from a save to the second answer, against the script", save_ratio(alone, bare), 1.5)
    day, heavy = alone / "days/y2021/day04.py", alone.parent / "heavy.py"
    for source, target in (day, day), (Path(bare[1]), heavy):
        target.write_bytes(source.read_bytes() + b"import numpy\n")
    report("the same, with NumPy in both", save_ratio(alone, [sys.executable, str(heavy), *bare[2:]]), 0.3)
    report("watch at rest, in percent of a core", idle_percent(alone), 0.5)
    report("from a key to its effect while a part runs, in ms", key_milliseconds(alone), 100)


def large_games(text: str) -> None:
    def only_parse() -> object:
        return [int(word) for word in text.replace(",", " ").split()]

    for variant, target in ("turns", 3), ("default", 15):
        for part in 1, 2:
            ratio = time_ratio(solver(text, part, variant), only_parse, 11)
            report(f"large game, {variant}, part {part}, against parsing", ratio, target)
    growths = {
        "boards": (game(1000, 5, 100), game(10_000, 5, 100)),
        "draws": (game(100, 5, 10_000), game(100, 5, 100_000)),
    }
    for variant, target in ("turns", 14), ("default", 25):
        for what, texts in growths.items():
            small, large = (solver(text, 2, variant) for text in texts)
            report(f"ten times the {what}, {variant}: time", time_ratio(large, small, 11), target)
            report(f"ten times the {what}, {variant}: memory", allocated(large) / allocated(small), target)


def searches(side: int = 200) -> None:
    """Corner to corner. Both sides call the same `moves`, and the loops written by hand keep no path."""
    rng = Random(0)
    risks = Grid([rng.randint(1, 9) for _ in range(side)] for _ in range(side))
    plane = {complex(*point): risk for point, risk in risks.items()}

    def priced(point: Point) -> list[tuple[Point, int]]:
        return [(to, risks[to]) for to in risks.neighbours(point)]

    def complex_moves(point: complex) -> list[complex]:
        return [to for to in (point + 1, point + 1j, point - 1, point - 1j) if to in plane]

    def complex_priced(point: complex) -> list[tuple[complex, int]]:
        return [(to, plane[to]) for to in (point + 1, point + 1j, point - 1, point - 1j) if to in plane]

    corners, complex_corners = ((0, 0), (side - 1, side - 1)), (0j, complex(side - 1, side - 1))
    compare_search("points, against deque", by_deque, risks.neighbours, *corners)
    compare_search("unordered states, against deque", by_deque, complex_moves, *complex_corners)
    compare_search("points, against heapq", by_heapq, priced, *corners)
    compare_search("unordered states, against heapq", by_heapq_with_ties, complex_priced, *complex_corners)


def compare_search(name: str, by_hand: Callable[[Moves, Any, Any], int], moves: Moves, start: Any, goal: Any) -> None:
    begin = partial(search, moves, start) if by_hand is by_deque else partial(search, moves, start, weighted=True)
    yardstick = partial(by_hand, moves, start, goal)
    ways: dict[str, Work] = {
        "cost_to": lambda: begin().cost_to(goal),
        "a loop": lambda: next(cost for state, cost in begin() if state == goal),
    }
    for way, work in ways.items():
        assert work() == yardstick()
        report(f"search by {way}, {name}", time_ratio(work, yardstick, 11, process_time), 1.5)


def by_deque(moves: Moves, start: Any, goal: Any) -> int:
    queue, seen = deque([(start, 0)]), {start}
    while True:
        state, steps = queue.popleft()
        if state == goal:
            return steps
        for to in moves(state):
            if to not in seen:
                seen.add(to)
                queue.append((to, steps + 1))


def by_heapq(moves: Moves, start: Any, goal: Any) -> int:
    heap, best = [(0, start)], {start: 0}
    while True:
        cost, state = heappop(heap)
        if state == goal:
            return cost
        if cost > best[state]:
            continue
        for to, price in moves(state):
            if cost + price < best.get(to, 10**9):
                best[to] = cost + price
                heappush(heap, (cost + price, to))


def by_heapq_with_ties(moves: Moves, start: Any, goal: Any) -> int:
    heap, best, serial = [(0, 0, start)], {start: 0}, count(1)
    while True:
        cost, _, state = heappop(heap)
        if state == goal:
            return cost
        if cost > best[state]:
            continue
        for to, price in moves(state):
            if cost + price < best.get(to, 10**9):
                best[to] = cost + price
                heappush(heap, (cost + price, next(serial), to))


def game(boards: int, side: int, draws: int) -> str:
    rng = Random(0)
    blocks = [",".join(map(str, rng.sample(range(draws), draws)))]
    for _ in range(boards):
        cells = list(map(str, rng.sample(range(draws), side * side)))
        blocks.append("\n".join(" ".join(cells[row::side]) for row in range(side)))
    return "\n\n".join(blocks)


def solver(text: str, part: int, variant: str) -> Work:
    return lambda: getattr(GiantSquid(text), GiantSquid.parts[part][variant].method)()


def add_trivial_days(root: Path) -> None:
    answers = "part_1: 1\npart_2: 3\n"
    days = [(year, day) for year in range(2015, 2026) for day in range(1, 26) if (year, day) != (2021, 4)]
    write(root, {"config.yaml": ""})
    for year, day in days[:250]:
        code, input = f"days/y{year}/day{day:02}", f"inputs/{year}/{day:02}"
        write(root, {f"{code}.py": TRIVIAL_DAY, f"{code}.yaml": f"input: abc\n{answers}"})
        write(root, {f"{input}.txt": "xyz\n", f"{input}.yaml": answers})


def prime_aocd(folder: Path, text: str, answers: tuple[int, int]) -> None:
    """Give aocd's runner all that it would ask the site for, and no way to reach it."""
    stem = "github.nobody.1/2021_04"
    write(folder, {"token2id.json": json.dumps({"00": "github.nobody.1"}), f"{stem}_input.txt": text})
    write(folder, {f"{stem}a_answer.txt": str(answers[0]), f"{stem}b_answer.txt": str(answers[1])})
    write(folder, {f"{stem}_prose.2.html": "<h2>--- Day 4: Bingo ---</h2>"})
    os.environ.update(AOCD_DIR=str(folder), AOCD_CONFIG_DIR=str(folder), AOC_SESSION="00")
    os.environ.update(http_proxy="http://127.0.0.1:9", https_proxy="http://127.0.0.1:9")


def write(root: Path, contents: dict[str, str]) -> None:
    for name, text in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def execute(command: Sequence[str], folder: Path) -> bytes:
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def after_edit(path: Path, work: Work) -> object:
    with path.open("a", encoding="utf-8") as file:
        file.write("# edited\n")
    return work()


def time_ratio(work: Work, yardstick: Work, pairs: int, clock: Clock = perf_counter) -> float:
    """The median over pairs of runs, back to back, after one pair that warms the caches."""
    return median([seconds(work, clock) / seconds(yardstick, clock) for _ in range(pairs + 1)][1:])


def seconds(work: Work, clock: Clock) -> float:
    gc.collect()
    started = clock()
    work()
    return clock() - started


def allocated(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(name: str, ratio: float, target: float | None = None) -> None:
    verdict = "" if target is None else f"{target:8}  {'holds' if ratio <= target else 'MISSED'}"
    print(f"{name:56}{ratio:7.2f}{verdict}", flush=True)


if __name__ == "__main__":
    main()
