"""With default settings, no day reaches the site, no disturbed or outdated answer is sent, and no tick is false."""

import shutil
import signal
import sysconfig
from pathlib import Path

import pytest

from tests.support.stand_in import ALICE, DROP
from tests.support.user import IDLE, PATIENCE, eventually, posix

DAY = "days/y2021/day01.py"
EXAMPLE = 'input: "3\\n4"\npart_1: 7\n'
SUM = "sum(map(int, self.input))"
SCRIPT = "import sys\nprint('Part 1:', sum(map(int, sys.stdin)))\n"


@pytest.fixture(autouse=True)
def puzzle(user, site):
    user.write("days/y2021/day01.yaml", EXAMPLE)
    return site.add(2021, 1, "20\n30", 50, 70)


def assert_the_mended_day_wins(user, site):
    posts = site.posts
    user.wait(61)
    user.day(f"def part_1(self): return {SUM}")
    user("run 1")
    assert site.posts == [*posts, (1, "50")]


SWALLOWS = """
def part_1(self):
    total = 0
    for number in map(int, self.input):
        try:
            if number == 20:
                print("waiting", flush=True)
                while True:  # a signal just before one long sleep would wait for its end
                    time.sleep(0.01)
            total += number
        except:
            {then}
    return total
"""


@posix
@pytest.mark.parametrize(
    ("above", "then"),
    [("", "pass"), ("", "raise ValueError"), ("signal.signal(signal.SIGINT, lambda *_: 1 / 0)", "pass")],
)
def test_a_swallowed_ctrl_c_sends_and_holds_nothing(user, site, above, then):
    user.day(SWALLOWS.format(then=then), above=f"import signal, time\n{above}")
    with user.start("run 1") as run:
        while b"waiting" not in run.stdout.readline():
            assert run.poll() is None
        run.send_signal(signal.SIGINT)
        run.communicate(timeout=PATIENCE)
    assert (run.returncode, site.posts) == (130, [])
    assert ("No answer for part 1" in user("submit 1").err, site.posts) == (True, [])
    assert_the_mended_day_wins(user, site)


OVERFLOWS = """
import multiprocessing, numpy
def wrapped(numbers):
    return int(sum(numpy.int8(number) * numpy.int8(9) for number in numbers) // 9)
"""


@pytest.mark.parametrize("flags", ["", "--timeout 60"])
@pytest.mark.parametrize("call", ["wrapped(self.input)", "multiprocessing.Pool(1).apply(wrapped, [self.input])"])
def test_an_overflow_puts_the_answer_in_doubt(user, site, call, flags):
    user.day(f"def part_1(self): return {call}", above=OVERFLOWS)
    done = user(f"run 1 {flags}")
    assert (f"held: a number overflowed in {Path(DAY)}, line 5" in done.out, site.posts) == (True, []), done
    assert_the_mended_day_wins(user, site)


@pytest.mark.parametrize("how", ["lost verdict", "browser"])
def test_submit_does_not_move_on_to_part_2_by_itself(user, site, puzzle, how):
    user.day(f"def part_1(self): return {SUM}\ndef part_2(self): return 0")
    user("run 1 --no-submit")
    if how == "browser":
        puzzle.stars = 1
    else:
        site.faults["answer"].append(lambda respond: respond() and DROP)
        assert user("submit 1").code == 3
    posts, done = site.posts, user("submit 1")
    assert (done.code, "has accepted 50 for part 1" in done.out, site.posts) == (0, True, posts)
    user.write("days/y2021/day01.yaml", f"{EXAMPLE}part_2: 27")
    user.day(f"def part_1(self): return {SUM}\ndef part_2(self): return 20 + {SUM}")
    user("run 1")
    assert site.posts == [*posts, (2, "70")]


def assert_stale(user, site, name):
    done = user("submit 1")
    assert (done.code, site.posts) == (2, []), done
    assert (name in done.err, "submit 2021 1 --part 1 --answer" in done.err) == (True, True), done


