"""`read`, `status` and `leaderboard`."""

from itertools import pairwise

import pytest

from tests.support.user import posix

PROSE = (
    '<p>See <a href="/about">this</a>: <code><em>7</em></code></p><pre><code>  a *<em>b</em>\n&lt;c\n</code></pre>',
    "<p>Now twice.</p>",
)


def test_read_is_cached_and_refreshed_once_part_2_unlocks(user, site):
    site.add(2021, 1, "x", 5, 6, prose=PROSE)
    user.write("inputs/2021/01.txt", "x")
    markdown = "## Day 1: Stand-in\n\nSee [this](https://adventofcode.com/about): **`7`**\n\n```\n  a *b\n<c\n```\n"
    assert [user("read 2021 1").out for _ in range(2)] == [markdown] * 2
    assert site.kinds == {"page": 1}
    user("submit 2021 1 --answer 5")
    assert user("read 2021 1 --part 2").out == "## Part Two\n\nNow twice.\n"
    site.requests.clear()
    user.wait(9999)
    assert ("Now twice" in user("read 2021 1").out, site.requests) == (True, [])


def test_read_notices_a_star_won_in_the_browser_and_works_offline(user, site):
    puzzle = site.add(2021, 1, "x", 5, 6, prose=PROSE)
    assert user("read 2021 1 --offline").code == 3
    user("read 2021 1")
    puzzle.stars = 1
    user.wait(301)
    done = user("read 2021 1", https_proxy="http://127.0.0.1:9")
    assert (done.code, "Stand-in" in done.out, "cached" in done.err) == (0, True, True)
    assert "Now twice" in user("read 2021 1").out


@posix
def test_read_is_rendered_on_a_terminal(user, site):
    site.add(2021, 1, "x", 5, 6, prose=PROSE)
    with user.terminal("read 2021 1") as terminal:
        assert (terminal.exit_code(), "Stand-in" in terminal.text, "```" in terminal.text) == (0, True, False)


def test_a_faulty_input_does_not_stop_read(user, site):
    site.add(2021, 1, "x", 5, 6, stars=2)
    user.write("inputs/2021/01.txt", "")
    assert (user("read 2021 1").code, (user.root / "inputs/2021/01.yaml").exists()) == (0, False)


def test_status_is_local(user, site):
    user.day("def part_1(self): return 5", year=2025, day=2, input="x")
    user.write("inputs/2025/02.yaml", "part_1: 5")
    user("run --offline")
    user.set_clock("2025-12-03T06:00Z")
    status = user("status --json").json
    second = status["days"][1]
    assert (status["year"], status["stars"], len(status["days"]), site.requests) == (2025, 1, 12, [])
    assert (second["written"], second["stars"], second["seconds"][0] > 0, second["seconds"][1]) == (
        True,
        1,
        True,
        None,
    )
    assert [day["unlocked"] for day in status["days"]] == [True] * 3 + [False] * 9
    assert "2 ★·" in user("status").out


def test_sync_learns_stars_at_an_even_pace(user, site):
    for day in range(1, 13):
        site.add(2025, day, "x", *[day, -day][: 1 if day == 12 else 2], stars=2 if day != 3 else 1)
    assert user("status 2025 --sync --json", TEST_CLOCK_SKIPS_SLEEP="1").json["stars"] == 23
    assert user.read("inputs/2025/04.yaml") == "part_1: 4\npart_2: -4\n"
    assert min(later.at - earlier.at for earlier, later in pairwise(site.requests)) >= 0.99
    site.requests.clear()
    user.wait(310)
    user("status 2025 --sync")
    assert [request.path for request in site.requests] == ["/2025/day/3"]


def member(name, score, days):
    levels = {str(day): {str(part + 1): {"get_star_ts": 1} for part in range(stars)} for day, stars in days.items()}
    return {
        "name": name,
        "stars": sum(days.values()),
        "local_score": score,
        "last_star_ts": 1,
        "completion_day_level": levels,
    }


def test_leaderboard(user, site):
    site.boards["7"] = {"members": {"1": member(None, 3, {2: 1}), "2": member("\x1b[2J[bold]e\nve", 9, {1: 2, 3: 1})}}
    lines = user("leaderboard 7 --year 2025").out.splitlines()
    assert lines[2].split() == ["1", "9", "3", "★·+·········", "?[2J[bold]e", "ve"]
    assert "anonymous user #1" in lines[3]
    user.wait(880)
    last = user("leaderboard 7 --year 2025 --json").json["members"][-1]
    assert (last["rank"], last["name"], last["days"][:2], site.kinds["board"]) == (2, None, [0, 1], 1)
    user.wait(21)
    user("leaderboard 7 --year 2025")
    assert site.kinds["board"] == 2


@pytest.mark.parametrize("fault", [(302, ""), (200, "<html>"), (200, '{"members": 1}')])
def test_a_refused_leaderboard(user, site, fault):
    site.faults["board"].append(fault)
    done = user("leaderboard 7 --json")
    assert (done.code, done.json["members"], "leaderboard" in done.json["error"]) == (3, [], True)
