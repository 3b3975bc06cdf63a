"""A user's plugins, and the recipes in docs/plugins.md."""

import os
import re
from textwrap import dedent

import pytest

from tests.support.user import IDLE, REPOSITORY, eventually, posix

PAGE = (REPOSITORY / "docs/plugins.md").read_text(encoding="utf-8")
COMMIT, NOTIFY, OPEN = re.findall(r"(?s)```python\n(.*?)```", PAGE)
TELL = "@plugin.on_star\ndef tell(star): print('told', star.year, star.day, star.part, repr(star.answer))\n"
TOLD = ["told 2021 1 1 '111'", "told 2021 1 2 '222'"]
TILES = '''
@plugin.command
def tiles(words):
    """draw the tiles

    At length."""
    print(words)
    return 7
'''


@pytest.fixture
def day(user, site):
    """A day that is ready to win both stars. Its examples have other answers than its input."""
    body = "def part_1(self): return 111 * len(self.input)\ndef part_2(self): return 222 * len(self.input)"
    user.day(body, examples='- {input: "a\\nb\\nc", part_1: 333, part_2: 666}')
    return site.add(2021, 1, "mine", 111, 222)


def write(user, *pieces):
    user.write("days/plugin.py", "import os, sys; from aoc import plugin\n" + "\n".join(map(dedent, pieces)))


def install(user, code):
    folder = user.home / "site-packages"
    (info := folder / "aoc_tiles-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: aoc-tiles\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[aoc_evening]\ntiles = aoc_tiles\n")
    (folder / "aoc_tiles.py").write_text("from aoc import plugin\n" + code)
    user.env["PYTHONPATH"] += os.pathsep + str(folder)
    return info


def fake_program(user, name):
    """Put a program on the path, and return the file in which it notes its arguments."""
    program, log = user.home / name, user.home / "calls"
    program.write_text(f'#!/bin/sh\necho "$@" >> "{log}"\n')
    program.chmod(0o755)
    log.touch()
    user.env["PATH"] = f"{user.home}{os.pathsep}{user.env['PATH']}"
    return log


def told(done):
    return re.findall("told .*", done.text)


def test_each_star_is_told_once_after_it_is_recorded(user, day):
    write(user, TELL, "@plugin.on_star\ndef look(star): assert star.answer in open('inputs/2021/01.yaml').read()")
    done = user("run 2021 1 --json")
    assert (done.code, done.verdicts, told(done)) == (0, ["correct", "correct"], TOLD)
    assert "failed" not in done.text
    assert told(user("run 2021 1")) == []


def test_submit_tells_of_a_star_but_not_of_a_wrong_answer(user, day):
    write(user, TELL)
    user("run 2021 1 --no-submit")
    assert told(user("submit 2021 1")) == TOLD[:1]
    assert told(user("submit 2021 1 --answer 5")) == []
    user.wait(100)
    assert told(user("submit 2021 1 --answer 222")) == TOLD[1:]


def test_a_star_that_was_won_elsewhere_is_not_told(user, day):
    day.stars = 1
    write(user, TELL)
    assert told(user("run 2021 1")) == TOLD[1:]


@pytest.mark.parametrize("fault", ["1 / 0", "sys.exit(3)", "sys.exit()", "os.chdir('..'); 1 / 0", "star.answer = '9'"])
def test_a_hook_that_fails_costs_no_verdict_and_no_later_star(user, day, fault):
    write(user, f"@plugin.on_star\ndef bad(star):\n    {fault}", TELL)
    done = user("run 2021 1")
    assert (done.code, day.stars, done.out.count("★ accepted"), told(done)) == (0, 2, 2, TOLD)
    assert re.findall(r'File ".*[/\\](.*)", line (\d+)', done.text) == [("plugin.py", "4")] * 2
    assert fault in done.text


@pytest.mark.parametrize("fault", ["import absent", "def oops(:", "sys.exit(3)", "plugin.key('ab')"])
def test_a_file_that_fails_to_import_shows_its_line_once(user, day, fault):
    write(user, fault)
    done = user("run 2021 1")
    assert (done.code, day.stars, done.out.count("★ accepted")) == (0, 2, 2)
    assert re.findall(r'File ".*[/\\](.*)", line (\d+)', done.text) == [("plugin.py", "2")]
    helped = user("--help")
    assert (helped.code, fault in helped.err, "every night" in helped.out) == (1, True, True)


def test_a_plugin_cannot_reach_the_site(user, site, day):
    stand_in = user.env["https_proxy"].removeprefix("http://")
    reach = f"""
        from http.client import HTTPSConnection
        @plugin.on_star
        def reach(star):
            connection = HTTPSConnection({stand_in!r})
            connection.set_tunnel("adventofcode.com")
            connection.request("GET", "/2021/day/9")
    """
    write(user, reach)
    assert user("run 2021 1").text.count("may not reach") == 2
    assert day.stars == 2
    assert "/2021/day/9" not in [request.path for request in site.requests]


def test_a_plugin_and_a_day_can_share_code(user, day):
    user.write("days/util.py", "WORD = 'shared'")
    write(user, "from days.util import WORD\nprint(WORD)", TELL)
    user.write("days/y2021/day01.py", "import days.plugin\n" + user.read("days/y2021/day01.py"))
    assert told(user("run 2021 1")) == TOLD