@pytest.mark.parametrize("setting", ['script_input: "depths.dat"\nscripts: "old/{day}.py"', 'scripts: "new/{day}.py"'])
def test_a_change_of_script_or_input_makes_the_answer_stale(user, site, setting):
    user.write("old/1.py", SCRIPT)
    user.write("new/1.py", SCRIPT)
    user.write("config.yaml", 'year: 2021\nscripts: "old/{day}.py"')
    user("run 1 --no-submit")
    user.write("config.yaml", f"year: 2021\n{setting}")
    assert_stale(user, site, "config.yaml")
    user("run 1")
    assert site.posts == [(1, "50")]


def test_another_setting_leaves_a_scripts_answer_fresh(user, site):
    user.write("old/1.py", SCRIPT)
    user.write("config.yaml", 'year: 2021\nscripts: "old/{day}.py"')
    user("run 1 --no-submit")
    user.write("config.yaml", 'year: 2021\nscripts: "old/{day}.py"\ntimeout: 5')
    assert (user("submit 1").code, site.posts) == (0, [(1, "50")])


READERS = """
import multiprocessing, pathlib, subprocess, sys
def read(mode="r"):
    with open("bonus.txt", mode) as file:
        file.seek(0)
        return file.read()
def child():
    return subprocess.check_output([sys.executable, "-I", "-c", "print(open('bonus.txt').read())"])
def pooled(method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply(read)
def rewritten():
    text = read()
    pathlib.Path("bonus.txt").write_text(text + " ")
    return text
"""
WAYS = ["child()", "pooled('spawn')", pytest.param("pooled('fork')", marks=posix), "read('r+')", "read('a+')"]


def reading(user, way):
    user.day(f"def part_1(self): return {SUM} + int({way}) * (not self.is_example)", above=READERS)
    user.write("bonus.txt", "-9")


@pytest.mark.parametrize("way", [*WAYS, "rewritten()"])
def test_an_edit_of_any_file_that_was_read_makes_the_answer_stale(user, site, way):
    reading(user, way)
    assert "41" in user("run 1 --no-submit").out
    user.write("bonus.txt", "0")
    assert_stale(user, site, "bonus.txt")
    user("run 1")
    if way == "rewritten()":  # nothing shows that the day's own writing did not change its answer
        user("submit 1")
    assert site.posts == [(1, "50")]


@pytest.mark.parametrize("way", WAYS[1:])
def test_what_python_reads_is_watched_exactly(user, site, way):
    reading(user, way)
    user.write("other.txt", "one")
    user("run 1 --no-submit")
    user.write("other.txt", "two")
    user("submit 1")
    assert site.posts == [(1, "41")]


@pytest.mark.parametrize("has_git", [True, False])
def test_what_is_ignored_or_ours_or_markdown_leaves_the_answer_fresh(user, site, has_git):
    reading(user, "child()")
    edited = ["README.md", "days/y2021/day02.yaml", "inputs/2021/02.txt", "built/a.o" if has_git else ".cache/a.o"]
    if has_git:
        user.execute("git", "init")
        user.write(".gitignore", "built/")
    for name in edited:
        user.write(name, "# one")
    user("run 1 --no-submit")
    for name in edited:
        user.write(name, "# two")
    user("submit 1")
    assert site.posts == [(1, "41")]


@pytest.fixture
def command(user):
    user.write("config.yaml", f"year: 2021\nscripts: d{{day}}.prog\ncommand: '\"{user.python}\" -I {{file}}'")
    user.write("d1.prog", "import sys\nprint('Part 1:', eval(open('lib.prog').read())(list(map(int, sys.stdin))))")
    return lambda source: user.write("lib.prog", source)


@posix
def test_the_key_s_refuses_after_an_edit_of_a_commands_second_source(user, site, command):
    command("lambda numbers: min(sum(numbers), 41)")
    with user.terminal("watch 1") as terminal:
        terminal.expect(IDLE)
        command("sum")
        terminal.type("s")
        terminal.expect("lib.prog has changed")
        terminal.expect("--answer")
    assert site.posts == []
    user("run 1")
    assert site.posts == [(1, "50")]


