"""`check` and `watch`: the commands that must outlive any day."""

import pytest

from tests.support.user import eventually, is_gone, posix

EXAMPLE = "input: 3\npart_1: 3"
GOOD = "def part_1(self): return self.text"
SPAWN = """
    import ctypes, os, signal, subprocess, sys
    def spawn():
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
        with open("pids", "a", encoding="ascii") as file:
            print(os.getpid(), child.pid, file=file)
"""


def no_process_is_left(user):
    pids = user.read("pids").split()
    eventually(lambda: all(map(is_gone, pids)))
    return len(pids)


def test_every_variant_on_every_example_and_recorded_input(user):
    user.day(f"{GOOD}\n@part(1, 'slow', slow=True)\ndef slow(self): return self.text", examples=EXAMPLE, input="4")
    for name, text in {
        "01.yaml": "part_1: 4",
        "01-eve.txt": "5",
        "01-eve.yaml": "part_1: 6",
        "01-new.txt": "",
    }.items():
        user.write(f"inputs/2021/{name}", text)
    done = user("check --json")
    assert done.code == 1
    assert [row for row in done.rows("name", "variant", "status") if "unsolved" not in row] == [
        ("1", "default", "correct"), ("1", "slow", "correct"),
        ("01.txt", "default", "correct"), ("01-eve.txt", "default", "wrong"),
    ]  # fmt: skip
    assert user("check --variant slow --json").rows("name") == ["1", "01.txt", "01-eve.txt"]
    assert user("check --variant nope").code == 2
    assert "expected 6" in user("check").out
    assert user("status --json").json["days"][0]["seconds"][0] > 0
    assert user("run --input inputs/2021/01-eve.txt --json").rows("expected", source="input") == ["6", None]


@posix
def test_no_day_takes_check_down(user):
    hazards = {
        "sum(range(10**13))": "timeout",
        "os._exit(0)": "error",
        "ctypes.string_at(0)": "error",
        "os.kill(os.getpid(), signal.SIGSTOP)": "timeout",
        "input()": "error",
        "raise KeyboardInterrupt": "error",
        "sys.stdout.close(); os.chdir('/'); sys.exit()": "error",
    }
    for day, hazard in enumerate(hazards, start=1):
        body = f"def part_1(self): spawn(); {hazard}\ndef part_2(self): return 3"
        user.day(body, above=SPAWN, examples=f"{EXAMPLE}\npart_2: 3", day=day)
    user.day(GOOD, above="import time; time.sleep(99)", day=20)
    user.day(GOOD, examples="oops: 1", day=21)
    user.day(GOOD, examples=EXAMPLE, day=22)
    done = user("check --jobs 4 --timeout 1 --json")
    assert done.rows("status") == [
        *(s for status in hazards.values() for s in (status, "correct")),
        "error",
        "correct",
    ]
    assert "sum(range(10**13))" in done.rows("detail")[0]
    assert "string_at" in done.rows("detail")[4]
    assert (done.code, "day21.yaml:1" in done.json["error"]) == (2, True)
    assert no_process_is_left(user) == 2 * len(hazards)


@posix
def test_a_crash_names_its_own_line_and_not_that_of_another_thread(user):
    above = "import ctypes, threading\ndef idle(): threading.Event().wait()"
    body = "def part_1(self):\n  threading.Thread(target=idle).start()\n  ctypes.string_at(0)"
    user.day(body, above=above, examples=EXAMPLE)
    detail = user("check --json").rows("detail")[0]
    assert ("string_at" in detail, "idle" in detail) == (True, False)


def test_a_day_that_tampers_with_its_process_fails_no_other(user):
    user.day(GOOD, above="import math\nmath.floor = None", examples=EXAMPLE)
    user.day("def part_1(self): return math.floor(3.5)", above="import math", examples=EXAMPLE, day=2)
    assert user("check --jobs 1 --json").rows("status") == ["correct", "correct"]


def test_days_run_at_once(user):
    for day, other in (1, 2), (2, 1):
        body = f"def part_1(self):\n    os.mkdir('{day}')\n    while not os.path.exists('{other}'): pass\n    return 3"
        user.day(body, above="import os", examples=EXAMPLE, day=day)
    assert user("check --jobs 2").code == 0


@posix
@pytest.mark.parametrize("verb", ["check", "watch"])
@pytest.mark.parametrize("how", ["ctrl-c", "terminate"])
def test_stopping_leaves_no_process(user, verb, how):
    user.day("def part_1(self):\n    spawn()\n    while True: pass", above=SPAWN, examples=EXAMPLE)
    with user.terminal(verb) as terminal:
        eventually(lambda: (user.root / "pids").exists() and user.read("pids"))
        if how == "ctrl-c":
            terminal.type("\x03")
            terminal.expect("day01.py")
            if verb == "watch":  # the first stops only the part
                terminal.expect("q quit")
                terminal.type("\x03")
            assert terminal.exit_code() == 130
    assert no_process_is_left(user) == 2


@posix
def test_watch(user, site):
    site.add(2021, 1, "fetched", "x", "y")
    user.write("days/util.py", "WORD = 'one'")
    body = "def part_1(self): return WORD + '-' + self.text"
    user.day(body, above="from days.util import WORD")
    site.faults["input"].append((500, ""))
    with user.terminal("watch") as terminal:
        terminal.expect("HTTP 500")
        terminal.expect("Watching.")  # until then, a save that changes nothing is part of this run
        user.write("days/util.py", "WORD = 'one'")
        terminal.expect("one-fetched")
        user.write("days/util.py", "WORD = 'two'")
        terminal.expect("two-fetched")
        user.write("inputs/2021/.swap", "renamed").replace(user.root / "inputs/2021/01.txt")
        terminal.expect("two-renamed")
        user.write("days/y2021/day01.yaml", "oops: 1")
        terminal.expect("unknown key")
        user.write("days/y2021/day01.yaml", "input: e\npart_1: two-e")
        terminal.expect("✓")
        user.day("def broken(")
        terminal.expect("SyntaxError")
        user.day("def part_1(self): spawn(); print('stuck'); sum(range(10**13))", above=SPAWN)
        terminal.expect("stuck")
        user.day(body, above="from days.util import WORD")
        terminal.expect("two-renamed")
        assert no_process_is_left(user) >= 2
    assert site.posts == []
