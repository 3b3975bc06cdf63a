"""How a script is run and fed: its input's name and ending, its folder, and a file for each part."""

import pytest

from tests.support.user import posix

SCRIPT = "2021/day01.py"
ANSWER = "n = [int(word) for word in text.split()]\nprint('Part 1:', sum(n))\nprint('Part 2:', max(n))"
HEAD = "import glob, os, sys\nfrom pathlib import Path\n"
RIGHT = ["3", "2", "50", "30"]
EXAMPLES = "days/y2021/day01.yaml"


@pytest.fixture(autouse=True)
def workspace(user):
    patterns = '"{year}/day{day:02}.py", "{year}/d{day}p{part}.py", "days/d{day:02}.py", "aoc/day{day}/__main__.py"'
    user.write("config.yaml", f"year: 2021\nscripts: [{patterns}]")
    user.write(EXAMPLES, "input: |\n  1\n  2\npart_1: 3\npart_2: 2")
    user.write("inputs/2021/01.txt", "20\n30")


def answers(user, words="run --no-submit"):
    return [answer or status for answer, status in user(words, "--json").rows("answer", "status")]


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("text = open('sledges.dat').read()", {}),
        ("text = open('answers.dat').read()", {"2021/answers.dat": "7\n"}),
        ("text = (Path(__file__).parent / 'Input_Day1').read_text()", {}),
        ("text = open(sys.argv[0].replace('.py', '.in')).read()", {}),
        ("text = open(f'{sys.argv[1]}.txt').read()", {}),
        ("text = open('C:/Users/Ann/aoc/one.txt').read()", {}),
        ("os.path.isfile('data/1.in') or exit(1)\ntext = open('data/1.in').read()", {}),
        ("text = open(glob.glob('*.in')[0]).read()", {}),
        ("text = next(Path().glob('input*')).read_text()", {}),
        ("assert open('inputTest.txt').read() == '9'\ntext = open('real.txt').read()", {"2021/inputTest.txt": "9"}),
        ("assert open('ex/input.txt').read() == '9'\ntext = open('input.txt').read()", {"2021/ex/input.txt": "9"}),
        ("text = open('tests/input.txt').read()", {}),
        ("text = open('1.in').read()\nassert open('key.txt').read() == 'k'", {"2021/key.txt": "k"}),
        ("open('in1.txt').read()\ntext = open('in2.txt').read()", {"2021/in1.txt": "7", "2021/in2.txt": "7"}),
        ("Path('x.txt').write_text(' ')\ntext = open('x.txt').read() + open('y.txt').read()", {}),
        ("Path('input.txt').write_text('7')\ntext = open('input.txt').read()", {}),
        ("assert not os.path.exists('cache.txt')\nos.makedirs('day1', exist_ok=True)\ntext = open('y').read()", {}),
        ("print('Part 1:', open('test.txt').read())\ntext = open('1.txt').read()", {"2021/test.txt": "9"}),
        ("assert open('lib/test.txt').read()\ntext = open('2021/1.txt').read()", {"lib/test.txt": "9"}),
        ("sys.path.append('lib')\nfrom far import text", {"lib/far.py": "text = open('1.txt').read()"}),
    ],
)
def test_the_input_is_fed_whatever_its_name(user, code, files):
    for name, content in files.items():
        user.write(name, content)
    user.write(SCRIPT, f"{HEAD}{code}\n{ANSWER}")
    assert answers(user) == RIGHT
    assert {name: user.read(name) for name in files} == files


def test_the_run_names_the_file_which_is_no_source_of_the_answer(user, site):
    site.add(2021, 1, "20\n30", 50, 30)
    user.log_in()
    user.write("2021/sledges.dat", "7\n")
    user.write(SCRIPT, f"text = open('sledges.dat').read()\n{ANSWER}")
    assert "Fed as 2021/sledges.dat." in user("run --no-submit").out
    user.write("2021/sledges.dat", "8\n")
    user("submit --part 1")
    assert site.posts == [(1, "50")]


@pytest.mark.parametrize("code", ["text = '1 2'", "open('1.in')\ntext = '1 2'", "text = open('sample.txt').read()"])
def test_an_answer_from_another_text_never_counts(user, code):
    user.write("2021/sample.txt", "1 2")
    user.write(SCRIPT, f"{code}\n{ANSWER}")
    assert answers(user, "run --examples") == ["error"] * 2


def test_a_table_that_is_opened_first_needs_script_input(user):
    user.write("2021/key.txt", "k")
    user.write(SCRIPT, f"assert open('key.txt').read() == 'k'\ntext = open('1.in').read()\n{ANSWER}")
    assert "name that with `script_input`" in user("run --no-submit").out
    user.write("config.yaml", f"{user.read('config.yaml')}\nscript_input: 1.in")
    assert answers(user) == RIGHT


def test_a_second_file_that_may_be_the_input_is_a_doubt(user):
    user.write(EXAMPLES, "")
    user.write("2021/input2.txt", "7 8")
    user.write(SCRIPT, f"open('input.txt').read()\ntext = open('input2.txt').read()\n{ANSWER}")
    assert "also read 2021/input2.txt" in user("run --no-submit").out


CRASHES = "import sys\nprint('ran')\nprint('log', file=sys.stderr)\nn = [*map(int, open('1.in').read().split('\\n'))]"
COUNTS = "text = open('1.in').read()\nprint('Part 1:', len(text))"


def test_a_try_with_the_wrong_ending_leaves_nothing(user, site):
    site.add(2021, 1, "20\n30", 50, 30)
    user.log_in()
    user.write(SCRIPT, f"{CRASHES}\nprint('p1', sum(n))\nprint('p2', max(n))")
    done = user("run")
    assert (done.out.count("ran\n"), done.err.count("log\n"), "Error" in done.text) == (2, 2, False)
    assert site.posts == [(1, "50"), (2, "30")]


