"""Repositories in their authors' own shapes, through the command line: what is found, and where a new day goes."""

import ast
from textwrap import dedent

import pytest

from tests.support.user import posix

CLASS = """
class Day(Base):
    def part_1(self):
        return int(self.text) * 2
"""
OURS = "from aoc import Solution as Base\n"
DAY_4 = "solutions/2021/day_04/solution.py"
PATTERN = 'scripts: "solutions/{year}/day_{day:02}/solution.py"\n'
PROSE = "<pre><code>1\n2</code></pre><p><code><em>3</em></code></p>", ""


def init(user, files):
    (user.root / "config.yaml").unlink()
    for name, text in files.items():
        user.write(name, dedent(text))
    return " ".join(user("init --year 2021").text.split())


def answers(user, day):
    return user(f"run 2021 {day} --input - --json", stdin=b"7").rows("answer")


@pytest.mark.parametrize(
    ("config", "name"),
    [("", "day05.py"), ("", "days/y2021/day05.rs"), ('scripts: "{year}/{day}.py"', "2021/5.py")],
)
def test_a_file_that_the_new_class_comes_before_is_named(user, config, name):
    user("new 2021 5")
    user.write("config.yaml", config)
    user.write("inputs/2021/05.txt", "7\n")
    user.write(name, "print(1)")
    out = user("run 2021 5").text.replace("\\", "/")
    assert (name in out, "days/y2021/day05.py" in out) == (True, True), out


def test_puzzles_with_a_letter_for_the_part(user):
    init(user, {f"p{name}.py": f"print(input() + '{name}')" for name in ("1a", "1b", "2a")})
    assert (answers(user, 1), answers(user, 2)[0]) == (["71a", "71b"], "72a")


def test_one_day_with_a_file_for_part_2(user):
    init(user, {f"day{day}.py": "print(input())" for day in range(8, 15)} | {"day14_p2.py": "print(input() * 2)"})
    assert answers(user, 14) == ["7", "77"]


def test_init_names_each_file_that_it_leaves(user):
    titles = dict(enumerate(["Sonar", "Password", "Trees", "Seat", "Bag", "Boot", "Jolt", "Ferry", "Bus", "Mask"], 1))
    files = {f"Day{day}/{title}.py": "print(1)" for day, title in titles.items()}
    left = {f"Day{day}/{title}Fast.py": "print(1)" for day, title in titles.items()} | {"Day2/Password2.py": "print(2)"}
    out = init(user, files | left)
    assert [name for name in files | left if name in out] == list(left)


def test_days_that_only_define_things_are_days(user):
    files = {f"aoc2020/q{day:02}.py": "def part_a(text):\n    return 1" for day in range(10, 20)}
    acting = {f"2021/day{day}.py": "print(1)" for day in (1, 2, 3)} | {"aoc2020/day14_anim.py": "print(1)"}
    out = init(user, files | acting)
    assert ("10 of 2020, 3 of 2021" in out, "config.yaml: aoc2020/day14_anim.py Next" in out) == (True, True), out


@pytest.mark.parametrize(
    ("name", "binary"),
    [("src/bin/0{}.rs", "{day:02}"), ("src/bin/day{}/main.rs", "day{day}"), ("src/day0{}.rs", None)],
)
def test_cargo_is_proposed_with_a_name_that_it_knows(user, name, binary):
    out = init(user, {"Cargo.toml": "[package]", name.format(1): "", name.format(3): ""})
    assert (f'--bin {binary}"' in out) if binary else ("command:" not in out and "set `command`" in out)


def test_a_runner_is_named_and_no_command_is_made_up(user):
    base = "class BaseSolution:\n    pass\nclass TextSolution(BaseSolution):\n    pass"
    day = "from ...base import TextSolution\nclass Solution(TextSolution):\n    def part_1(self): return 1"
    out = init(user, {"advent": "import argparse", "solutions/base.py": base, DAY_4: day})
    assert ("The runner may be advent" in out, "set `command`" in out, "command:" in out) == (True, True, False)
    assert "is a script" in user.execute(user.python, "-c", "import aoc; aoc.load(2021, 4)").err


@pytest.mark.parametrize(
    "head",
    [
        OURS,
        "import aoc\nBase = None\nclass Base(aoc.Solution): pass\n",
        "from ...base import Base\n",
        "from ... import Base\n",
        "from solutions.base import *\n",
        "from shared import (\n    Base,\n)\n",
    ],
)
def test_a_class_is_a_class_day_wherever_it_lies(user, head):
    base = "from aoc import Solution\nclass Base(Solution):\n    pass\n"
    modules = {"solutions/base.py": base, "solutions/2021/shared.py": base}
    out = init(user, {DAY_4: head + CLASS, "solutions/__init__.py": "from .base import Base", **modules})
    assert ("only define" in out, answers(user, 4)) == (False, ["14", None])


@pytest.mark.parametrize("pattern", ["code/{day}.py", "{day}. Squid.py", "d{day}/d{day}.py", "d{day}/__init__.py"])
def test_a_class_with_an_awkward_path(user, pattern):
    user.write("config.yaml", f'year: 2021\nscripts: "{pattern}"\ncommand: "false {{file}}"')
    user.write(pattern.format(day=4), OURS + CLASS)
    assert answers(user, 4) == ["14", None]


