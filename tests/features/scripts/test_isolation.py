"""A script has a process of its own, leaves the user's files alone, and sends nothing on a guess about its input."""

import pytest

from tests.support.user import posix

SCRIPT = "2021/day01.py"
SUM = "print('Part 1:', sum(map(int, text.split())))"
CONFIG = 'year: 2021\nscripts: ["{year}/day{day:02}.py", "{year}/{day}/part{part}.py"]'


@pytest.fixture(autouse=True)
def workspace(user):
    user.write("config.yaml", CONFIG)
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 3")
    user.write("inputs/2021/01.txt", "20\n30")


@pytest.fixture
def logged_in(user, site):
    site.add(2021, 1, "20\n30", 50, 30)
    user.log_in()
    return site


def answers(user, words="run --no-submit --part 1"):
    return [answer or status for answer, status in user(words, "--json").rows("answer", "status")]


def files_of(user):
    return {path: path.is_file() and path.read_bytes() for path in (user.root / "2021").rglob("*")}


@pytest.mark.parametrize(
    "code",
    [
        "name = sys.argv[1] if len(sys.argv) > 1 else 'input.txt'\nsteps = 64 if name == 'input.txt' else 6",
        "name = sys.argv[1]\nsteps = 64 if name == 'input.txt' else 6",
        "name = sys.argv[1]\nsteps = 6 if 'example' in name else 64",
        "name = sys.argv[1]\nsteps = 6 if 'test' in name else 64",
        "name = (sys.argv + ['input.txt'])[1]\nsteps = 6 if sys.argv[1:] else 64",
    ],
)
def test_the_argument_is_as_its_author_gives_it(user, logged_in, code):
    user.write(SCRIPT, f"import sys\n{code}\ntext = open(name).read()\nassert (steps == 6) == (len(text) < 5)\n{SUM}")
    assert (user("run --part 1").code, logged_in.posts) == (0, [(1, "50")])


def test_a_switch_that_is_left_on_the_example_sends_nothing(user, logged_in):
    user.write("2021/input2.txt", "1\n2\n")
    user.write(SCRIPT, f"TEST = True\ntext = open('input2.txt' if TEST else 'input.txt').read()\n{SUM}")
    assert ("stood in for 2021/input2.txt" in user("run").out, logged_in.posts) == (True, [])
    user.write("config.yaml", f"{CONFIG}\nscript_input: input2.txt")
    assert (user("run --part 1").code, logged_in.posts) == (0, [(1, "50")])


def test_an_input_that_was_edited_by_hand_is_named_and_not_sent(user, logged_in):
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 3\npart_2: 2")
    user.write("2021/1/input2.txt", "20\n31\n")
    user.write("2021/1/part1.py", f"text = open('input.txt').read()\n{SUM}")
    user.write("2021/1/part2.py", "print('Part 2:', max(map(int, open('input2.txt'))))")
    assert ("stood in for 2021/1/input2.txt" in user("run").out, logged_in.posts) == (True, [(1, "50")])


def test_a_table_belongs_to_the_text_that_it_was_made_from(user):
    code = """if True:
        import os, pickle
        text = open('input.txt').read() + open('pad.key').read()
        if not os.path.exists('table.pkl'):
            pickle.dump(sum(map(int, text.split())), open('table.pkl', 'wb'))
        print('Part 1:', pickle.load(open('table.pkl', 'rb')))
    """
    user.write(SCRIPT, code)
    user.write("2021/pad.key", " ")
    user.write("inputs/2021/01.yaml", "part_1: 50")
    user.write("other.txt", "4 5")
    assert (user("check").code, (user.root / "2021/table.pkl").exists()) == (0, False)
    assert answers(user) == ["3", "50"]
    before = files_of(user)
    assert user.root / "2021/table.pkl" in before
    assert (answers(user), user("check").code) == (["3", "50"], 0)
    assert (answers(user, "run --part 1 --input other.txt")[-1], files_of(user)) == ("9", before)


def test_a_table_from_a_try_that_never_took_the_input_is_a_doubt(user, logged_in):
    code = """if True:
        import os, sys
        text = open(sys.argv[1] if sys.argv[1:] else 'sample.txt').read()
        os.path.exists('kept.pkl') or open('kept.pkl', 'w').write(text)
        text = open('kept.pkl').read()
    """
    user.write("2021/sample.txt", "8 9")
    user.write(SCRIPT, f"{code}\n{SUM}")
    assert ("a failed try had written" in user("run").out, logged_in.posts) == (True, [])


