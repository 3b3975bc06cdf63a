"""Other Pythons, containers, and signals from the shell."""

import json
import os
import signal
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from aoc.runner import machine, memory
from aoc.runner.interpreter import IS_FREE_THREADED
from tests.submit.test_submit import answering
from tests.support.user import NAP, PATIENCE, eventually, is_gone, posix

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has it")
affinity = pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only CPython on Linux has it")
with_a_gil = pytest.mark.skipif(IS_FREE_THREADED, reason="its allocator and its sampling are too unlike PyPy's")

LIKE_PYPY = """
import ctypes, sys
if sys.implementation.name != "pypy":
    sys.pypy_version_info = (7, 3, 19)
    del sys.getrefcount, ctypes.pythonapi
"""
NO_GIL = "import os, sys\nsys._is_gil_enabled = lambda: False\nsys._current_frames = os.abort"
SLOW_LOOP = """
    def part_1(self):
        for step in range(10_000):
            time.sleep(0.01)
"""
WITH_A_CHILD = """
    def part_1(self):
        child = subprocess.Popen(["sleep", "100"])
        Path(f"draft{self.text}").write_text(f"{os.getpid()} {child.pid}")
        os.rename(f"draft{self.text}", f"pids{self.text}")
        WORK
        return 7
"""


def pretend(user, code):
    """Every Python that the user starts runs this first."""
    user.env["PYTHONPATH"] = str(user.write("lib/sitecustomize.py", code).parent)


@contextmanager
def at_work(user, words, work, days=1):
    """The command as a shell's job, and the pids of its workers and their children."""
    numbers = range(1, days + 1)
    for day in numbers:
        above = "import os, subprocess, time\nfrom pathlib import Path"
        user.day(WITH_A_CHILD.replace("WORK", work), above=above, examples=f"input: '{day}'\npart_1: 7", day=day)
    pids = []
    with user.start(words, process_group=0) as command:
        try:
            eventually(lambda: all((user.root / f"pids{day}").exists() for day in numbers))
            pids = [int(pid) for day in numbers for pid in user.read(f"pids{day}").split()]
            yield command, pids
        finally:
            command.kill()
            for pid in (pid for pid in pids if not is_gone(pid)):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


def suspend(command, pids, seconds):
    os.killpg(command.pid, signal.SIGTSTP)
    eventually(lambda: {psutil.Process(pid).status() for pid in (command.pid, *pids)} == {psutil.STATUS_STOPPED})
    time.sleep(seconds)


@posix
@pytest.mark.parametrize("python", [NO_GIL, LIKE_PYPY], ids=["no GIL", "PyPy"])
def test_a_timeout_has_its_line_and_with_a_gil_its_forecast(user, python):
    pretend(user, python)
    user.day(SLOW_LOOP, above="import time", input="x")
    [(status, detail)] = user("run --part 1 --timeout 3 --json").rows("status", "detail")
    assert (status, "time.sleep(0.01)" in detail, "of 10,000" in detail) == ("timeout", True, python != NO_GIL)


@pytest.mark.skipif(not IS_FREE_THREADED, reason="only there is it unsafe to read another thread's frames")
def test_a_part_that_makes_many_calls_does_not_crash_without_a_gil(user):
    above = "def work(n):\n    for k in range(n): n += k\n    return n"
    body = "def part_1(self):\n  for i in range(10**9):\n    for j in range(1000): work(3)"
    user.day(body, above=above, input="x")
    [(status, detail)] = user("run --part 1 --timeout 60 --json").rows("status", "detail")
    assert (status, "work(3)" in detail) == ("timeout", True), detail


def test_a_script_that_is_stopped_leaves_no_copy_of_the_input(user, tmp_path_factory):
    user.env["TMPDIR"] = str(temporary := tmp_path_factory.mktemp("t"))
    user.write("config.yaml", 'year: 2021\nscripts: "{day}.py"')
    user.write("1.py", f"input()\nwhile True: {NAP}")
    user.write("inputs/2021/01.txt", "x")
    assert user("run 1 --part 1 --timeout 1 --json").rows("status") == ["timeout"]
    assert list(temporary.glob("aoc-*")) == []


@with_a_gil
def test_on_pypy_a_sample_does_not_wait_long_for_its_turns(user):
    pretend(user, LIKE_PYPY)
    body = """
        def part_1(self):
            intervals = queue.Queue()
            sys._current_frames = lambda: intervals.put(sys.getswitchinterval()) or {}
            return f"{intervals.get():.0e}"
    """
    user.day(body, above="import queue, sys", input="x")
    assert user("run --part 1 --no-submit --json").rows("answer") == ["5e-05"]


@posix
def test_the_memory_limit_holds_where_ctrl_c_is_ignored(user):
    user.write("config.yaml", "memory: 0.2")
    body = "def part_1(self):\n    held = b'x' * 300_000_000\n    while held: time.sleep(0.01)"
    user.day(body, above="import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)", input="x")
    assert "memory limit of 200 MB" in user("run --part 1").text