def test_an_unwatched_edit_clears_no_failed_example_but_a_pass_does(user, site, command):
    command("max")
    user.write("notes.txt", "one")
    assert user("run 1").code == 1
    user.write("notes.txt", "two")
    user("run 1 --no-examples")
    assert ("its code has failed example 1" in user("submit 1").err, site.posts) == (True, [])
    command("sum")
    user("run 1")
    assert site.posts == [(1, "50")]


def rebuild_the_container(user):
    shutil.rmtree(user.aocd)
    user.aocd.mkdir()
    user.log_in()
    user.wait(61)


@pytest.mark.parametrize("first", ["run 1", "submit 1 --answer 41"])
def test_a_wrong_guess_outlives_the_home_folder(user, site, first):
    user.day(f"def part_1(self): return min({SUM}, 41)")
    user(first)
    rebuild_the_container(user)
    assert ("ruled out: 41 was too low" in user("run 1").out, site.posts) == (True, [(1, "41")])
    assert_the_mended_day_wins(user, site)


def test_a_guess_for_another_input_rules_nothing_out(user, site):
    user("submit 2021 1 --answer 60")
    rebuild_the_container(user)
    user.log_in(next(token for token in site.accounts if token != ALICE))
    site.add(2021, 1, "30\n30", 60, 70, account="bob")
    user.day(f"def part_1(self): return {SUM}")
    assert user("run 1 --json").verdicts[0] == "correct"


POSTS = {
    "aocd": "import aocd; aocd.submit(7, part='a', day=1, year=2021, reopen=False)",
    "urllib": "from urllib.request import urlopen, Request; urlopen(Request(URL, b'level=1&answer=7', COOKIE))",
    "urllib3": "import os, urllib3; urllib3.ProxyManager(os.environ['https_proxy']).request('POST', URL)",
    "a bare socket": (
        "import os, socket; port = int(os.environ['https_proxy'].rpartition(':')[2]); "
        "socket.create_connection(('127.0.0.1', port)).sendall(b'CONNECT adventofcode.com:443 HTTP/1.1\\r\\n\\r\\n')"
    ),
}
HELPER = f"""\
URL, COOKIE = "https://adventofcode.com/2021/day/1/answer", {{"Cookie": "session={ALICE}"}}
def post():
    %s
def quietly():
    try:
        post()
    except Exception:
        pass
"""


def assert_refused(done, site, connections=0):
    assert (done.code, len(site.proxy_logins), site.posts) == (1, connections, []), done
    assert ('helper.py", line 3' in done.text, "may not reach adventofcode.com" in done.text) == (True, True), done
    assert ("✓ 2021" in done.text, "sitecustomize" in done.text) == (False, False), done


@pytest.mark.parametrize("verb", ["check", "run 1 --examples --offline"])
@pytest.mark.parametrize("library", POSTS)
def test_a_class_cannot_reach_the_site(user, site, library, verb):
    user.write("helper.py", HELPER % POSTS[library])
    user.day(f"def part_1(self): return helper.post() or {SUM}", above="import helper")
    assert_refused(user(verb), site)
    assert_the_mended_day_wins(user, site)


@pytest.mark.parametrize(
    "call",
    [
        "helper.post()",
        "helper.quietly()",
        "import threading; threading.Thread(target=helper.post).start()",
        "import subprocess; subprocess.run([sys.executable, '-c', 'import helper; helper.quietly()'])",
    ],
)
def test_a_script_cannot_reach_the_site(user, site, call):
    user.write("config.yaml", 'year: 2021\nscripts: "d{day}.py"')
    user.write("helper.py", HELPER % POSTS["urllib"])
    user.write("d1.py", f"import helper\n{SCRIPT}{call}")
    assert_refused(user("check"), site)


