"""`status`: the year's times, its table, the README, and bringing a year in."""

import json
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from aoc.cli.tables import Link, markdown
from aoc.features.year.calendar import DayStatus, filled_from, slowest, total_seconds, year_table
from aoc.features.year.readme import with_table
from tests.support.stand_in import BOB

START, END = "<!-- aoc status 2021 -->", "<!-- /aoc status 2021 -->"
OTHER = "<!-- aoc status 2022 -->\nold\n<!-- /aoc status 2022 -->"


def test_the_total_and_the_slowest_days():
    times = [[1, None], [2, 3], [None, None], [4, 0], [0.5, 0]]
    days = [DayStatus(day, True, True, 0, seconds, "x.py") for day, seconds in enumerate(times, start=1)]
    assert (total_seconds(*days), [day.day for day in slowest(days)]) == (10.5, [2, 4, 1])


def test_text_stays_text_in_markdown():
    table = markdown(["a", "b"], [["__fast__ <v2> a\\|`b` &lt; [c](d) e_f", Link("*", "my (é)/#1.py")]], "<>")
    html = MarkdownIt("js-default", {"html": True}).render(table)
    assert "<td>__fast__ &lt;v2&gt; a\\|`b` &amp;lt; [c](d) e_f</td>" in html
    assert '<a href="my%20%28%C3%A9%29/%231.py">*</a>' in html


def test_the_table_has_links_and_no_answer_and_the_readme_keeps_it(user):
    user.day("def part_1(self): return 987654", input="x")
    user.write("inputs/2021/01.yaml", "part_1: 987654")
    user("run --offline")
    assert "Slowest: day 1" in user("status").out
    table = user("status --markdown").out
    assert all(line.startswith("|") for line in table.splitlines())
    assert ("| [Day 1](days/y2021/day01.py) | ★ " in table, "987654" in table) == (True, False)
    path = user.write("README.md", f"{OTHER}\n{START}\n{END}")
    assert user("status --readme --json", cwd=user.root / "days").json["readme_changed"] is True
    assert user.read("README.md") == (whole := f"{OTHER}\n{START}\n\n{table}\n{END}")
    before = path.stat()
    assert user("status --readme --json").json["readme_changed"] is False
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    user.write("inputs/2021/01.yaml", "part_1: [")
    assert (user("status --readme").code, user.read("README.md")) == (2, whole)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_a_readme_keeps_its_bytes(bom, encoding, newline):
    def saved(inside):
        return f"{bom}{START}{inside.replace(chr(10), newline)}{END} \r\ncafé\n€".encode(encoding, "xmlcharrefreplace")

    assert with_table(saved("\nold\n"), 2021, "★\nb") == saved("\n\n★\nb\n\n")


@pytest.mark.parametrize(
    "text", ["", START, f"{END}\n{START}", f"{START}\nmine\n{START}\n{END}", f"{START}\n{OTHER}\n{END}"]
)
def test_broken_markers_lose_nothing(user, text):
    user.write("README.md", text)
    done = user("status 2021 --readme")
    assert (done.code, f"{START}\n{END}" in done.err, user.read("README.md")) == (2, True, text)


def test_sync_brings_in_the_written_days_whatever_is_wrong_with_one(user, site):
    user.set_clock("2021-12-05T06:00Z")
    for day in range(1, 7):
        site.add(2021, day, f"in{day}", f"in{day}", 2, stars=2)
        if day != 3:
            user.day("def part_1(self): return self.text\ndef part_2(self): return 2", day=day)
    user.write("inputs/2021/01.yaml", "part_1: [")
    user.write("inputs/2021/04.yaml", "part_1: in4\npart_2: 2")
    user.write("inputs/2021/05.txt", "someone else's")
    done = user("status 2021 --sync", TEST_CLOCK_SKIPS_SLEEP="1")
    assert (done.code, "01.yaml" in done.err, "05.txt is not this account's" in done.text) == (2, True, True)
    assert done.out.endswith("`python -m aoc check 2021`\n")
    paths = [request.path.removeprefix("/2021/day/") for request in site.requests]
    assert paths == ["/settings", "1/input", "2/input", "2", "3", "4/input", "5", "5/input"]
    assert min(later.at - earlier.at for earlier, later in pairwise(site.requests)) >= 0.99
    assert user("check 2021 2 --json").rows("status") == ["correct", "correct"]
    table = user("status 2021 --sync --markdown", TEST_CLOCK_SKIPS_SLEEP="1").out
    assert {line[0] for line in table.splitlines()} == {"|"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_second_clone_removes_no_star_or_time(user, encoding):
    user.day("def part_1(self): return 1")
    user.day("def part_1(self): return 1", day=2, input="x")
    days = [
        DayStatus(1, True, True, 2, [1.004, 2.004], "days/y2021/day01.py"),
        DayStatus(2, True, True, 0, [None, None], "days/y2021/day02.py"),
        DayStatus(3, True, False, 1, [None, None], None),
    ]
    before = with_table(f"café\n{START}\n{END}".encode(encoding), 2021, year_table(2021, days))
    path = user.write("README.md", before)
    done = user("status --readme")
    assert (done.code, "status 2021 --sync" in done.out, path.read_bytes()) == (0, True, before)
    user.write("inputs/2021/02.yaml", "part_1: 1")
    user("status --readme")
    assert "| Total | 4 | | | 3.00 s |" in " ".join(path.read_text(encoding).split())


@pytest.mark.parametrize("command", ["check", "bench --budget 0.01"])
def test_the_time_is_that_of_todays_code_and_the_held_answer_stays(user, command):
    def held():
        return json.loads(next(user.root.rglob("2021-01-1.json")).read_bytes()) | {"seconds": None}

    user.day("def part_1(self): return 7", input="x")
    user.write("inputs/2021/01.yaml", "part_1: 7")
    user("run --offline")
    before = held()
    user.day("def part_1(self): return time.sleep(0.2) or 7", above="import time")
    assert user(command).code == 0
    assert user("status --json").json["days"][0]["seconds"][0] >= 0.2
    assert held() == before


@pytest.mark.parametrize(("marks", "stars"), [("★★", 2), ("**", 2), ("**★**", 1), ("**★★**", 2), ("", 0)])
def test_stars_are_read_back_from_a_table_that_was_touched_up(marks, stars):
    [day] = filled_from(f"| Day 1 | {marks} | | | |", [DayStatus(1, True, False, 0, [None, None], None)])
    assert day.stars == stars


def test_a_second_sync_asks_for_no_page_again(user, site):
    def sync():
        site.requests.clear()
        done = user("status 2021 --sync --json", TEST_CLOCK_SKIPS_SLEEP="1")
        return done.json["stars"], site.kinds["page"], done.text.count("not asked for again")

    user.set_clock("2021-12-02T06:00Z")
    for day in 1, 2:
        site.add(2021, day, "x", 1, 2, stars=day - 1)
        site.add(2021, day, "x", 1, 2, stars=day - 1, account="bob")
    assert [sync(), sync()] == [(1, 2, 0), (1, 0, 1)]
    (user.root / "inputs/2021/02.yaml").unlink()  # as in another workspace
    assert sync() == (1, 0, 1)
    user.wait(310)
    assert sync() == (1, 2, 0)
    user.log_in(BOB)
    assert sync() == (1, 2, 0)