def test_a_script_that_uses_a_class_day_is_a_script(user):
    user.write("config.yaml", 'scripts: "{year}/{day}.py"')
    user.write("other.py", OURS + CLASS)
    user.write("2021/4.py", "from other import Day\nclass Grid(dict): pass\nprint(input())")
    assert answers(user, 4)[0] == "7"


def test_the_other_commands_take_it_for_a_class(user, site):
    site.add(2021, 4, "7", 14, 1)
    user.write("config.yaml", PATTERN)
    user.write("solutions/base.py", OURS)
    more = "    @part(1, 'b')\n    def b(self): return 14\n    @staticmethod\n    def generate(rng, size): return '8'"
    user.write(DAY_4, f"from aoc import part\nfrom ...base import Base\n{CLASS}{more}")
    user("run 2021 4 --no-submit")
    done = user.execute(user.python, "-c", "import aoc; print(aoc.load(2021, 4).part_1())")
    assert done.out == "14\n"
    assert "16" in user("stress 2021 4").out
    assert "agrees" in user(f"why 2021 4 --part 1 --against {DAY_4}").out
    user.write("solutions/base.py", OURS + "\nX = 1")
    assert "base.py has changed" in user("submit 2021 4 --part 1").err
    user("run 2021 4 --no-submit")
    user.write("config.yaml", PATTERN + "script_input: data.txt")
    assert (user("submit 2021 4 --part 1").code, len(site.posts)) == (0, 1)


@pytest.mark.parametrize(
    ("scripts", "old", "new"),
    [
        ('"{year}/day{day:02}.py"', "", "2021/day05.py"),
        ('"day{day}*.py"', "", "day5.py"),
        ('"{day}{part}.py"', "", "5a.py"),
        ('"Day{day}/Part{part}.py"', "Day4/PartOne.py", "Day5/PartOne.py"),
        ('["old/{day}.py", "new/{day}.py"]', "new/4.py", "new/5.py"),
        ('["{day}.py", "{day}_odd.py"]', "3.py 4_odd.py", "5.py"),
        ('"{day:02}_*/solve.py"', "04_squid/solve.py", "05_stand_in/solve.py"),
    ],
)
def test_new_writes_a_script_where_the_pattern_says(user, site, scripts, old, new):
    site.add(2021, 5, "mine", 50, 70, prose=PROSE)
    user.write("config.yaml", f"year: 2021\nscripts: {scripts}")
    for name in old.split():
        user.write(name, "print(1)")
    user("new 2021 5")
    assert "sys.stdin" in user.read(new)
    done = user("run 2021 5 --json")
    assert (done.code, set(done.rows("status")), site.posts) == (0, {"unsolved"}, [])
    user.write(new, "# mine")
    user("new 2021 5")
    assert (user.read(new), (user.root / "days/y2021/day05.py").exists()) == ("# mine", False)


def test_new_writes_a_class_for_a_year_with_no_pattern_and_beside_classes(user):
    user.write("config.yaml", 'year: 2021\nscripts: "d{day}.py"')
    user.write("d4.py", OURS + CLASS)
    user("new 2020 5")
    user("new 2021 5")
    assert all("(Solution)" in user.read(name) for name in ("days/y2020/day05.py", "d5.py"))


def test_the_template_is_that_of_the_extension(user):
    user.write("config.yaml", 'scripts: "{year}/{day}.js"\ncommand: "node {file}"')
    user.write("days/template.py", "wrong")
    user("new 2021 4")
    user.write("days/template.js", "// $year: $title")
    user("new 2021 5")
    assert user.read("2021/4.js").startswith("// https:")
    assert user.read("2021/5.js") == "// 2021: Day 5"  # there is no site


def test_a_title_is_harmless_in_source_code(user):
    from aoc.features.examples.new_day import scaffold_day
    from aoc.puzzle import Puzzle
    from aoc.site.page import Page
    from aoc.workspace.layout import Config, Workspace

    user.write("days/template.py", "'$title', \"$title\"  # $title")
    page = Page("", ['<h2>--- Day 5: It\'s "A"\\\n<b>{B}</b> &amp; $url */ ---</h2>'], {}, False)
    scaffold_day(Workspace(user.root, Config()), Puzzle(2021, 5), page)
    assert ast.literal_eval(user.read("days/y2021/day05.py")) == ("It\u2019s A B url",) * 2


def test_a_title_is_waited_for(user, site):
    site.add(2021, 5, "mine", 50, 70, prose=PROSE)
    user.set_clock("2021-12-05T04:59:59+00:00")
    user.write("days/template.py", "# $title")
    assert "written when the puzzle unlocks" in user("new 2021 5 --wait").out
    assert user.read("days/y2021/day05.py") == "# Stand-in"


@posix
def test_play_names_the_file_of_each_part(user, site):
    site.add(2021, 5, "mine", 50, 70, stars=1, prose=PROSE)
    user.write("config.yaml", 'scripts: "{year}/{day}/part{part}.py"')
    with user.terminal("play 2021 5") as terminal:
        terminal.expect("wrote 2021/5/part1.py")
        terminal.expect("Write part 2 in 2021/5/part2.py")


def test_a_pattern_is_added_to_a_config_that_has_none(user):
    user.write("config.yaml", "timeout: 5  # mine\n")
    user.write("d1.py", "print(input())")
    assert "Days found: 1" in user("init --year 2021 --scripts d{day}.py").out
    assert user.read("config.yaml") == 'timeout: 5  # mine\nyear: 2021\nscripts: "d{day}.py"\n'
