"""format_1.json is a workspace and an account's folder as commit a0ac064 wrote them, against the stand-in.

Day 2 is solved and has a baseline. On day 1, 100 was too high and 10 too low, and 50 is held by the cooldown.
"""

import json
import os
from datetime import datetime
from pathlib import Path

import pytest

FILES = json.loads(Path(__file__).with_name("format_1.json").read_bytes())
LAST_GUESS = datetime.fromisoformat(
    next(json.loads(text)[-1]["when"] for name, text in FILES["aocd"].items() if name.endswith("01_post.json"))
).timestamp()


@pytest.fixture(autouse=True)
def restored(user, site):
    site.add(2021, 1, "mine", 50, 70)
    site.add(2021, 2, "next", 8, 9, stars=2)
    for folder, files in (user.root, FILES["workspace"]), (user.aocd, FILES["aocd"]):
        for name, text in files.items():
            os.utime(user.write(folder / name, text), (LAST_GUESS, LAST_GUESS))
    user.set_clock(LAST_GUESS + 61)


def test_the_held_answer_is_sent_once_the_cooldown_is_over(user, site):
    user.set_clock(LAST_GUESS)
    done = user("submit 1 --part 1")
    assert ("cooldown" in done.out, site.requests) == (True, [])
    user.wait(61)
    assert (user("submit 1 --json").verdicts, site.posts) == (["correct"], [(1, "50")])
    assert site.kinds == {"page": 1, "answer": 1}


@pytest.mark.parametrize("name", ["days/y2021/day01.py", "days/y2021/day01.yaml", "days/util.py"])
def test_the_held_answer_is_withheld_if_the_days_files_are_newer(user, site, name):
    os.utime(user.root / name, (LAST_GUESS + 10, LAST_GUESS + 10))
    done = user("submit 1")
    assert (done.code, "gave 50" in done.err, name in done.err, site.posts) == (2, True, True, [])


def test_another_days_files_may_be_newer(user, site):
    os.utime(user.root / "days/y2021/day02.py", (LAST_GUESS + 10, LAST_GUESS + 10))
    assert (user("submit 1").code, site.posts) == (0, [(1, "50")])


@pytest.mark.parametrize("answer", [5, 150])
def test_the_bounds_hold(user, site, answer):
    done = user("submit 1 --answer", answer)
    assert (done.code, "between 10 and 100" in done.out, site.requests) == (1, True, [])


def test_the_answers_and_pages_open_with_no_request(user, site):
    assert user("run 2 --json").rows("status", "expected", source="input") == [("correct", "8"), ("correct", "9")]
    assert "First half." in user("read 1 --offline").out
    assert site.requests == []


def test_the_baseline_is_compared_with(user):
    saved = json.loads(FILES["workspace"]["inputs/.aoc/baseline/2021-02.json"])
    done = user("bench 2 --compare --budget 0.01 --json")
    assert done.rows("baseline") == [entry["min"] for entry in saved.values()]
