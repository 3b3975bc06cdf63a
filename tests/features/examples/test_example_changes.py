"""Examples that are safe to edit: adding, correcting, removing and confirming them, and finding a parameter."""

from contextlib import closing

import pytest

from aoc.errors import UserError
from aoc.features.examples.changing import confirm_passed, tried
from aoc.features.examples.parameters import find_parameters, take_proposal
from aoc.features.examples.scraping import numbers_near
from aoc.puzzle import Puzzle
from aoc.run.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.submit.ledger import open_ledger
from aoc.workspace.documents import open_workspace
from tests.support.user import NAP, PATIENCE

YAML, ANSWERS = "days/y2031/day05.yaml", "inputs/2031/05.yaml"
SUM = "def part_1(self): return sum(map(int, self.input))\n"
MAX = "def part_2(self): return max(map(int, self.input))\n"
FIRST = "<p>For example:</p><pre><code>13\n18\n15\n</code></pre><p>These weigh <code><em>46</em></code>.</p>"
SECOND = "<p>In the same example, the heaviest is <code><em>18</em></code>.</p>"
STEPS = FIRST.replace("These weigh", "Take 3 sacks for six steps, not 64, and they weigh").replace("46", "276")
STEPPING = "steps = 64\nname = 'x'\ndef part_1(self): return sum(map(int, self.input)) * self.steps"


@pytest.fixture
def night(user, site):
    def start(body, *prose, stars=0):
        user.set_clock("2031-12-05T06:00Z")
        site.add(2031, 5, "10\n40\n20", 70, 40, prose=prose or (FIRST, SECOND), stars=stars)
        user("new 2031 5")
        save(user, body)

    return start


def save(user, body, **more):
    user.day(body, year=2031, day=5, **more)


def examples(user):
    return user("run --examples --json").rows("name", "part", "expected", "status")


def ledger_of(user):
    return open_ledger(open_workspace(user.root), Puzzle(2031, 5))


def run_all(user):
    day_files = ledger_of(user).files
    with closing(Worker(day_files.workspace, day_files.puzzle, Settings())) as worker:
        day = Day(worker, None)
        jobs = day.jobs([*day_files.examples(), day_files.input()], [1, 2], "all")
        return day_files, [day.result(job) for variants in jobs for job in variants]


def test_a_paste_stands_beside_the_others_and_the_next_correction_is_of_it(user, night):
    night(SUM)
    scraped = user.read(YAML)
    assert "added example 2" in user("example --input - --answer 30", stdin=b"9\n9").out
    assert "part 1 gives 18 (was 2 lines, part 1 gives 30)" in user("example --answer 18").out
    assert examples(user) == [("1", 1, "46", "correct"), ("2", 1, "18", "correct")]
    assert user.read(YAML).startswith(scraped) and "# part_1: 30" in user.read(YAML)


@pytest.mark.parametrize(
    ("flags", "answers"),
    [
        ("--input - --answer 18", ["46", "18"]),
        ("--input - --answer 46", ["46", "46"]),
        ("--block 2 --answer 18", ["46", "18"]),
        ("--block 2 --answer 46", ["46"]),
        ("--block 2", ["46"]),
        ("--block 2 --answer 18 --name 1", ["18"]),
    ],
)
def test_only_a_correction_replaces_an_example(user, night, flags, answers):
    night("def part_1(self): return 1", FIRST + "<pre><code>a\nb</code></pre>")
    user(f"example {flags}", stdin=b"9\n9")
    assert [row[2] for row in examples(user)] == answers
    assert ("13" in user.read(YAML)) == (len(answers) == 2)


def test_a_failing_example_stands_when_a_block_is_added_with_its_own_answer(user, site, night):
    """As on 2023/17, where the code passes the block that gives 94 and fails the example that gives 71."""
    second = "<pre><code>71\n99</code></pre><p>This gives <code><em>71</em></code>.</p>"
    night(SUM + MAX, FIRST, second, stars=1)
    user.write(YAML, '- {input: 1, part_1: 1}\n- {input: "71\\n99", part_2: 71, unchecked: true}\n')
    assert "removed" not in user("example --block 1 --answer 18").out
    assert examples(user)[1:] == [("2", 2, "71", "wrong"), ("3", 2, "18", "correct")]
    user("run")
    assert site.posts == []


def test_an_extra_example_does_not_get_the_pages_answer(user, night):
    night(SUM)
    assert "a draft" in user("example --input -", stdin=b"9\n9").out
    user("example --answer 18")
    assert examples(user) == [("1", 1, "46", "correct"), ("2", 1, "18", "correct")]


def test_the_list_shows_each_state(user, night):
    night(SUM)
    user.write(YAML, user.read(YAML) + "- {input: 4, part_1: 5}\n- {input: x, part_1: 5}\n- {input: 7}\n")
    out = user("example").out
    for state in "46 (unchecked): passes", "5: fails, with 4", "fails, with an error", "draft: gives 7":
        assert state in out