def test_stress_says_when_hypothesis_cannot_be_imported(user):
    pretend(user, "import sys\nsys.modules['hypothesis'] = None")
    user.day("def part_1(self): return 1", input="x")
    done = user("stress")
    assert (bool(done.code), "needs Hypothesis" in done.err, "Traceback" in done.text) == (True, True, False)


@pytest.fixture
def container(tmp_path, monkeypatch):
    def fill(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="ascii")

    monkeypatch.setattr(machine, "_ROOT", tmp_path)
    machine.memory_bytes.cache_clear()
    yield fill
    machine.memory_bytes.cache_clear()


@pytest.mark.parametrize(
    ("groups", "caps"),
    [
        ("0::/", {"memory.max": "400000000", "cpu.max": "50000 100000"}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "400000000", "a/cpu.max": "100000 100000"}),
        (
            "4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f",
            {
                "memory/memory.limit_in_bytes": "400000000",
                "cpu,cpuacct/cpu.cfs_quota_us": "100000",
                "cpu,cpuacct/cpu.cfs_period_us": "100000",
            },
        ),
    ],
)
def test_the_defaults_follow_a_containers_caps(container, groups, caps):
    container({"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{name}": text for name, text in caps.items()})
    assert (memory.limit_in_bytes(None), machine.cpus()) == (300_000_000, 1)


@affinity
def test_with_no_cap_the_defaults_follow_the_machine(container):
    container({"proc/self/cgroup": "0::/", "sys/fs/cgroup/memory.max": "max", "sys/fs/cgroup/cpu.max": "max 100000"})
    assert (machine.memory_bytes(), machine.cpus()) == (psutil.virtual_memory().total, len(os.sched_getaffinity(0)))


@affinity
def test_check_on_one_core_has_one_worker(user):
    pretend(user, "import os\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])")
    body = "def part_1(self): Path(f'pid{os.getpid()}').touch(); return 1"
    for day in 1, 2:
        user.day(body, above="import os\nfrom pathlib import Path", examples="input: x\npart_1: 1", day=day)
    assert (user("check").code, len(list(user.root.glob("pid*")))) == (0, 1)


def test_macos_is_not_asked_for_a_share_of_memory(monkeypatch):
    process = psutil.Process()
    monkeypatch.setattr(psutil.Process, "memory_full_info", lambda _: pytest.fail("it can hang"))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert memory._own_share(process) > 0


@posix
@pytest.mark.parametrize(("words", "days"), [("run --part 1", 1), ("run --part 1 --profile", 1), ("check --jobs 2", 2)])
def test_ctrl_z_stops_the_workers_and_their_clocks(user, words, days):
    work = "while not os.path.exists('go'): time.sleep(0.01)"
    with at_work(user, f"{words} --timeout 2 --json", work, days) as (command, pids):
        suspend(command, pids, 2.2)
        os.killpg(command.pid, signal.SIGCONT)
        time.sleep(0.3)
        user.write("go", "")
        rows = json.loads(command.communicate(timeout=PATIENCE)[0])["results"]
    rows = [row for row in rows if row["part"] == 1 and row["source"] == "example"]
    assert [(row["status"], row["seconds"] < 2) for row in rows] == [("correct", True)] * days


@posix
def test_ctrl_z_in_play(user):
    work = "while not os.path.exists('go'): time.sleep(0.01)"
    user.write("inputs/2021/01.txt", "1")
    with at_work(user, "play 2021 1 --timeout 2 --no-submit", work) as (command, pids):
        suspend(command, pids, 2.2)
        os.killpg(command.pid, signal.SIGCONT)
        time.sleep(0.3)
        user.write("go", "")
        verdict = next(line for line in command.stdout if b"  part 1  " in line)
    assert "✓" in verdict.decode()


@posix
def test_the_timeout_still_holds_after_ctrl_z_twice(user):
    with at_work(user, "check --timeout 2", "time.sleep(100)") as (command, pids):
        for _ in range(2):
            suspend(command, pids, 0)
            os.killpg(command.pid, signal.SIGCONT)
            eventually(lambda: psutil.Process(pids[1]).status() != psutil.STATUS_STOPPED)
        assert b"timeout of 2 s" in command.communicate(timeout=PATIENCE)[0]


@posix
@pytest.mark.parametrize("how", [pytest.param("in C", marks=linux), pytest.param("suspended", marks=linux), "thread"])
def test_sigkill_ends_the_workers_and_what_they_started(user, how):
    if how == "thread":
        pretend(user, "import fcntl\nvars(fcntl).pop('F_SETSIG', None)")
    work = "sum(range(10**12))" if how == "in C" else "time.sleep(100)"
    with at_work(user, "check --jobs 2", work, days=2) as (command, pids):
        if how == "suspended":
            suspend(command, pids, 0)
        command.kill()
        eventually(lambda: all(map(is_gone, pids)))


