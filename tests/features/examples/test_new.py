"""`new` and `init`."""

from datetime import datetime

import pytest

from tests.support.user import REPOSITORY

PROSE = (
    "<pre><code>  a\n#b\n</code></pre><p>It gives <code><em>2</em></code>.</p>",
    "<p>Now it gives <code><em>4</em></code>.</p>",
)


def test_new_adds_only_what_is_missing(user, site):
    puzzle = site.add(2021, 5, "mine", 50, 70, prose=PROSE)
    assert user("new 2021 5").code == 0
    done = user("run --json")
    assert (done.code, done.rows("status"), site.posts) == (0, ["unsolved"] * 3, [])

    user.day("def part_1(self): return repr(self.text)", day=5)
    assert user("run --examples --json").rows("answer", "expected") == [(repr("  a\n#b"), "2")]
    assert "unchecked: true" in user.read("days/y2021/day05.yaml")
    code, examples = user.read("days/y2021/day05.py"), "# corrected\n- input: c\n  part_1: 2\n"
    user.write("days/y2021/day05.yaml", examples)
    puzzle.stars = 1
    user("new 2021 5")
    assert user("run --examples --json").rows("part", "expected") == [(1, "2"), (2, "4")]
    after = user.read("days/y2021/day05.yaml")
    assert (after.startswith(examples), user.read("days/y2021/day05.py")) == (True, code)

    site.requests.clear()
    user("new 2021 5")
    assert (user.read("days/y2021/day05.yaml"), site.requests) == (after, [])


@pytest.mark.parametrize("logged_in", [True, False])
def test_new_scaffolds_with_no_network(user, logged_in):
    if logged_in:
        user.log_in()
    done = user("new 2022 25")
    assert (done.code, "Could not fetch the input" in done.out) == (0, True)
    assert user("run --input - --json", stdin=b"x").rows("status") == ["unsolved"]


def test_with_no_token_the_public_page_still_gives_examples(user, site):
    site.add(2021, 5, "mine", 50, 70, prose=PROSE)
    (user.aocd / "token").unlink()
    assert "aoc login" in user("new 2021 5").out
    assert user("run --json").rows("expected") == ["2"]


def test_a_rejected_answer_is_not_scraped_again(user, site):
    site.add(2021, 5, "mine", 50, 70, prose=PROSE)
    user("new 2021 5")
    drafted = user.write("days/y2021/day05.yaml", user.read("days/y2021/day05.yaml").replace("part_1: 2", ""))
    before = drafted.read_bytes()
    assert (user("new 2021 5").code, drafted.read_bytes()) == (0, before)


def test_the_users_template(user):
    user.write("days/template.py", "# $year/$dd, day $day: ${x} {y} $$")
    user("new 2021 5")
    assert user.read("days/y2021/day05.py") == "# 2021/05, day 5: ${x} {y} $$"


@pytest.mark.parametrize(
    ("moment", "zone", "made"),
    [
        ("2025-12-05T00:01+01:00", "Europe/Berlin", "y2025/day04.py"),
        ("2025-12-05T00:01+09:00", "Asia/Tokyo", "y2025/day04.py"),
        ("2025-12-05T05:00Z", "America/Los_Angeles", "y2025/day05.py"),
        ("2025-12-13T05:00Z", "UTC", "y2021/day02.py"),
    ],
)
def test_today_changes_at_five_utc(user, moment, zone, made):
    user.day("pass")
    user.set_clock(moment)
    user("new", TZ=zone)
    assert (user.root / "days" / made).exists()


@pytest.mark.parametrize("verb", ["new", "read", "submit"])
def test_a_locked_puzzle_is_refused_with_the_time_left(user, site, verb):
    user.set_clock("2025-12-05T03:29:30Z")
    done = user(verb, "2025", "5")
    assert (done.code, "1h 30m" in done.err, site.requests) == (3, True, [])


@pytest.mark.parametrize("fast_by", [0, 8])
def test_wait_makes_no_request_before_the_unlock(user, site, fast_by):
    unlock = datetime.fromisoformat("2025-12-05T05:00Z").timestamp()
    site.add(2025, 5, "mine", 1, 2, prose=PROSE, unlocks_at=unlock + fast_by)
    user.set_clock(unlock - 90)
    done = user("new --wait", TEST_CLOCK_SKIPS_SLEEP="1")
    assert done.out.index("day05.py") < done.out.index("unlocks in")
    assert min(request.at for request in site.requests) >= unlock
    assert (user.read("inputs/2025/05.txt"), site.kinds["input"] <= 4) == ("mine\n", True)


def test_init_overwrites_nothing(user):
    user.write("fresh/config.yaml", "submit: never")
    assert user("init fresh").code == 0
    assert user.read("fresh/config.yaml") == "submit: never"
    assert user.read("fresh/days/y2021/day04.py") == (REPOSITORY / "days/y2021/day04.py").read_text(encoding="utf-8")
    assert "4512" in user("run 2021 4", cwd=user.root / "fresh").out
    assert "wrote" not in user("init fresh").out
