"""Script days, where a Pool's workers are spawned and an open file cannot be removed."""

import pytest

SCRIPTS = {
    "stdin": "import sys\nnumbers = list(map(int, sys.stdin))",
    "descriptor": "numbers = list(map(int, open(0)))",
    "file": "numbers = list(map(int, open('input.txt')))",
    "pathlib": "from pathlib import Path\nnumbers = list(map(int, Path('input.txt').read_text().split()))",
    "aocd": "from aocd import data\nnumbers = list(map(int, data.split()))",
}
POOL = """
from multiprocessing import Pool
from aocd import data, submit
numbers = list(map(int, data.split()))
def total(power):
    print("working →")
    return sum(number ** power for number in numbers)
if __name__ == "__main__":
    with Pool(2) as pool:
        for part, answer in zip("ab", pool.map(total, [1, 2])):
            submit(answer, part=part)
"""
ANSWERS = "\nprint('Part 1:', sum(numbers))\nprint('Part 2:', sum(n * n for n in numbers))"


@pytest.mark.parametrize("script", [*(text + ANSWERS for text in SCRIPTS.values()), POOL], ids=[*SCRIPTS, "pool"])
def test_a_script_gets_two_stars_and_is_checked(user, site, console, script):
    site.add(2021, 1, "3\n4", 7, 25)
    user.write("config.yaml", 'scripts: "{year}/day{day:02}.py"')
    user.write("2021/day01.py", script)
    user.write("days/y2021/day01.yaml", '- {input: "1\\n2", part_1: 3, part_2: 5}')
    done = console("run 2021 1")
    assert site.posts == [(1, "7"), (2, "25")], done
    done = console("check")
    assert (done.code, "✓" in done.out) == (0, True), done
