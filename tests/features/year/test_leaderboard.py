"""`leaderboard`: a day's times, and read-only links."""

import pytest

from aoc.errors import UserError
from aoc.features.year.board import Board, read_link
from aoc.puzzle import Puzzle
from tests.support.stand_in import BOB, DROP

KEY = "5ec2e7ab"
PATH = "/2025/leaderboard/private/view/7"
LINK = f"https://adventofcode.com{PATH}?view_key={KEY}"


def member(name, score, *seconds):
    stars = {str(part): {"get_star_ts": Puzzle(2025, 2).unlocks_at + at} for part, at in enumerate(seconds, start=1)}
    return {"name": name, "stars": len(stars), "local_score": score, "completion_day_level": {"2": stars}}


@pytest.fixture(autouse=True)
def board(site):
    members = [member("idle", 9), member("half", 8, 30), member("slow", 7, 60, 90000), member("fast", 6, 75, 200)]
    site.boards["7"] = {"members": dict(enumerate(members))}
    site.view_keys["7"] = KEY


def test_a_day_shows_the_time_to_each_star_and_between_them(user):
    done = user("leaderboard 7 --year 2025 --day 2 --all --json")
    assert [" ".join(line.split()) for line in done.err.splitlines()[2:6]] == [
        "1 1m 15s 3m 20s 2m 5s fast",
        "2 1m 0s 1d 1h 0m 0s 1d 0h 59m 0s slow",
        "3 30s - - half",
        "- - - - idle",
    ]
    assert done.json["members"][3]["times"][1] == {"part_1": 75, "part_2": 200, "between": 125}


def test_a_link_needs_no_workspace_sends_no_cookie_and_is_cached(user, site):
    done = user("leaderboard --json", LINK, cwd=user.home)
    assert (done.code, done.json["year"], done.json["id"], site.tokens) == (0, 2025, 7, [""])
    (user.aocd / "token").unlink()
    assert ("fast" in user("leaderboard", LINK).out, len(site.requests)) == (True, 1)
    user.wait(901)
    assert (user("leaderboard", LINK).code, len(site.requests)) == (0, 2)
    stored = [f"{path} {path.read_bytes()}" for path in user.aocd.rglob("*") if path.is_file()]
    assert KEY not in "".join([done.text, *stored])


@pytest.mark.parametrize("fault", [(302, ""), (500, ""), (200, "<html>"), DROP])
def test_a_failure_shows_no_key_and_blames_no_token(user, site, fault):
    site.faults["board"].append(fault)
    done = user("leaderboard --json", LINK)
    assert (done.code, KEY in done.text, "token" in done.text) == (3, False, False)


@pytest.mark.parametrize(
    "words",
    [f"7 {LINK}", f"7 --year {LINK}", f"{LINK} --year 2024", f"{LINK} --day 13", LINK.replace(".com", ".invalid")],
)
def test_a_mistake_shows_no_key_and_makes_no_request(user, site, words):
    done = user(f"leaderboard {words} --json")
    assert (done.code, KEY in done.text, site.requests) == (2, False, [])


def test_the_forms_of_a_link():
    forms = [LINK, LINK.replace("?", ".json?"), LINK.removeprefix("https://"), f" {LINK}&order=stars#top\n"]
    assert set(map(read_link, forms)) == {Board(2025, 7, KEY)}
    assert read_link(LINK.partition("?")[0]) == Board(2025, 7)
    for host in "adventofcode.com.invalid", "adventofcode.com@other.invalid", "adventofcode.com:8", "[":
        with pytest.raises(UserError, match="ID"):
            read_link(LINK.replace("adventofcode.com", host))


def test_stars_of_one_second_are_in_the_order_that_the_site_gave_them(user, site):
    members = [member("later", 9, 10, 60), member("sooner", 8, 20, 60)]
    for each, index in zip(members, (501, 500), strict=True):
        each["completion_day_level"]["2"]["2"]["star_index"] = index
    site.boards["7"] = {"members": dict(enumerate(members))}
    lines = user("leaderboard 7 --year 2025 --day 2").out.splitlines()
    assert [line.split()[-1] for line in lines[2:4]] == ["sooner", "later"]


@pytest.mark.parametrize("day", ["", "--day 2"])
def test_members_with_no_star_are_counted(user, site, day):
    site.boards["7"] = {"members": dict(enumerate([member("busy", 1, 30)] * 50 + [member("idle", 0)] * 150))}
    done = user(f"leaderboard 7 --year 2025 {day} --json")
    assert (done.err.count("busy"), done.err.count("idle"), len(done.json["members"])) == (50, 0, 200)
    assert "150 members have no star" in done.err
    assert list(done.json["members"][0]) == ["rank", "id", "name", "score", "stars", "days", "times"]
    assert user(f"leaderboard 7 --year 2025 {day} --all").out.count("idle") == 150


def test_a_refusal_stands_until_the_token_changes_or_time_passes(user, site):
    def requests():
        done = user("leaderboard 8 --year 2025")
        assert (done.code, "refused leaderboard 8" in done.err) == (3, True)
        return sum("leaderboard" in request.path for request in site.requests)

    assert [requests(), requests(), requests()] == [1, 1, 1]
    user.wait(901)
    assert [requests(), requests()] == [2, 2]
    user.log_in(BOB)
    assert [requests(), requests()] == [3, 3]


def test_a_refused_link_does_not_hold_up_the_right_one(user, site):
    assert [user("leaderboard", link).code for link in (f"{LINK}0", f"{LINK}0", LINK)] == [3, 3, 0]
    assert len(site.requests) == 2
    assert not any(KEY.encode() in path.read_bytes() for path in user.aocd.rglob("*") if path.is_file())


@pytest.mark.parametrize("reply", [(429, ""), (500, ""), (200, "<html>")])
def test_any_reply_that_is_no_leaderboard_starts_the_pause(user, site, reply):
    site.faults["board"].append(reply)
    runs = [user("leaderboard 7 --year 2025") for _ in range(3)]
    assert ([done.code for done in runs], site.kinds["board"]) == ([3, 3, 3], 1)
    assert "not asked again for" in runs[-1].err
    user.wait(901)
    assert user("leaderboard 7 --year 2025").code == 0


def test_no_reply_starts_no_pause(user, site):
    site.faults["board"].append(DROP)
    assert [user("leaderboard 7 --year 2025").code for _ in range(2)] == [3, 0]