@pytest.mark.parametrize(
    ("name", "content", "answer"),
    [
        ("2021/1.in", "7", "5"),
        ("2021/1.in", "7\n", "6"),
        (EXAMPLES, "input: abc\npart_1: 3", "5"),
        (EXAMPLES, "input: abc\npart_1: 4", "6"),
        ("inputs/2021/01.yaml", "part_1: 5", "5"),
        ("inputs/2021/01.yaml", "part_1: 6", "6"),
    ],
)
def test_what_shows_the_ending(user, name, content, answer):
    user.write(EXAMPLES, "")
    user.write(name, content)
    user.write(SCRIPT, COUNTS)
    done = user("run --no-submit --part 1 --json")
    assert (done.rows("answer", source="input"), "newline" in done.out) == ([answer], False)


def test_a_script_that_would_hang_on_the_other_ending(user):
    user.write(SCRIPT, f"text = open('1.in').read()\nwhile text[-1] != '\\n': pass\n{ANSWER}")
    assert answers(user, "run --no-submit --timeout 30") == RIGHT


def test_each_file_answers_its_own_part_though_one_imports_the_other(user):
    user.write("2021/d1p1.py", "n = list(map(int, open('1.in')))\nprint('Answer 1:', sum(n))")
    assert answers(user) == ["3", "unsolved", "50", "unsolved"]
    user.write("2021/d1p2.py", "from d1p1 import n")
    assert answers(user) == ["3", "unsolved", "50", "unsolved"]
    user.write("2021/d1p2.py", "from d1p1 import n\nprint(max(n))")
    assert answers(user) == RIGHT
    user.write("2021/d1p2.py", "print(")
    assert answers(user) == ["3", "error", "50"]


@posix
def test_a_parts_file_is_watched_before_it_is_there(user):
    user.write("2021/d1p1.py", "print(sum(map(int, open(0))) * 1111)")
    with user.terminal("watch --examples") as terminal:
        terminal.expect("3333")
        for factor, answer in (2222, "4444"), (3333, "6666"):
            user.write("2021/d1p2.py", f"print(max(map(int, open(0))) * {factor})")
            terminal.expect(answer)


@posix
@pytest.mark.real_processes
def test_numpy_is_fed_and_set_up_on_every_save(user):
    pytest.importorskip("numpy")
    code = "import numpy as np\nprint('p1', int(np.loadtxt('input.txt').sum()) * {})"
    setting = "import os, sys\nassert 'numpy' not in sys.modules\nos.environ['OMP_NUM_THREADS'] = '1'\n"
    user.write(SCRIPT, code.format(1111))
    with user.terminal("watch --examples") as terminal:
        terminal.expect("3333")
        for head, factor in ("", 2222), (setting, 3333), (setting, 4444):
            user.write(SCRIPT, head + code.format(factor))
            terminal.expect(f"p1 {3 * factor}")


def test_a_module_that_is_run_from_the_root(user):
    user.write("days/__init__.py", "")
    user.write("days/one.py", "def read(name): return open(name).read()")
    user.write("days/test.txt", "9")
    code = "from days.one import read\nfrom . import one\none.read('days/test.txt')\ntext = read('days/01.txt')"
    user.write("days/d01.py", f"{code}\n{ANSWER}")
    assert answers(user) == RIGHT


READ = "def read(): return open('resources/input.txt').read()"


@pytest.mark.parametrize(
    ("script", "helper", "code"),
    [
        (SCRIPT, "2021/aoc.py", "import aoc\ntext = aoc.read()"),
        (SCRIPT, "lib/aoc/__init__.py", "sys.path.append('../lib')\nfrom aoc import read\ntext = read()"),
        (SCRIPT, "aoc/files.py", "import aoc.files\ntext = aoc.files.read()"),
        (SCRIPT, "aoc/files.py", "from aoc import ints\nfrom aoc import files\ntext = files.read()"),
        ("aoc/day1/__main__.py", "aoc/text.py", "from aoc.text import read\nfrom .. import text as _\ntext = read()"),
    ],
)
def test_a_helper_called_aoc(user, script, helper, code):
    user.write(helper, READ)
    user.write(script, f"{HEAD}{code}\n{ANSWER}")
    assert answers(user) == answers(user, "run --no-submit --timeout 60") == RIGHT
    user.write(helper, f"{READ}\n")
    assert f"{helper} has changed" in user("submit --part 1").err


@pytest.mark.parametrize(
    "tidying",
    [
        "Path('tidy.out').write_text(Path('input.txt').read_text().strip()); os.replace('tidy.out', 'input.txt')",
        "Path('tidy.out').write_text(Path('input.txt').read_text().strip()); os.remove('input.txt')\n"
        "shutil.move('tidy.out', 'input.txt')",
        "for line in fileinput.input('input.txt', inplace=True): print(line.strip())",
    ],
)
def test_a_script_that_tidies_its_input_in_place_leaves_the_real_file(user, tidying):
    user.write("config.yaml", "scripts: 'y{year}/d{day}.py'\n")
    user.write("y2021/input.txt", "mine\n")
    user.write("days/y2021/day01.yaml", "input: example\npart_1: 7")
    head = "import fileinput, os, shutil\nfrom pathlib import Path"
    user.write("y2021/d1.py", f"{head}\n{tidying}\nprint('Part 1:', len(open('input.txt').read().strip()))")
    done = user("run 2021 1 --examples")
    left = {path.name for path in (user.root / "y2021").iterdir() if path.is_file()}
    assert (done.code, left) == (0, {"d1.py", "input.txt"}), done
    assert user.read("y2021/input.txt") == "mine\n"
