"""Real inputs and pages, read in place from ../shared/real. They may not be published, so may be absent."""

import json

import pytest

from aoc.puzzle import Puzzle
from aoc.site.page import read_page, reply_message
from aoc.site.replies import read_reply
from tests.support.user import REAL, real_data

pytestmark = real_data
MANIFEST = json.loads((REAL / "manifest.json").read_bytes()) if REAL.is_dir() else {}


def each(entries):
    return pytest.mark.parametrize("entry", list(entries), ids=lambda entry: entry["file"])


@each(entry for entry in MANIFEST.get("inputs", ()) if (entry["year"], entry["day"]) == (2021, 4))
def test_day_4_passed_fetched_and_placed(user, site, entry):
    user.copy_days("y2021/day04.*")
    data = (REAL / entry["file"]).read_bytes()
    site.add(2021, 4, data.decode())

    def answers(*flags):
        return user("run --variant all --no-submit --json", *flags).rows("answer", source="input")

    passed, fetched = answers("--input", REAL / entry["file"]), answers()
    user.write("inputs/2021/04.txt", data)
    assert passed == fetched == answers() == [entry["part_1"]] * 3 + [entry["part_2"]] * 3


@pytest.mark.parametrize("variant", ["default", "turns"])
def test_the_900_board_game(user, variant):
    user.copy_days("y2021/day04.py")
    done = user(f"run --variant {variant} --json --input", REAL / "big/2021-04-900x15.txt")
    assert done.rows("answer") == ["22010880", "5371020"]


@pytest.mark.long
def test_check_gives_every_answer_in_the_manifest(user):
    user.copy_days()
    due = set()
    for index, entry in enumerate(MANIFEST["inputs"]):
        name = f"{entry['day']:02}-{index}"
        answers = {key: entry[key] for key in ("part_1", "part_2")}
        user.write(f"inputs/{entry['year']}/{name}.txt", (REAL / entry["file"]).read_bytes())
        user.write(f"inputs/{entry['year']}/{name}.yaml", json.dumps(answers))
        due |= {(f"{name}.txt", answer, "correct") for answer in answers.values() if answer}
    done = user(f"check --json --timeout {user.patience}")
    assert (done.code, set(done.rows("name", "answer", "status", source="input"))) == (0, due)


@each(entry for entry in MANIFEST.get("pages", ()) if "answers_shown" in entry)
def test_pages(user, site, entry):
    html = (REAL / entry["file"]).read_text(encoding="utf-8")
    puzzle = Puzzle(*map(int, entry["file"].removeprefix("pages/").removesuffix(".html").split("-")))
    page = read_page(html, puzzle)
    assert (list(page.answers.values()), page.logged_in) == (
        entry["answers_shown"],
        "logged out" not in entry["shows"],
    )

    if not page.logged_in:
        (user.aocd / "token").unlink()
    site.add(*puzzle, "mine")
    site.faults["page"] = [(200, html)] * 2
    markdown = user(f"read {puzzle.year} {puzzle.day}").out
    assert markdown.startswith(f"## Day {puzzle.day}: ")
    assert ("## Part Two" in markdown, "</" in markdown) == (entry["part_2_shown"], False)
    user(f"new {puzzle.year} {puzzle.day}")
    assert set(user("run --examples --json").rows("status")) == {"unsolved"}


@pytest.mark.parametrize(
    ("name", "kind", "cooldown"),
    [
        ("right-part1", "correct", 0),
        ("right-part2", "correct", 0),
        ("too-high", "too_high", 60),
        ("too-low", "too_low", 60),
        ("too-recent", "too_soon", 16),
        ("wrong", "wrong", 60),
        ("wrong-5-minutes", "wrong", 300),
        ("wrong-level", "wrong_level", 0),
    ],
)
def test_replies(name, kind, cooldown):
    html = (REAL / f"pages/reply-{name}.html").read_text(encoding="utf-8")
    assert read_reply(reply_message(html))[:2] == (kind, cooldown)
