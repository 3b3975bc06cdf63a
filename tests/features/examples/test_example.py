"""Examples from the page: what `new` drafts, and how `example` mends it."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.support.user import NAP, posix

DIAGRAM, NUMBERS, LARGER = "+--+\n|  |\n+--+", "1\n2\n3", "4\n4\n5"
PROSE = (
    f"<pre><code>{DIAGRAM}\n</code></pre><pre><code>{NUMBERS}\n</code></pre><pre><code>{LARGER}\n</code></pre>"
    "<p>That comes to <code><em>13</em></code>.</p>",
    "<p>The product is <code><em>80</em></code>.</p>",
)
DAY = "size = 1\ndef part_1(self): return sum(map(int, self.input)) * self.size\ndef part_2(self): return 80"
YAML = "days/y2021/day05.yaml"
SCRAPED = "- name: page\n  input: |\n    a\n    b\n  part_1: 13\n  unchecked: true\n"


@pytest.fixture
def puzzle(user, site):
    """The table of past puzzles takes this day's first block, which here is a diagram."""
    day = site.add(2021, 5, "20\n30", 50, 70, prose=PROSE)
    user("new 2021 5")
    user.day(DAY, day=5)
    return day


def examples(user):
    return user("run --examples --json").rows("name", "part", "answer", "expected")


def test_alone_it_lists_the_blocks_and_only_proposes(user, site, puzzle):
    before = user.read(YAML)
    user.day(DAY.replace("return sum", f"\n  print('noise')\n  while self.text[0] == '1': {NAP}\n  return sum"), day=5)
    done = user("example")
    for words in "block 1 fails, with an error", "3 lines: +--+ / |  |", "block 3 gives 13, as on the page":
        assert words in done.out
    assert ("--block 3" in done.out, "noise" in done.text, user.read(YAML), site.posts) == (True, False, before, [])


def test_a_block_is_the_one_line_fix(user, site, puzzle):
    assert "python -m aoc example 2021 5" in user("run").out
    assert user("example --block 3").code == 0
    assert "|  |" not in user.read(YAML)  # it is on the page
    assert (examples(user), user("run --part 1").code, site.posts) == ([("1", 1, "13", "13")], 0, [(1, "50")])
    after = user.read(YAML)
    assert (user("example --part 1 --block 3").code, user.read(YAML)) == (0, after)


def test_part_2_takes_the_corrected_input(user, puzzle):
    user.write(YAML, user.read(YAML).replace("|  |", "6").replace("+--+", "7").replace("unchecked: true", ""))
    puzzle.stars = 1
    user.day("def part_1(self): return sum(map(int, self.input))\npart_2 = part_1", day=5)
    user("new 2021 5")
    assert examples(user) == [("1", 1, "20", "13"), ("1", 2, "20", "80")]
    assert re.findall(r"unchecked: (\w+)", user.read(YAML)) == ["part_2"]


def test_given_everything_it_makes_no_request_and_keeps_every_character(user, site):
    text = '"a\\x27"  \n\t#b\n  é'
    user.day("size = 1\ndef part_1(self): return f'{self.text!r} {self.size!r}'", day=5)
    done = user("example --input - --part 1 --answer -3 --param size=[6]", stdin=text.encode())
    assert (done.code, site.requests, examples(user)) == (0, [], [("1", 1, f"{text!r} [6]", "-3")])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (SCRAPED, [("page", 1, "x", "13")]),
        (SCRAPED.replace("- name", "  name"), [("page", 1, "x", "13")]),
        (SCRAPED + "  part_2: 9\n", [("page", 2, "a b", "9"), ("2", 1, "x", "13")]),
        (
            f"- input: mine\n  part_1: 1\n\n# why\n{SCRAPED}\n# last\n- {{input: z, part_2: 2, unchecked: true}}",
            [("1", 1, "mine", "1"), ("page", 1, "x", "13"), ("3", 2, "z", "2")],
        ),
        ("  -\n    part_1: 13\n    unchecked: true\n    input: |\n      #.\n      #.\n", [("1", 1, "x", "13")]),
        (SCRAPED + "- {input: z, part_1: 14}", [("page", 1, "x", "13"), ("2", 1, "z", "14")]),
    ],
    ids=["alone", "no dash", "both parts", "among others", "indented", "two"],
)
def test_a_correction_replaces_that_part_and_no_other(user, before, after):
    user.day("def part_1(self): return ' '.join(self.input)\npart_2 = part_1", day=5)
    user.write(YAML, before.replace("\n", "\r\n"))
    name = "page" if "page" in before else "1"
    assert user(f"example --part 1 --name {name} --input -", stdin=b"x").code == 0
    assert examples(user) == after
    kept = {line.strip().removeprefix("# ").strip() for line in user.read(YAML).split("\r\n")}
    assert {line.strip().removeprefix("# ") for line in before.splitlines()} - {"unchecked: true"} <= kept


