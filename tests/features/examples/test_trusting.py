"""When an example is believed: drafts, failures, parameters and copies, through the command line."""

import pytest

from tests.support.user import IDLE, NAP, PATIENCE, posix

YAML = "days/y2031/day05.yaml"
SUM = "def part_1(self): return sum(map(int, self.input))\n"
SACKS = "<p>For example:</p><pre><code>13\n18\n15\n</code></pre><p>These weigh <code><em>46</em></code>.</p>"
SCRAPED = '- {input: "13\\n18\\n15", part_1: %s, unchecked: true}\n'
NOISY = "def part_1(self):\n  print('saw', self.input[0])\n  return 1"
ROOM = (
    "<p>The real room is 101 tiles wide and 103 tiles tall. The one below is only 11 tiles wide and 7 tiles tall.</p>"
    "<pre><code>13\n18\n15\n</code></pre><p>With 4 guards, it scores <code><em>12</em></code>.</p>"
)


@pytest.fixture
def night(user, site):
    def start(body, prose=SACKS, examples=SCRAPED % 46, above=""):
        user.set_clock("2031-12-05T06:00Z")
        site.add(2031, 5, "10\n40\n20", 70, 40, prose=(prose, "<p>More.</p>"))
        user("new 2031 5")
        user.day(body, year=2031, day=5, examples=examples, above=above)

    return start


def pytest_of(user):
    return user.execute(user.python, "-m", "pytest")


@pytest.mark.parametrize("draft", ["{input: '3,x', unchecked: true}", "{input: '3,x'}"])
def test_a_draft_that_raises_fails_no_check(user, draft):
    user.day(SUM, examples=f"- {draft}", input="5")
    user.write("inputs/2021/01.yaml", "part_1: 5")
    assert (user("check").code, pytest_of(user).code) == (0, 0)
    done, is_own = user("run"), "unchecked" not in draft
    assert (done.code, "ValueError" in done.out, "day01.py" in done.out) == (is_own, True, is_own)


def test_a_draft_that_times_out_fails_no_check(user):
    user.day(f"def part_1(self):\n  while self.is_example: {NAP}\n  return 5", examples="input: x", input="5")
    user.write("inputs/2021/01.yaml", "part_1: 5")
    assert user("check --timeout 1").code == 0


@pytest.mark.parametrize("other", ["2", "1 / 0"])
def test_variants_that_disagree_on_a_draft_still_fail(user, other):
    body = f"def part_1(self): return 1\n@part(1, 'other')\ndef other(self): return {other}"
    user.day(body, examples="{input: x, unchecked: true}")
    assert (user("check").code, pytest_of(user).code) == (1, 1)


@pytest.mark.parametrize("flags", ["", "--timeout 20"])
def test_an_ordinary_bug_is_the_codes_and_the_examples_output_stays_in_view(user, night, flags):
    night(NOISY)
    out = user(f"run {flags}").out
    assert "expected 46" in out and "saw 13" in out and "is hidden" in out
    assert not any(words in out for words in ("scraped", "Mend", "saw 10", "attribute"))
    assert "saw 10" in user(f"run --debug {flags}").out


def test_a_scripts_output_on_the_input_is_hidden_too(user, night):
    night("pass")
    user.write("config.yaml", 'scripts: "days/y{year}/day{day:02}.py"')
    user.write("days/y2031/day05.py", "print('saw', input() + 'x')\nprint('Part 1:', 1)")
    out = user("run --part 1").text
    assert ("saw 13x" in out, "saw 10x" in out, "held" in out) == (True, False, True)


def test_a_debugger_on_the_input_is_not_hidden(user, night):
    night("def part_1(self):\n  if not self.is_example: breakpoint()\n  return 1")
    assert "(Pdb)" in user("run", stdin=b"c\n").out


@posix
@pytest.mark.parametrize(("more", "is_offered"), [("", False), ("- {input: '7', part_1: 1}", True)])
def test_the_key_line_offers_s_only_if_another_example_has_passed(user, night, more, is_offered):
    night(NOISY.replace("return 1", "return len(self.input) ** 2"), examples=SCRAPED % 46 + more)
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
    assert ("  s " in terminal.text.rpartition("Watching.")[2], "saw 10" in terminal.text) == (is_offered, False)


def test_the_scrape_is_questioned_if_another_block_gives_the_answer(user, night):
    # `run` imports the day into its own process, so the day can give the trials time enough for a busy machine.
    patient = f"from aoc.features.examples import advice\nadvice._SECONDS = {PATIENCE}"
    night(SUM, f"<pre><code>1\n2\n</code></pre>{SACKS}", '{input: "1\\n2", part_1: 46, unchecked: true}', patient)
    assert "Block 2 of the page gives that answer" in user("run --examples").out


def test_the_hint_about_parameters_waits_for_no_trial(user, night):
    slow_in_a_worker = "import multiprocessing, time\nif multiprocessing.parent_process(): time.sleep(600)"
    prose = f"<pre><code>1\n2\n</code></pre>{SACKS}<p>What do the first 1000 weigh?</p>"
    night("size = 1000\ndef part_1(self): return 1", prose, above=slow_in_a_worker)
    out = user("run --examples").out
    assert ("its own value of `size`." in out, "make that a class attribute" in out) == (True, False), out


def test_the_hint_is_of_the_days_class_and_not_of_one_that_is_defined_later(user, night):
    night("size = 7\ndef part_1(self): return 1")
    user.write("shared.py", "from aoc import Solution\nclass Shared(Solution):\n  depth = 3")
    user.write("days/y2031/day05.py", user.read("days/y2031/day05.py") + "\nimport shared")
    assert "its own value of `size`." in user("run --examples").out


@posix
def test_values_that_the_page_gives_together_are_replaced_together(user, night):
    body = "w, h = 101, 103\ndef part_1(self): return 12 if self.w == 4 else self.w * 3 - self.h * 3"
    night(body, ROOM, SCRAPED % 12)
    with user.terminal("watch") as terminal:
        terminal.expect("w=11 h=7 gives 12")
        terminal.expect("Several fit, so this may be chance. Others: w=4")
        terminal.expect('w=11 h=7 is from "The one below is only 11 tiles wide and 7 tiles tall."')
        terminal.expect(IDLE)


@pytest.mark.parametrize(("above", "limit"), [("", "1000"), ("N = 1_000", "N")])
def test_a_number_in_the_code_gets_a_hint(user, night, above, limit):
    prose = SACKS.replace("These", "The first two").replace("46", "31") + "<p>What do the first 1000 weigh?</p>"
    night(f"def part_1(self): return sum(map(int, self.input[:{limit}]))", prose, SCRAPED % 31, above)
    assert "than your 1000, make that a class attribute" in user("run --examples").out


@posix
def test_yesterdays_files_send_nothing_today_and_still_serve_yesterday(user, site, night):
    night(SUM)
    user.set_clock("2031-12-06T06:00Z")
    site.add(2031, 6, "1\n2", 9, 9, prose=("<p>Count the stars.</p>", ""))
    for suffix in "py", "yaml":
        user.write(f"days/y2031/day06.{suffix}", user.read(f"days/y2031/day05.{suffix}"))
    with user.terminal("play 2031 6") as terminal:
        terminal.expect("held: its example is the same as another day's")
    assert "another day's" in user("run 2031 6 --submit").out
    assert site.posts == []
    assert "★ accepted" in user("run 2031 5 --submit").out