@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix), "spawn"])
def test_a_pools_worker_cannot_reach_the_site(user, site, method):
    user.write("helper.py", HELPER % POSTS["urllib"])
    pool = f"multiprocessing.get_context({method!r}).Pool(1)"
    user.day(f"def part_1(self): return {pool}.apply(helper.quietly) or {SUM}", above="import helper, multiprocessing")
    assert_refused(user("check"), site)


def test_a_day_cannot_use_the_connection_that_fetched_its_input(user, site):
    user.write("helper.py", HELPER % "from aocd.utils import http; http.post(URL, 'abc', {'answer': '1'})")
    user.day(f"def part_1(self): return {SUM} if self.is_example else helper.post()", above="import helper")
    done = user("run 1")
    assert_refused(done, site, connections=len(site.proxy_logins))


# Each way to resolve a name ends here unless the guard comes first, so a broken guard reaches nobody.
RESOLVER = """
import helper, socket, sys
def unreachable(*_):
    raise OSError("the stubbed resolver was asked")
sys.addaudithook(lambda event, _: event in ("socket.getaddrinfo", "socket.gethostbyname") and unreachable())
socket.socket.connect = unreachable
"""


@pytest.mark.parametrize(
    "call", [POSTS["urllib"], "import socket; socket.socket().connect(('adventofcode.com', 443))"], ids=["http", "tcp"]
)
def test_a_day_cannot_reach_the_site_without_a_proxy(user, site, call):
    user.write("helper.py", HELPER % call)
    user.day(f"def part_1(self): return helper.post() or {SUM}", above=RESOLVER)
    assert_refused(user("run 1 --examples --offline", http_proxy="", https_proxy=""), site)


@pytest.mark.parametrize("cause", ["its code has failed example 1", "ruled out"])
def test_aocds_runner_gets_no_answer_that_we_would_never_send(user, site, cause):
    user.day("def part_1(self): return 41 if not self.is_example else " + ("7" if cause == "ruled out" else "0"))
    if cause == "ruled out":
        user("submit 1 --answer 45")
        rebuild_the_container(user)
    posts, runner = site.posts, (Path(sysconfig.get_path("scripts"), "aoc"), "-y", "2021", "-d", "1")
    assert (cause in user.execute(*runner).err, site.posts) == (True, posts)
    user.day(f"def part_1(self): return {SUM}")
    user.execute(*runner)
    eventually(lambda: site.posts == [*posts, (1, "50")])


@pytest.fixture
def solved(user):
    user.write("inputs/2021/01.txt", "20\n30")
    user.write("inputs/2021/01.yaml", "part_1: 50")


@pytest.mark.parametrize("command", ["aoc run 1", "aoc run 1 --examples", "aoc check", "pytest"])
@pytest.mark.parametrize(
    ("body", "code"),
    [
        (f"def part_1(self): {SUM}", 1),
        (f"def solve(self): {SUM}", 1),
        ("def part_1(self): raise NotImplementedError", 0),
        ("pass", 0),
    ],
)
def test_a_solved_part_that_returns_nothing_has_failed(user, solved, command, body, code):
    user.day(body)
    assert user.execute(user.python, "-m", *command.split()).code == code


@pytest.mark.parametrize("lack", ["a script", "a method", "the input"])
def test_no_tick_while_a_recorded_answer_is_unchecked(user, solved, lack):
    if lack == "a script":
        user.write("config.yaml", 'year: 2021\nscripts: "d{day}p{part}.py"')
        user.write("d1p1.py", SCRIPT)
    else:
        user.day(f"def part_1(self): return {SUM}")
    assert "✓ 2021 day 1" in user("check").out
    user.write("inputs/2021/01.yaml", "part_1: 50\npart_2: 70")
    if lack == "the input":
        (user.root / "inputs/2021/01.txt").unlink()
    done = user("check")
    assert (done.code, "- 2021 day 1" in done.out, "Part 2 is missing" in done.out) == (0, True, True), done