IN_A_FINALIZER = """
import gc, signal, sys, weakref
from aoc.cli import dispatch as cli
from aoc.runner.worker import Worker

def run(worker, job, usual=Worker.run):
    weakref.finalize(set(), lambda: {})
    gc.collect()
    return usual(worker, job)

Worker.run = run
sys.exit(cli.main(["run", "2021", "1", "--part", "1", "--timeout", "60"]))
"""


@posix
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_that_comes_inside_a_finalizer_stops_the_run(user, site, name, code):
    site.add(2021, 1, "mine", 50, 70)
    answering(user, 50)
    done = user.execute(user.python, "-c", IN_A_FINALIZER.format(f"signal.raise_signal(signal.{name})"))
    assert (done.code, site.posts, "Traceback" in done.text) == (code, [], False)


@posix
def test_ctrl_c_inside_a_finalizer_of_the_day_stops_it(user):
    body = """
    def part_1(self):
        weakref.finalize(set(), lambda: os.kill(os.getpid(), signal.SIGINT) or time.sleep(1))
        gc.collect()
        return self.fifty()

    def fifty(self): return 50
    """
    user.day(body, above="import gc, os, signal, time, weakref", input="mine")
    done = user("run --part 1")
    assert (done.code, "in part_1" in done.text, "Exception ignored" in done.text) == (130, True, False)


def test_an_error_inside_a_finalizer_is_shown_and_stops_nothing(user, site):
    site.add(2021, 1, "mine", 50, 70)
    answering(user, 50)
    done = user.execute(user.python, "-c", IN_A_FINALIZER.format("1 / 0"))
    assert (done.code, site.posts, "ZeroDivisionError" in done.err) == (0, [(1, "50")], True)


@posix
def test_a_long_tmpdir(user, tmp_path):
    (folder := tmp_path / ("t" * 120)).mkdir()
    body = "def part_1(self): return len(os.path.basename(tempfile.gettempdir()))"
    user.day(body, above="import os, tempfile", examples="input: x\npart_1: 120")
    user.needs_real_processes = True
    assert user("check --json", TMPDIR=str(folder)).rows("status")[0] == "correct"


@pytest.mark.parametrize(
    ("body", "answers"),
    [
        (
            """
            async def part_1(self): return await asyncio.sleep(0, 1)
            @part(1, "other")
            async def other(self): return await self.part_1()
            async def part_2(self): return sum(await asyncio.gather(self.part_1(), self.other()))
            """,
            ["1", "1", "2"],
        ),
        ("async def solve(self): return 1, await asyncio.sleep(0, 2)", ["1", "2"]),
        (
            """
            async def solve(self):
                later = asyncio.create_task(asyncio.sleep(0.01, 2))
                yield 1
                yield await later
            """,
            ["1", "2"],
        ),
    ],
    ids=["parts", "returned", "yielded"],
)
def test_async_methods_are_awaited(user, body, answers):
    user.day(body, above="import asyncio", input="x")
    done = user("run --variant all --no-submit --json")
    assert (done.rows("answer"), "Warning" in done.err, "Exception" in done.err) == (answers, False, False)


def test_an_async_part_that_fails_shows_only_its_own_line(user):
    user.day("async def part_1(self): return 1 // 0", input="x")
    [detail] = user("run --part 1 --json").rows("detail")
    assert (detail.count("File "), "return 1 // 0" in detail) == (1, True)


def test_load_before_the_day_is_written(user):
    user.write("inputs/2021/05.txt", "a\n\nb\n")
    user.write("days/y2021/day05.yaml", "name: small\ninput: c\nparams: {size: 1}\npart_1: 1")
    code = "import aoc; day = aoc.load(2021, 5); print(type(day), day.blocks, aoc.load(2021, 5, example='small').input)"
    assert user.execute(user.python, "-c", code).text == "<class 'aoc.day.solution.Solution'> [['a'], ['b']] ['c']\n"
    assert not (user.root / "days/y2021/day05.py").exists()


@posix
def test_no_finalizer_runs_while_the_large_stack_is_read_at_ctrl_c(user):
    """On 3.11 it would give the part a turn, in which a call could end and its frame go."""
    code = """
import gc, os, signal, time, traceback
from aoc.runner import large_stack
collecting_in = set()
def part():
    time.sleep(0.1)
    gc.callbacks.append(lambda *_: collecting_in.update(call.name for call in traceback.extract_stack()))
    gc.set_threshold(1)
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(99)
try: large_stack.call(part)
except KeyboardInterrupt: print(collecting_in & {"_place", "_traceback"})
"""
    assert user.execute(user.python, "-c", code).text == "set()\n"
