"""Finding a repository's layout, and the patterns that describe it. The layouts are invented."""

import pytest

from aoc.features.scripts.finding import ScriptWorkspace
from aoc.features.scripts.survey import guess_year, list_files, survey
from aoc.puzzle import Puzzle
from aoc.workspace.config_schema import settings
from aoc.workspace.layout import Config
from aoc.workspace.selection import parse_words
from aoc.workspace.yaml_nodes import Problem

TITLES = {1: "Cold Start", 2: "Two Sledges", 3: "A Long Wait", 7: "Owls", 11: "Snow 9000", 12: "Mittens", 21: "Bells"}
# A day's own files, then after | those that lie beside them.
LAYOUTS = [
    "day{d}.py | test_day{d}.py, template.py, utils/md5.py, day{d}_vis.py",
    "{y}/{d}.py | .venv/lib/{y}/{d}.py",
    "{y}/{dd}/solution.py | {y}/{dd}/utils.py, {y}/{dd}/__init__.py, old/{y}/{dd}.py",
    "{dd}/1.py, {dd}/2.py",
    "{d}/01.py, {d}/02.py",
    "{dd}a.py, {dd}b.py",
    "{dd}1.py, {dd}2.py",
    "day{d}/first.py, day{d}/second.py",
    "d{dd}p1.py, d{dd}p2.py",
    "src/p{dd}.py",
    "{dd}-1.py, {dd}-2.py",
    "day{d}.1.py, day{d}.2.py",
    "Day {d}/Part One.py, Day {d}/Part Two.py",
    "day_{dd}/partA.py, day_{dd}/partB.py | day_{dd}/common.py",
    "day{d}/part1/main.py, day{d}/part2/main.py",
    "part1/day{d}.py, part2/day{d}.py",
    "day{d}/puzzle1.py, day{d}/puzzle2.py",
    "day{d}/{d}a.py, day{d}/{d}b.py",
    "day{d}.py, day{d}b.py",
    "day{dd}/solve.py, day{dd}/solve2.py",
    "{dd}_{t}.py, {dd}_{t}_part2.py",
    "{y}/{dd}. {T}.py",
    "{y}/Day {d} - {T}/{t}.py | {y}/Day {d} - {T}/test_{t}.py",
    "{dd}-{t}/part1.py, {dd}-{t}/part2.py",
    "day{dd}/{t}_1.py, day{dd}/{t}_2.py",
    "day{dd}/{t}.py | day{dd}/helpers.py",
    "{T}/day{d}.py",
    "{t}_day{d}.py",
    "aoc{y}{dd}.py",
    "{y}-12-{dd}.py",
    "{y}/12/{dd}/code.py",
    "aoc{yy}/day{dd}.py",
    "{yy}/{dd}.py",
    "y{yy}d{dd}.py",
    "AoC{y}_{d}.py",
    "day{dd}/{y}.py",
    "week{w}/day{d}.py",
    "tag{dd}/teil1.py, tag{dd}/teil2.py",
    "problem{d:03}.py",
    "pkg/day{dd}/__main__.py | pkg/day{dd}/part1.py, pkg/day{dd}/part2.py",
    "solutions/day{dd}/__init__.py",
    "{y}/day{dd}/index.js",
]


def make(root, *names, text="print(1)\n"):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def found(root, year=2020):
    patterns = survey(root, list_files(root), year).patterns
    return taken(ScriptWorkspace(root, Config(year=year, scripts=tuple(patterns))))