def test_a_plain_run_of_a_solved_day_loads_no_plugin(user, day):
    write(user, "print('own loaded')")
    install(user, "print('installed loaded')")
    assert user("run 2021 1").text.count("loaded") == 2
    done = user.execute(user.python, "-X", "importtime", "-m", "aoc", "run", "2021", "1")
    assert done.code == 0
    assert not re.search(r"(own|installed) loaded|aoc\.runner\.plugins|importlib\.metadata", done.text)


def test_a_command_has_its_words_its_code_and_its_help(user):
    write(user, TILES)
    done = user("tiles 2021 --json", "a b")
    assert (done.code, done.out) == (7, "['2021', '--json', 'a b']\n")
    assert user("tiles --help").out == "draw the tiles\n\nAt length.\n"
    assert re.search(r"from your plugins:\n  tiles +draw the tiles\n", user("--help").out)
    assert "Did you mean `tiles`?" in user("tile --json").json["error"]


@pytest.mark.parametrize(
    ("body", "code"), [("pass", 0), ("return -1", 255), ("sys.exit(4)", 4), ("sys.exit()", 0), ("1 / 0", 1)]
)
def test_how_a_command_ends(user, body, code):
    write(user, f"@plugin.command\ndef go(words): {body}")
    done = user("go")
    assert (done.code, "line 3, in go" in done.err) == (code, code == 1)


@pytest.mark.parametrize("name", ["run", "bench", "help"])
def test_a_taken_name_is_an_error_that_spares_the_other_hooks(user, name):
    write(user, f"@plugin.command\ndef {name}(words): pass", TILES)
    done = user("--help")
    assert (done.code, "draw the tiles" in done.out) == (2, True)
    assert f"plugin.py, line 2: the command `{name}` is taken" in done.err


def test_an_installed_plugin_works_even_if_the_day_imports_it(user, day):
    install(user, TELL + TILES)
    user.write("days/y2021/day01.py", "import aoc_tiles\n" + user.read("days/y2021/day01.py"))
    assert told(user("run 2021 1")) == TOLD
    assert user("tiles", cwd=user.home).code == 7  # with no workspace


def test_an_installed_plugin_that_fails_shows_its_own_line(user):
    install(user, "1 / 0")
    write(user, TILES)
    done = user("tiles")
    assert (re.findall(r'File ".*[/\\](.*)", line (\d+)', done.err), done.out) == ([("aoc_tiles.py", "2")], "[]\n")


@pytest.mark.parametrize("entry", ["tiles = absent", "tiles", "tiles = ?"])
def test_a_broken_entry_point_costs_no_star(user, day, entry):
    (install(user, "") / "entry_points.txt").write_text(f"[aoc_evening]\n{entry}\n")
    write(user, TELL)
    done = user("run 2021 1")
    assert (done.code, told(done), "A plugin has failed" in done.text) == (0, TOLD, True)


def test_the_recipe_that_commits(user, day):
    def git(words):
        return user.execute("git", *words.split()).out.splitlines()

    user.write("days/plugin.py", COMMIT)
    user.write("notes.txt", "not yet")
    for words in "init", "config user.name Alice", "config user.email alice@example.com", "add notes.txt":
        git(words)
    user("run 2021 1", cwd=user.root / "days/y2021")
    assert git("log --format=%s") == ["Solve 2021 day 1, part 2", "Solve 2021 day 1, part 1"]
    assert git("ls-tree -r --name-only HEAD") == ["days/plugin.py", "days/y2021/day01.py", "days/y2021/day01.yaml"]


@posix
def test_the_recipe_that_notifies(user, day):
    log = fake_program(user, "notify-send")
    user.write("days/plugin.py", NOTIFY)
    user("run 2021 1")
    assert log.read_text() == "Day 1, part 1 is solved\nDay 1, part 2 is solved\n"


@posix
def test_key_the_recipe_that_opens_the_puzzle(user, day):
    log = fake_program(user, "browser")
    user.env["BROWSER"] = "browser"
    user.write("days/plugin.py", OPEN)
    with user.terminal("watch 2021 1") as terminal:
        terminal.expect(IDLE)
        terminal.type("?")
        terminal.expect("open the puzzle in a browser")
        terminal.type("o")
        eventually(lambda: log.read_text() == "https://adventofcode.com/2021/day/1\n")


@posix
def test_key_that_is_taken_or_fails_leaves_the_loop_running(user, day):
    write(user, "@plugin.key('q')\ndef mine(puzzle): pass", "@plugin.key('o')\ndef bad(puzzle): sys.exit(puzzle.year)")
    with user.terminal("watch 2021 1") as terminal:
        terminal.expect("line 2: the key `q` is taken")
        terminal.expect(IDLE)
        terminal.type("o")
        terminal.expect("line 5, in bad")
        terminal.expect("SystemExit: 2021")
        terminal.type("q")
        terminal.exit_code()


@pytest.mark.parametrize("letter", "q?w")
def test_key_that_is_taken_is_told_by_help(user, letter):
    write(user, f"@plugin.key({letter!r})\ndef mine(puzzle): pass")
    assert f"the key `{letter}` is taken" in user("--help").err