def test_one_input_has_one_entry_and_scraped_text_leaves_no_comment(user, night):
    night(SUM + MAX, FIRST.replace("13", "99") + "<pre><code>13\n18\n15</code></pre>", SECOND, stars=1)
    assert user.read(YAML).count("- name") == 1
    user("example --part 1 --block 2")
    user("example --part 2 --block 2")
    entry = "- name: 2\n  input: |\n    13\n    18\n    15\n  part_1: 46\n  part_2: 18\n"
    assert user.read(YAML).partition("part_1: 42\n")[2].strip() == entry.strip()


@pytest.mark.parametrize(
    "before",
    [
        "- input: |  # mine\n    1\n    2\n  part_1: 3\n- input: 5\n  part_1: 5\n",
        "- {input: '1', part_1: 3}  # mine\n- {input: 5, part_1: 5}\n",
        "[{input: '1', part_1: 3},  # mine\n {input: 5, part_1: 5}]\n",
        "  -\n    # mine\n    part_1: 3\t# three\n    input: 1\n\n  - input: 5\n    part_1: 5",
    ],
)
def test_what_the_user_wrote_stays_as_a_comment_and_the_others_keep_their_names(user, before):
    save(user, SUM, examples="")
    user.write(YAML, before)
    assert "removed example 1" in user("example --remove 1").out
    assert examples(user) == [("2", 1, "5", "correct")]
    assert "# mine" in user.read(YAML) and "part_1: 3" in user.read(YAML)
    user("example --name 2 --input - --answer 8", stdin=b"4\n4")
    assert examples(user) == [("2", 1, "8", "correct")]
    assert "input: 5" in user.read(YAML).replace('"', "")


def test_a_correction_touches_only_its_own_fields(user):
    head = "# top\n- name: mine\n  # a note\n  input: |\n    #.\n\n    .#\n"
    tail = "  # params: {size: 2}\n\n# next\n- input: 5\n  part_1: 5\n"
    save(user, SUM, examples="")
    user.write(YAML, f"{head}  part_1: 3  # by eye\n{tail}")
    user("example --name mine --answer 4")
    assert user.read(YAML) == f"{head}  part_1: 4\n  # part_1: 3  # by eye\n{tail}"


@pytest.mark.parametrize("flags", ["--remove 9", "--name 9 --answer 1", "--remove 1 --answer 2", "--remove 1 --part 2"])
def test_a_bad_change_changes_nothing(user, flags):
    save(user, SUM, examples="input: 1\npart_1: 1")
    assert (user(f"example {flags}").code, user.read(YAML)) == (2, "input: 1\npart_1: 1")


def test_a_block_can_be_the_answer(user, night):
    night("def part_1(self): return '#..\\n.#.\\n###'", FIRST + "<pre><code>#..\n.#.\n###\n</code></pre>")
    out = user("example").out
    assert "block 1 gives the picture in block 2" in out and "--block 1 --answer-block 2" in out
    assert (
        "a picture of 3 lines (was 3 lines, part 1 gives 46, unchecked)"
        in user("example --block 1 --answer-block 2").out
    )
    assert examples(user) == [("1", 1, "#..\n.#.\n###", "correct")]


def test_part_2s_draft_does_not_run_for_part_1(user, night):
    night(SUM, FIRST, "<p>For example:</p><pre><code>21\n22\n23\n24</code></pre>", stars=1)
    user("example --input -", stdin=b"21\n22")
    assert [row[:2] for row in examples(user)] == [("1", 1), ("2", 2)]
    user.write(YAML, user.read(YAML).replace("  part: 2\n", ""))
    assert [row[:2] for row in examples(user)] == [("1", 1), ("2", 1), ("2", 2)]


@pytest.mark.parametrize("before", ["---\n", "~", "--- ~ # none\n", "---\n...\n", "null\n"])
def test_an_empty_document_takes_an_example(user, before):
    save(user, SUM, examples=before)
    assert user("example --input - --answer 3", stdin=b"3").code == 0
    assert examples(user) == [("1", 1, "3", "correct")]


@pytest.mark.parametrize("before", ["part_1: 70\t# first\n", "part_1: 70\npart_2:\t# soon\n"])
def test_an_answer_is_added_beside_a_tab(user, before):
    user.write(ANSWERS, before)
    day_files = ledger_of(user).files
    day_files.add_answer(2, "40")
    assert (day_files.answers(), "\t#" in user.read(ANSWERS)) == ({1: "70", 2: "40"}, True)