def taken(workspace):
    return {day: list(map(workspace.name_of, workspace.day_files(day))) for day in workspace.written()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_found(tmp_path, layout):
    expected = {}
    for day, title in TITLES.items():
        words = {"y": 2020, "yy": 20, "d": day, "dd": f"{day:02}", "w": day // 7 + 1, "T": title}
        own, _, beside = layout.format(t=title.lower().replace(" ", "_"), **words).partition(" | ")
        expected[Puzzle(2020, day)] = own.split(", ")
        make(tmp_path, *own.split(", "), *filter(None, beside.split(", ")))
    assert found(tmp_path) == expected


def test_a_layout_that_changes_between_years_and_days(tmp_path):
    days = {
        (2018, 4): ["2018/4.py"],
        (2019, 1): ["2019/day01/a.py", "2019/day01/b.py"],
        (2019, 2): ["2019/day02/both.py"],
        (2019, 3): ["2019/day03/a.py"],
        (2020, 9): ["Day9.py"],
    }
    make(tmp_path, *(name for names in days.values() for name in names))
    assert found(tmp_path) == days


def test_files_that_only_define_things_give_way(tmp_path):
    make(tmp_path, "day3/main.py", "day4/main.py", text="def main():\n    print(1)\n")
    make(tmp_path, "day3/go.py", "day4/go.py")
    assert found(tmp_path) == {(2020, 3): ["day3/go.py"], (2020, 4): ["day4/go.py"]}


def test_another_kind_of_project_has_no_layout(tmp_path):
    make(tmp_path, "app/0001_initial.py", "md5.py", *(f"chapter{n}.py" for n in range(9)), "e/pyvenv.cfg", "e/day1.py")
    assert found(tmp_path, None) == {}
    assert survey(tmp_path, list_files(tmp_path), None).patterns == []


@pytest.mark.parametrize(
    ("folder", "readme", "year"),
    [("aoc-2019", "", 2019), ("AoC22", "", 2022), ("x", "# Advent of Code 2017", 2017), ("aoc-2018-2019", "", None)],
)
def test_the_year(tmp_path, folder, readme, year):
    make(tmp_path / folder, "README.md", text=readme)
    assert (guess_year(tmp_path / folder, ["README.md"]) or [None])[0] == year


def test_a_star_takes_the_plainest_and_no_piece_of_a_number(tmp_path):
    make(tmp_path, "day1_owls.py", "day1_owls_fast.py", "day12.py", "day1_test.py")
    workspace = ScriptWorkspace(tmp_path, Config(year=2020, scripts=("day{day}*.py",)))
    assert taken(workspace) == {(2020, 1): ["day1_owls.py"], (2020, 12): ["day12.py"]}
    assert workspace.remarks_on(Puzzle(2020, 1))[0].endswith("day1_owls_fast.py.")


def test_a_helper_does_not_stand_in_for_a_missing_part(tmp_path):
    make(tmp_path, "3/partA.py", "3/grid.py")
    workspace = ScriptWorkspace(tmp_path, Config(year=2020, scripts=("{day}/part{part}.py", "{day}/*.py")))
    assert workspace.script_files(Puzzle(2020, 3)) == {1: tmp_path / "3/partA.py"}


def test_a_command_keeps_a_windows_path():
    text = 'scripts: "{year}/{day}.js"\n' + r"""command: '"C:\My Tools\node.exe" bin\run {file} {day:02}'"""
    assert settings(text)["command"] == (r"C:\My Tools\node.exe", r"bin\run", "{file}", "{day:02}")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("a {nme}", "nothing else"),
        ("a {file.x}", "nothing else"),
        ('a "b', "quote"),
        ("a < b", "shell"),
        (" ", "name a"),
    ],
)
def test_a_faulty_command(command, words):
    with pytest.raises(Problem, match=words):
        settings(f"scripts: '{{year}}/{{day}}.js'\ncommand: '{command}'")


def test_a_command_needs_scripts():
    with pytest.raises(Problem, match="`scripts` names"):
        settings("command: node {file}")


def test_a_bare_init_takes_a_repository_and_runs_nothing(user):
    root = user.root / "aoc-2020"
    make(root, "day3.py", "day4.py", "day4_fast.py", text="open('ran', 'w')\nprint(input())\n")
    out = user("init", cwd=root).out
    assert "2 of 2020" in out
    assert "day4_fast.py" in out
    assert {path.name for path in root.iterdir() if path.suffix != ".py"} == {"config.yaml", ".gitignore", "inputs"}
    assert user("run day3.py --part 1 --input - --json", stdin=b"7", cwd=root).rows("answer") == ["7"]
    make(root, "2019/05.py")
    before = (root / "config.yaml").read_bytes()
    assert '- "{year}/{day:02}.py"' in user("init", cwd=root).out
    assert (root / "config.yaml").read_bytes() == before


def test_init_shows_the_lines_for_a_config_that_is_there(user):
    make(user.root, "2020/day3.py")
    assert 'scripts: "{year}/day{day}.py"' in user("init").out
    assert (user.read("config.yaml"), (user.root / "days").exists()) == ("", False)


def test_init_says_what_to_type(user):
    make(user.root, "a/day3.py", "b/day_one.py", "b/day_two.py", "b/day_six.py", "c/2020/day3.js")
    assert "--year 2021" in user("init a").err
    assert "--scripts" in user("init b").err
    assert not list(user.root.glob("*/config.yaml"))
    assert "1 of 2019" in user("init a --year 2019").out
    assert 'command: "node {file}"' in user("init c").out


def test_a_day_in_another_language_is_named_by_its_file(tmp_path):
    make(tmp_path, "2020/3.go", "2020/3.in")
    workspace = ScriptWorkspace(tmp_path, Config(scripts=("{year}/{day}.*",), command=("go", "run", "{file}")))
    assert parse_words(workspace, [str(tmp_path / "2020/3.go")]) == (2020, [Puzzle(2020, 3)])


def test_pytest_collects_a_day_of_two_files_once(user):
    user.write("config.yaml", 'scripts: "{year}/{day}{part}.py"')
    user.write("days/y2020/day03.yaml", "input: '7'\npart_1: 7\n")
    make(user.root, "2020/3a.py", "2020/3b.py", text="print(input())")
    for paths in ((), ("2020/3b.py",), ("2020/3b.py", "2020/3a.py")):
        assert user.execute(user.python, "-m", "pytest", "--co", "-q", *paths).out.count("part_1") == 1