@posix
def test_an_example_removes_neither_a_link_nor_what_it_leads_to(user):
    user.write("2021/kept.md", "a")
    (user.root / "2021/link.md").symlink_to("kept.md")
    user.write(SCRIPT, f"import os\nos.remove('link.md')\nopen('kept.md')\ntext = open(0).read()\n{SUM}")
    assert (answers(user, "run --examples"), user.read("2021/link.md")) == (["3"], "a")


HANDS_ON = f"import time\ntext = open('input.txt').read()\nopen('sorted.txt', 'w').write(text)\ntime.sleep({{}})\n{SUM}"
TAKES_OVER = "print('Part 2:', max(map(int, open('sorted.txt'))))"


@posix
def test_part_2_reads_what_a_skipped_part_1_made_of_the_input(user, logged_in):
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 3\npart_2: 2")
    user.write("2021/1/part1.py", HANDS_ON.format(0.6))
    user("run --part 1")
    user.write("2021/1/part2.py", TAKES_OVER)
    with user.terminal("play 2021 1") as terminal:
        terminal.expect("solved and slow")
        terminal.expect("Part 2: 30")
    assert (user.read("2021/1/sorted.txt"), logged_in.posts[1:] in ([], [(2, "30")])) == ("20\n30\n", True)


def test_part_1_is_run_first_if_part_2_misses_its_file(user):
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_2: 2")
    user.write("2021/1/part1.py", HANDS_ON.format(0))
    user.write("2021/1/part2.py", TAKES_OVER)
    for _ in range(2):  # the second time, the real file is there
        assert answers(user, "run --no-submit --part 2") == ["2", "30"]


@pytest.mark.parametrize(
    "code",
    [
        "open('day1.txt', 'w').write(text)",
        "open('notes.md', 'a').write('b'); assert open('notes.md').read() == 'ab'",
        "os.rename('notes.md', 'n.md'); assert not os.path.exists('notes.md') and Path('n.md').read_text() == 'a'",
        "shutil.rmtree('out'); assert not os.path.exists('out/old.png'); os.mkdir('out'); assert not os.listdir('out')",
        "os.makedirs('a/b'); Path('a/b/c.png').touch(); assert len(glob.glob('a/*/*.png')) == 1",
        "os.remove('out/old.png'); shutil.copy('notes.md', 'out'); assert os.path.isfile('out/notes.md')",
        "sqlite3.connect('seen.db').execute('create table seen (n)')",
    ],
)
def test_check_leaves_every_file_as_it_was(user, code):
    for name in "notes.md", "out/old.png", "day1.txt":
        user.write(f"2021/{name}", "a")
    user.write("inputs/2021/01.yaml", "part_1: 50")
    head = "import glob, os, shutil\nimport sqlite3\nfrom pathlib import Path\ntext = open(0).read()"
    user.write(SCRIPT, f"{head}\n{code}\n{SUM}")
    before = files_of(user)
    done = user("check")
    assert (done.code, files_of(user)) == (0, before), done


def test_a_real_run_writes_even_a_file_that_is_never_closed(user):
    user.write(SCRIPT, f"text = open(0).read()\nlog = open('log.md', 'a')\nlog.write(text)\n{SUM}")
    assert (answers(user), user.read("2021/log.md")) == (["3", "50"], "20\n30\n")


@posix
@pytest.mark.parametrize(
    "code",
    [
        "import string\nseen = vars(string).setdefault('seen', [])\nseen += open(0)\ntext = ''.join(seen)",
        "import fileinput\ntext = next(lines := fileinput.input()) + next(lines)",
    ],
)
def test_nothing_carries_over_in_an_installed_module(user, code):
    user.write(SCRIPT, f"{code}\n{SUM}")
    assert answers(user) == answers(user, "run --no-submit --part 1 --timeout 30") == ["3", "50"]


def test_what_our_own_thread_opens_is_never_the_input(user):
    user.write(SCRIPT, f"import time\ntime.sleep(1.6)\ntext = open('depths.dat').read()\n{SUM}")
    assert "Fed as 2021/depths.dat." in user("run --examples").out


def test_it_imports_from_a_day_that_reads_its_input_on_import(user):
    user.write("2021/day02.py", "rows = open('day02.txt').read().split()\ndef f(text): return text")
    user.write("2021/day02.txt", "up\ndown\n")
    user.write(SCRIPT, f"from day02 import f\ntext = f(open('day01.txt').read())\n{SUM}")
    done = user("run --no-submit --part 1 --json")
    assert (done.rows("answer"), "stood in" in done.out) == (["3", "50"], False)


