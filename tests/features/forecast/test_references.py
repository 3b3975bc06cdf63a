"""A part cannot tell that it is sampled: what it owns gains no reference, and its variables stay as they are."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event, get_ident

import numpy as np
import pytest

from aoc.features.forecast.sampler import Sampler
from aoc.features.forecast.stack import StackReader, levels
from aoc.runner.monitor import fast_thread_switching
from tests.features.forecast.test_frames import in_function, positions, run


@pytest.fixture
def path(tmp_path):
    return tmp_path / "day.py"


@pytest.mark.parametrize("wrap", [str, in_function], ids=["script", "function"])
def test_an_array_is_resized_while_another_thread_samples(path, wrap):
    if wrap is str and sys.version_info >= (3, 14):
        pytest.skip("NumPy refuses to resize a global here, with no sampler too")
    sampler, part, said, is_over = Sampler(path.__eq__), get_ident(), [], Event()

    def watch():
        while not is_over.is_set():
            said.append(sampler.sample(lambda: sys._current_frames()[part], len(said) / 20))

    source = "import numpy\na = numpy.zeros(1)\nfor i in range(10**9):\n a.resize(i % 9)\n if look(): break"
    with fast_thread_switching(), ThreadPoolExecutor() as pool:
        pool.submit(watch)
        try:
            run(path, wrap(source), lambda _: len(said) > 200)
        finally:
            is_over.set()
    assert any(forecast and forecast.total for forecast in said)


@pytest.mark.parametrize("helper", ["def f(*_): look()", "def f(x, y, z): b = numpy.zeros(1); look(); b.resize(2)"])
def test_no_copy_of_the_variables_is_left_behind(tmp_path, helper):
    source = f"import numpy\n{helper}\na = numpy.zeros(1)\nfor i in range(2): f(1, 2, 3); a.resize(i + 2)"
    assert positions(tmp_path / "day.py", in_function(source)) == [[(0, 2)], [(1, 2)]]


def test_no_frame_is_held_while_files_are_read():
    threads, has_begun, may_return = [], Event(), Event()

    def make():
        array = np.zeros(1)
        threads.append(get_ident())
        has_begun.set()
        may_return.wait()
        return array

    def part():
        array = make()
        array.resize(2)
        return len(array)

    def is_own(_):
        may_return.set()
        length.exception()
        return False

    with ThreadPoolExecutor() as pool:
        length = pool.submit(part)
        has_begun.wait()
        Sampler(is_own).sample(lambda: sys._current_frames()[threads[0]], 1)
    assert length.result() == 2


def test_a_sample_inside_a_profile_function_unbinds_nothing(path):
    hook = "import sys\ndef hook(*_): look()\nsys.setprofile(hook)\n"
    source = hook + "try:\n for i in range(2): abs(i); kept = i\nfinally: sys.setprofile(None)\nassert kept == 1"
    assert [(1, 2)] in positions(path, in_function(source))


def test_variables_that_eval_is_reading_stay(path):
    assert positions(path, in_function("for i in range(1): assert eval('look() or i') == 0")) == [[(0, 1)]]


def test_loops_that_end_by_exceptions_are_sampled_safely(path):
    """Each finalizer gives the sampler a turn while an iterator is being freed."""
    reader, part, seen, is_over = StackReader(path.__eq__), get_ident(), [], Event()

    def watch():
        while not is_over.is_set():
            seen.append(list(levels(reader.calls(lambda: sys._current_frames()[part]))))

    source = (
        "import time\nclass Slow:\n def __del__(self): time.sleep(0)\n"
        "def f():\n for a in [1, Slow()]:\n  for b in range(9):\n   for c in [1, Slow()]: time.sleep(0); 1 / 0\n"
        "for i in range(10**9):\n try: f()\n except ZeroDivisionError: pass\n if look(): break"
    )
    with fast_thread_switching(), ThreadPoolExecutor() as pool:
        watching = pool.submit(watch)
        try:
            run(path, source, lambda _: len(seen) > 1000 or watching.done())
        finally:
            is_over.set()
    watching.result()
    assert any(seen)


def test_no_finalizer_runs_while_the_stack_is_walked(user):
    """In a process of its own, since the fault is a crash."""
    code = """
import gc, sys, threading, time
from aoc.features.forecast.stack import StackReader
class Garbage:
    def __del__(self): time.sleep(0.0001)
def down(depth): return down(depth - 1) if depth else time.sleep(0)
def find_frame():
    garbage = Garbage(); garbage.itself = garbage; del garbage
    return sys._current_frames()[threading.main_thread().ident]
def watch():
    for count in range(500):
        gc.set_threshold(1 + count % 7)
        StackReader(lambda path: False).calls(find_frame)
    print(gc.get_threshold()[0])
(watcher := threading.Thread(target=watch)).start()
while watcher.is_alive(): down(20); [down(3) for _ in "a"]
"""
    done = user.execute(user.python, "-c", code)
    assert (done.code, done.text) == (0, "3\n")
