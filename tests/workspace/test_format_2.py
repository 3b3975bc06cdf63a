"""format_2.json is a workspace and an account's folder as commit 3d45928 wrote them, against the stand-in.

Every day's answers are 50 and 70.

1. 100 was too high and 10 too low, and 50 is held by the cooldown.
2. It is solved, and has a baseline.
3. 40 is held, and another variant gave 50.
4. 40 is held, and its code has since failed the example.
5. 40 was sent, and the run was killed before the verdict came.
6. 50 is held, from an input that is not the account's.
7. 50 is held, as the scraped example failed.
"""

import json
from datetime import datetime
from pathlib import Path

import pytest

FILES = json.loads(Path(__file__).with_name("format_2.json").read_bytes())
LAST_GUESS = datetime.fromisoformat(
    json.loads(FILES["aocd"]["github.alice.5/2021_01_post.json"])[-1]["when"]
).timestamp()


@pytest.fixture(autouse=True)
def restored(user, site):
    for day in range(1, 8):
        site.add(2021, day, f"input {day}", 50, 70, stars=2 if day == 2 else 0, prose=("<pre>example</pre>",) * 2)
    for folder, files in (user.root, FILES["workspace"]), (user.aocd, FILES["aocd"]):
        for name, text in files.items():
            user.write(folder / name, text)
    user.set_clock(LAST_GUESS + 61)


def test_the_held_answer_is_sent_once_the_cooldown_is_over(user, site):
    user.set_clock(LAST_GUESS)
    assert (user("submit 1 --part 1 --json").verdicts, site.requests) == (["held"], [])
    user.wait(61)
    assert (user("submit 1 --json").verdicts, site.posts) == (["correct"], [(1, "50")])
    assert site.kinds == {"page": 1, "answer": 1}


@pytest.mark.parametrize("name", ["days/y2021/day01.py", "days/y2021/day01.yaml", "days/util.py", "inputs/2021/01.txt"])
def test_an_edit_makes_the_held_answer_stale(user, site, name):
    user.write(name, user.read(name) + "\n# edited\n")
    assert (user("submit 1").code, site.posts) == (2, [])


@pytest.mark.parametrize("answer", [5, 150])
def test_the_bounds_hold(user, site, answer):
    done = user("submit 1 --answer", answer)
    assert (done.code, "between 10 and 100" in done.out, site.requests) == (1, True, [])


def test_the_answers_and_pages_open_with_no_request(user, site):
    assert user("run 2 --json").rows("status", "expected", source="input") == [("correct", "50"), ("correct", "70")]
    assert "What is the total?" in user("read 7 --offline").out
    assert site.requests == []


def test_the_baseline_is_compared_with(user):
    saved = json.loads(FILES["workspace"]["inputs/.aoc/baseline/2021-02.json"])
    done = user("bench 2 --compare --budget 0.01 --json")
    assert done.rows("baseline") == [entry["min"] for entry in saved.values()]


def test_status_shows_the_times_that_were_kept(user):
    kept = [json.loads(FILES["workspace"][f"inputs/.aoc/runs/2021-02-{part}.json"])["seconds"] for part in (1, 2)]
    shown = user("status 2021 --json").out
    assert [repr(seconds) in shown for seconds in kept] == [True, True]


@pytest.mark.parametrize(("day", "code", "words"), [(3, 1, "rival gives 50"), (4, 2, "example 1")])
def test_what_stood_against_a_held_answer_still_does_until_the_code_is_mended(user, site, day, code, words):
    done = user("submit", day)
    assert (done.code, words in done.text, site.posts) == (code, True, []), done
    name = f"days/y2021/day{day:02}.py"
    user.write(name, user.read(name).replace("40", "50"))
    assert (user("run", day).code, site.posts) == (0, [(1, "50")])


def test_an_answer_whose_verdict_was_lost_is_in_doubt(user, site):
    assert (user("run 5 --json").verdicts[0], site.posts) == ("held", [])
    assert (user("submit 5 --json").verdicts, site.posts) == (["too_low"], [(1, "40")])


def test_a_foreign_input_is_known_with_no_new_fetch(user, site):
    for verb in "submit", "run":
        assert user(verb, 6, "--json").verdicts[0] == "held"
    assert (site.kinds["input"], site.posts) == (0, [])


def test_a_failed_unchecked_example_is_only_doubt(user, site):
    assert user("submit 7").code == 0
    assert site.posts == [(1, "50")]
    assert user("run 7 --json").rows("status", source="example") == ["unverified"]