@posix
@pytest.mark.parametrize(
    ("code", "flags", "words"),
    [
        ("sum(range(10**12))", "--timeout 1", "timeout"),
        ("import os; os.abort()", "--timeout 30", "ended its own process"),
        ("x = [bytes([1]) * 10**7 for _ in range(30)]; __import__('time').sleep(20)", "--memory 0.15", "memory limit"),
        ("sum(n for n in range(9))", "--profile", "calls"),
    ],
)
def test_limits_and_probes_reach_its_process(user, code, flags, words):
    user.write(SCRIPT, f"text = open(0).read()\n{code}\n{SUM}")
    out = user(f"run --examples {flags}").out
    assert (words in out, 'day01.py", line 2' in out or "day01.py:2" in out) == (True, True), out


@posix
@pytest.mark.parametrize("catching", ["OSError", "KeyboardInterrupt"])
def test_ctrl_c_ends_the_run_even_if_it_is_swallowed(user, logged_in, catching):
    wait = f"try:\n  if len(text) > 4: print('waiting'); time.sleep(60)\nexcept {catching}: pass"
    user.write(SCRIPT, f"import time\ntext = open(0).read()\n{wait}\n{SUM}")
    with user.terminal("run") as terminal:
        terminal.expect("waiting")
        terminal.type("\x03")
        terminal.expect("line 4" if catching == "OSError" else "nterrupted")
    assert logged_in.posts == []


def test_why_looks_for_traps_in_a_script_and_in_what_it_imports(user):
    user.write("inputs/2021/01.txt", "9\n10")
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 2")
    user.write("inputs/2021/01.yaml", "part_1: 10")
    user.write("2021/util.py", "def top(words):\n    return sorted(words)[-1]")
    user.write(SCRIPT, "from util import top\nprint('Part 1:', top(open(0).read().split()))")
    done = user("why --part 1")
    assert "util.py" in done.out, done


ADVENT = """#!/usr/bin/env python3
import argparse
from importlib import import_module
parser = argparse.ArgumentParser()
parser.add_argument("--year")
parser.add_argument("day", type=int)
args = parser.parse_args()
day = import_module(f"solutions.{args.year}.day_{args.day:02}.solution").Solution()
for part, answer in enumerate((day.part_1(), day.part_2()), start=1):
    print(f"\\n== Part {part}\\n=== {answer}")
"""
BASE = """from pathlib import Path
class IntSplitSolution:
    def __init__(self):
        self.input = [*map(int, Path(__file__).parent.joinpath("2021/day_01/input.txt").read_text().split())]
"""
DAY = """from ...base import IntSplitSolution
class Solution(IntSplitSolution):
    def part_1(self): return sum(self.input)
    def part_2(self): return max(self.input)
"""


@pytest.mark.parametrize("program", ["advent", "./advent", "python advent", "python3 advent"])
def test_the_users_own_runner_is_fed_as_a_script_is(user, logged_in, program):
    pattern = "solutions/{year}/day_{day:02}/solution.py"
    user.write("config.yaml", f'scripts: "{pattern}"\ncommand: "{program} --year {{year}} {{day}}"')
    user.write("days/y2021/day01.yaml", "input: |\n  1\n  2\npart_1: 3\npart_2: 2")
    user.write("advent", ADVENT)
    user.write("solutions/base.py", BASE)
    user.write("solutions/2021/day_01/solution.py", DAY)
    user.write("solutions/2021/day_01/input.txt", "7\n")
    done = user("run 2021 1")
    assert (done.code, logged_in.posts) == (0, [(1, "50"), (2, "30")]), done


def test_a_runner_is_told_the_part_and_the_input(user):
    user.write("config.yaml", 'scripts: "{year}/day{day:02}.py"\ncommand: "python main.py {part} {input}"')
    user.write(SCRIPT, "")
    user.write("main.py", "import sys\nprint({'1': sum, '2': max}[sys.argv[1]](map(int, open(sys.argv[2]))))")
    assert answers(user, "run --no-submit") == ["3", "50", "30"]


def test_a_script_sees_no_thread_of_ours(user):
    user.write(SCRIPT, "import threading\ninput()\nprint('Part 1:', threading.active_count())")
    assert answers(user, "run --no-submit --no-examples --part 1") == ["1"]