@pytest.mark.parametrize(("mark", "statuses"), [("true", []), ("part_1", [2]), ("part_2", [1]), ("false", [1, 2])])
def test_unchecked_may_name_a_part(user, mark, statuses):
    save(user, SUM + MAX, examples=f"{{input: 1, part_1: 2, part_2: 2, unchecked: {mark}}}", input="5")
    ran = user("run --offline --no-submit --json").rows("part", source="input")
    assert [part for part in (1, 2) if part not in ran] == statuses


def test_the_mark_goes_for_the_accepted_part_alone_and_nothing_becomes_stale(user, site, night):
    night(SUM + MAX, stars=1)
    marked = user.read(YAML)
    user("run --part 2 --no-submit")  # an answer is held from before the edit
    assert user.read(YAML) == marked
    day_files, results = run_all(user)
    old, new = confirm_passed(day_files, results)
    assert old != new == day_files.workspace.fingerprint(YAML)
    assert "unchecked: part_2" in user.read(YAML) and confirm_passed(day_files, results) is None
    assert (user("submit").code, site.posts) == (0, [(2, "40")])
    user("run")
    assert "unchecked" not in user.read(YAML)
    save(user, "def part_1(self): return 70")
    assert user("run --part 1").code == 1


def test_the_mark_stays_if_the_code_does_not_give_the_accepted_answer(user, night):
    night("def part_1(self): return 46", stars=1)
    assert (confirm_passed(*run_all(user)), "unchecked: true" in user.read(YAML)) == (None, True)


def test_the_mark_stays_in_a_layout_that_cannot_be_edited(user):
    shared = "- &one {input: 3, part_1: 3, unchecked: true}\n- *one\n"
    save(user, SUM, examples=shared, input="5")
    user.write(ANSWERS, "part_1: 5")
    assert (confirm_passed(*run_all(user)), user.read(YAML)) == (None, shared)


def test_an_example_that_has_passed_is_not_questioned(user, night):
    night("size = 1\ndef part_1(self): return 1")
    assert "may need" in user("run --examples").out
    save(user, SUM)
    user("run --examples")
    save(user, "size = 1\ndef part_1(self): return 1")
    assert "may need" not in user("run --examples").out


def test_a_parameter_is_named_found_and_only_proposed(user, site, night):
    night(STEPPING, STEPS)
    assert "its own value of `steps`." in user("run --examples").out
    before, requests = user.read(YAML), len(site.requests)
    out = user("example").out
    assert "steps=6 gives 276, as the page says" in out and "--name 1 --param steps=6" in out
    assert (user.read(YAML), len(site.requests)) == (before, requests)
    user("example --name 1 --param steps=6")
    assert examples(user) == [("1", 1, "276", "correct")]


def test_a_pair_is_found_and_taken_unless_the_example_has_changed(user, night, monkeypatch):
    monkeypatch.setattr("aoc.features.examples.parameters._SECONDS", PATIENCE)  # for a busy machine
    night("a = b = 100\ndef part_1(self): return self.a * 90 + self.b", STEPS)
    ledger = ledger_of(user)
    [failed] = tried(ledger, ledger.files.examples())
    proposal = find_parameters(ledger, failed, lambda: None)
    assert proposal.words.splitlines()[0] == "a=3 b=6 gives 276, as the page says"
    list(take_proposal(ledger, proposal))
    assert examples(user) == [("1", 1, "276", "correct")]
    with pytest.raises(UserError, match="has changed"):
        list(take_proposal(ledger, proposal))


def test_the_search_ends_on_code_that_does_not_and_hears_its_poll(user, night):
    night(f"steps = 1\ndef part_1(self):\n  while self.steps != 1: {NAP}\n  return 1", STEPS)
    ledger = ledger_of(user)
    [failed] = tried(ledger, ledger.files.examples())
    assert find_parameters(ledger, failed, lambda: None) is None
    with pytest.raises(ZeroDivisionError):
        find_parameters(ledger, failed, lambda: 1 / 0)


def test_the_numbers_nearest_the_answer_come_first():
    article = "<p>Of 1,000 on a 7x9 map:</p><pre>55</pre><p>After ten steps, <code><em>16</em></code>. And then -2?</p>"
    assert [each.number for each in numbers_near([article], "16")] == [10, -2, 9, 7, 1000]


def test_only_integers_are_parameters_to_find(user, night):
    night("a, b = 1, 'x'\nc: int = 10**6\nd = len('four')\ne = True\nf = [1] * 2\ndef part_1(self): return 1")
    assert "its own value of `a` or `c` or `d`." in user("run --examples").out


def test_a_mistyped_parameter_can_be_taken_away(user):
    user.day("size = 1\ndef part_1(self): return self.size", examples="input: x\npart_1: 3\nparams: {sise: 3}")
    assert user("example --param size=3 --param sise=").code == 0
    assert user("run --examples --json").rows("status") == ["correct"]
