"""Parts that would take too long, or too much memory."""

import os
import re
import threading
import time
import warnings
from types import SimpleNamespace

import pytest

from aoc.runner import monitor
from aoc.runner.memory import is_to_blame
from aoc.workspace.schema import parse
from tests.support.user import posix

ISOLATION = pytest.mark.parametrize("run", ["run", "run --timeout 60"])
PATIENT = """
    def part_1(self):
        for point in Grid(["." * 500] * 200).find_all("."):
            nap()  # here
"""
NAP = "import time\nfrom aoc import Grid\ndef nap(): time.sleep(0.01)"
GREEDY = """
    def part_1(self):
        kept = []
        while len(kept) < 3000: kept.append(bytearray(b"x") * 10**6); time.sleep(0.001)  # here
    def part_2(self): return 2
"""


@pytest.mark.parametrize("verb", ["run --examples", "check"])
def test_a_timeout_tells_how_long_it_would_have_taken(user, verb):
    user.day(
        f"{PATIENT}\n    def part_2(self):\n        while True: nap()",
        above=NAP,
        examples="input: x\npart_1: 1\npart_2: 1",
    )
    (known, said), (unknown, line) = user(verb, "--timeout", "2", "--json").rows("forecast", "detail")
    assert (known > 500, "of 100,000" in said, unknown, "more" in line) == (True, True, None, False)


@posix
@ISOLATION
def test_the_forecast_is_live_and_ctrl_c_gives_it_with_the_profile_so_far(user, run):
    user.day(PATIENT, above=NAP, input="x")
    with user.terminal(f"{run} --profile") as terminal:
        terminal.expect("01.txt  part 1")
        terminal.expect(" more")
        terminal.type("\x03")
        for words in "Interrupted", "# here", " more", "calls", "nap":
            terminal.expect(words)
        assert terminal.exit_code() == 130


def test_a_timeout_gives_the_profile_so_far(user):
    user.day("def part_1(self):\n  while True: nap()  # here", above=NAP, input="x")
    [(status, detail)] = user("run --part 1 --profile --timeout 0.5 --json").rows("status", "detail")
    assert (status, "# here" in detail, bool(re.search(r"\d+  nap ", detail))) == ("timeout", True, True)


@pytest.mark.parametrize(
    ("words", "config"), [("run --memory 0.15", ""), ("run", "memory: 0.15"), ("check", "memory: .15 GB")]
)
def test_a_part_is_stopped_at_the_memory_limit_and_the_other_goes_on(user, words, config):
    user.write("config.yaml", config)
    user.day(GREEDY, above="import time", examples="input: x\npart_1: 1\npart_2: 2")
    done = user(words, "--json")
    assert (done.code, done.rows("status")) == (1, ["error", "correct"])
    assert ["limit of 150 MB" in done.rows("detail")[0], "# here" in done.rows("detail")[0]] == [True, True]


@pytest.mark.parametrize("flags", ["", "--memory 0.15"])
def test_child_processes_count(user, flags):
    user.write("config.yaml", "memory: 0.15")
    child = "import time; kept = b'x' * 200_000_000; time.sleep(20)"
    user.day(
        f"def part_1(self): return subprocess.call([sys.executable, '-c', {child!r}])", above="import subprocess, sys"
    )
    assert "memory limit" in user(f"run --input - {flags}", stdin=b"x").out


def test_reserved_address_space_is_not_counted_and_zero_is_no_limit(user):
    user.write("config.yaml", "memory: 0.15")
    body = "def part_1(self): kept = {}; time.sleep(0.3); return 1"
    user.day(body.format("mmap.mmap(-1, 10**9)"), above="import mmap, time", input="x")
    assert user("run --memory 0.15").code == 0
    user.day(body.format("b'x' * 200_000_000"), above="import time")
    assert (user("run --memory 0.15").code, user("run --memory 0").code) == (1, 0)


def test_workers_share_the_limit_and_the_largest_is_stopped():
    assert [is_to_blame(6, [5], 10), is_to_blame(5, [6], 10), is_to_blame(6, [3], 10)] == [True, False, False]
    assert not is_to_blame(6, [], 0)


def test_bench_gives_each_parts_own_peak(user):
    user.day("def part_1(self): return len(b'x' * 200_000_000 * len(self.text))\ndef part_2(self): return 1", input="x")
    large, small = user("bench --budget 0.01 --json").rows("peak")
    assert large > 200e6 > 100e6 > small > 0


def test_a_faulty_limit_in_the_config():
    with pytest.raises(Exception, match=r"config\.yaml:1: `memory` must be gigabytes"):
        parse("memory: 500 MB", "config", "config.yaml")


@posix
@pytest.mark.parametrize("moment", ["starting", "sampling"])
def test_a_forked_child_inherits_no_lock_from_the_monitor(monkeypatch, moment):
    lock, is_held = threading.Lock(), threading.Event()

    def work(*_):
        if not is_held.is_set():
            with lock:
                is_held.set()
                time.sleep(0.2)

    def make_estimator(_):
        if moment == "starting":
            work()
        return work

    monkeypatch.setattr(monitor, "QUIET_SECONDS", 0)
    monkeypatch.setattr(monitor, "hooks", lambda: SimpleNamespace(estimators=[make_estimator]))
    with monitor.Monitor(SimpleNamespace(suspended=float, tells_progress=True, memory=0), None, []):
        assert is_held.wait(20)
        with warnings.catch_warnings(action="ignore"):  # of a fork beside a thread
            if not (child := os.fork()):
                os._exit(lock.locked())
    monitor.await_rest()
    assert os.waitpid(child, 0)[1] == 0