def test_what_is_left_out_is_kept(user):
    user.day(DAY, day=5, examples="{input: 4, part_1: 1, params: {size: 3}, unchecked: true}")
    assert user("example --answer 12").code == 0
    assert (examples(user), user("run").code) == ([("1", 1, "12", "12")], 0)


@pytest.mark.parametrize(
    ("flags", "words"), [("--block 9", "no block 9"), ("--part 2", "Solve part 1"), ("--param size", "NAME=VALUE")]
)
def test_a_bad_choice_changes_nothing(user, puzzle, flags, words):
    before = user.read(YAML)
    done = user(f"example {flags}")
    assert (done.code, words in done.err, user.read(YAML)) == (2, True, before)


def test_an_example_in_a_file(user, site):
    site.add(2021, 5, "20\n30", 50, 70)
    user.day(DAY, day=5, examples="file: small.txt\npart_1: 3")
    assert "there is no `small.txt`" in user("run").err
    user.write("days/y2021/small.txt", "1\r\n2\r\n".encode("utf-16"))
    assert user("run --no-submit --part 1 --json").rows("status") == ["correct", "unverified"]
    user.write("days/y2021/small.txt", "1\n1")
    assert ("small.txt has changed" in user("submit").err, site.posts) == (True, [])


def test_a_new_puzzle_gets_our_scraper_and_nothing_where_it_is_unsure(user, site):
    user.set_clock("2031-12-06T06:00Z")
    sure = f"<pre><code>{DIAGRAM}</code></pre><p>For example:</p><pre><code>14\n40\n15</code></pre>"
    site.add(2031, 5, "20\n30\n11", 1, 2, prose=(f"{sure}<p>That is <code><em>69</em></code>.</p>",))
    site.add(2031, 6, "20\n30\n11", 1, 2, prose=("<p>For example:</p><pre><code>14\n40\n15</code></pre>",))
    assert "part 1: 69" in user("new 2031 5").out
    assert "14\n    40" in user.read("days/y2031/day05.yaml")
    assert "Found no example" in user("new 2031 6").out
    assert "15" not in user.read("days/y2031/day06.yaml")


def test_once_the_answer_is_accepted_a_failing_scraped_example_is_only_doubtful(user):
    user.day(DAY, day=5, examples=SCRAPED, input="50")
    assert user("run").code == 1
    user.write("inputs/2021/05.yaml", "part_1: 50")
    for done in user("run"), user("check"), user.execute(user.python, "-m", "pytest", "-rs"):
        assert (done.code, "doubtful" in done.out, "aoc example 2021 5 --part 1" in done.out) == (0, True, True)


@pytest.mark.parametrize("text", ["1 2\n3 4", "a: b\nc: d", "#.#\n.#.", "- 1\n- 2"])
@pytest.mark.parametrize("head", ["- input: |\n", "input: |\n"])
def test_text_pasted_with_no_indentation_names_the_command(user, head, text):
    user.day(DAY, day=5, examples=f"{head}{text}\n")
    done = user("run")
    assert (done.code, "day05.yaml:2" in done.err, "example --input" in done.err) == (2, True, True)


ODD_PROSE = (
    "<p>Call &lt;name&gt; a_b_c</p><p>- 3 apples\n1. Not a list</p><pre><code>a\n```\nb\n</code></pre><p>End.</p>"
)


def test_read_keeps_the_text_as_the_site_shows_it(user, site):
    site.add(2021, 5, "x", 1, 2, prose=(ODD_PROSE,))
    html = MarkdownIt().render(user("read 2021 5").out)
    assert html.partition("</h2>")[2].split() == ODD_PROSE.replace("><p", "> <p").split()


@posix
def test_on_a_terminal_read_numbers_the_blocks(user, site):
    site.add(2021, 5, "x", 1, 2, prose=(PROSE[0], ODD_PROSE), stars=1)
    with user.terminal("read 2021 5 --part 2") as terminal:
        terminal.expect("Call <name> a_b_c")
        terminal.expect("block 4")
        assert (terminal.exit_code(), "block 3" in terminal.text) == (0, False)
