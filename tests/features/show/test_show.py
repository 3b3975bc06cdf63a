"""`run --show`, and the key v."""

import pytest
from PIL import Image

from tests.support.user import IDLE, NAP, posix

EXAMPLES = "input: ex\npart_1: 1001\npart_2: 1002"
DAY = """
def film(self, part, frames):
    for step in range(frames):
        self.show([self.text, "#" * step], label=f"{self.text}-{part}-{step}")
    return 1000 + part if self.is_example else 50
def part_1(self): return self.film(1, 3)
def part_2(self): return self.film(2, 5)
"""


@pytest.fixture(autouse=True)
def day(user):
    user.day(DAY, examples=EXAMPLES, input="mine")


@pytest.mark.parametrize(
    ("words", "title", "frames"),
    [
        ("--show out.gif", "01.txt, part 2", 5),
        ("--show out.gif 2021 1 --part 1", "01.txt, part 1", 3),
        ("2021 1 --examples --show=out.gif", "example 1, part 2", 5),
    ],
)
def test_it_writes_the_last_case_and_part_and_says_which(user, words, title, frames):
    user.write("out.gif", "an older one")
    done = user(f"run {words}")
    assert (done.code, title in done.out, Image.open(user.root / "out.gif").n_frames) == (0, True, frames)


def test_a_filmed_run_sends_holds_and_records_nothing(user, site):
    site.add(2021, 1, "mine", 50, 70)
    assert user("run --show out.png").code == 0
    assert (Image.open(user.root / "out.png").format, site.requests) == ("PNG", [])
    assert not {"runs", "evidence"} & {path.name for path in (user.root / "inputs/.aoc").iterdir()}


@pytest.mark.parametrize(("ending", "status"), [("1 / 0", "error"), (f"while True: {NAP}", "timeout")])
def test_a_part_that_fails_leaves_its_frames_with_the_last_call(user, ending, status):
    body = f"def part_1(self):\n  for n in range(302): self.show({{(n, 0)}})\n  {ending}"
    user.day(body, examples="")
    done = user("run --part 1 --show out.gif --timeout 1 --json")
    assert (done.code, done.rows("status"), "152 frames" in done.err) == (1, [status], True)


def test_a_day_can_hand_itself_to_a_pool(user):
    body = """
    def one(self, n): self.show("a"); return n
    def part_1(self):
        self.show("b")
        with Pool(1) as pool: return sum(pool.map(self.one, [1, 2]))
    """
    user.day(body, above="from multiprocessing import Pool", examples="")
    assert user("run --part 1 --show out.gif --json").rows("answer") == ["3"]


@pytest.mark.parametrize(
    ("words", "advice"),
    [("--show 2021 1", "--show FILE.gif"), ("--show=out.jpg", ".gif or .png"), ("--show a.gif --submit", "--submit")],
)
def test_what_cannot_be_done_is_said(user, words, advice):
    done = user(f"run {words}")
    assert (done.code, advice in done.err) == (2, True)


def test_with_no_call_it_says_how_to_add_one(user):
    user.day("def part_1(self): return 1", examples="")
    done = user("run --show out.gif")
    assert (done.code, "self.show(grid" in done.err, (user.root / "out.gif").exists()) == (2, True, False)


def test_a_wrong_picture_is_an_error_on_the_users_line_only_when_filmed(user):
    user.day("def part_1(self): self.show(5); return 1", examples="")
    assert user("run").code == 0
    assert all(words in user("run --show out.gif").out for words in ("self.show(5)", "Pass a Grid"))


def test_a_plain_run_imports_none_of_it(user):
    done = user("run", PYTHONPROFILEIMPORTTIME="1")
    assert [name for name in ("aoc.run.day_run", "film", "viewer", "PIL") if name in done.err] == ["aoc.run.day_run"]


@posix
@pytest.mark.parametrize("words", ["watch", "run 2021 --show 1"])
def test_the_viewer_opens_on_the_example_and_goes_to_the_input(user, words):
    with user.terminal(words) as terminal:
        if words == "watch":
            terminal.expect("v view")
            terminal.type("v")
        terminal.expect("\x1b[?1049h")
        terminal.expect("ex-2-")
        terminal.type("i")
        terminal.expect("mine-2-")
        terminal.type("q")
        terminal.expect("\x1b[?1049l")
        if words == "watch":
            terminal.expect(IDLE)
            terminal.type("q")
        assert (terminal.exit_code(), terminal.text.count("── 2021") <= 1) == (0, True)


@posix
def test_v_takes_the_latest_part_that_calls_show_or_says_how_to_add_one(user):
    user.day(DAY.replace("self.film(2, 5)", "1002"), examples=EXAMPLES)
    with user.terminal("watch") as terminal:
        terminal.expect(IDLE)
        terminal.type("v")
        terminal.expect("ex-1-")
        terminal.type("q")
        terminal.expect("Watching")
        user.day("def part_1(self): return 1")
        terminal.expect("expected 1001")
        terminal.expect(IDLE)
        terminal.type("v")
        terminal.expect("self.show(grid")


@posix
def test_ctrl_c_leaves_the_frames_so_far(user):
    user.day("def part_1(self):\n  self.show('a')\n  print('going')\n  while True: self.show('b')", examples="")
    with user.terminal("run --show out.gif") as terminal:
        terminal.expect("going")
        terminal.type("\x03")
        terminal.expect("wrote out.gif")
        assert terminal.exit_code() == 130


def test_a_day_may_catch_the_error_of_its_first_picture(user):
    body = "def part_1(self):\n  try: self.show(None)\n  except TypeError: self.show('a\\nb')\n  return 5"
    user.day(body, examples="", input="mine")
    assert user("run 2021 1 --show film.png").code == 0
    assert (user.root / "film.png").is_file()
