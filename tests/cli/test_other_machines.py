"""What differs from one Python or installation to another."""

import sys

import pytest

from tests.support.user import REPOSITORY


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the stack be enlarged")
@pytest.mark.parametrize("run", ["run", "run --timeout 60"])
def test_recursion_is_as_deep_as_the_manual_says(user, run):
    above = """
        import functools, sys
        def plain(n): return n and 1 + plain(n - 1)
        @functools.cache
        def cached(n): return n and 1 + cached(n - 1)
    """
    body = """
        def part_1(self):
            from multiprocessing import Pool
            with Pool(1) as pool: return pool.apply(plain, [40_000])
        def part_2(self): return 20_000 if (3, 12) <= sys.version_info < (3, 14, 1) else cached(20_000)
    """
    user.day(body, above=above, input="x")
    assert user(run, "--json").rows("answer") == ["40000", "20000"]


def test_an_interpreter_with_no_gc_freeze(user):
    user.day("def part_1(self): return 1", input="x")
    user.write("lib/sitecustomize.py", "import gc\ndel gc.freeze")
    assert user("run --part 1 --json", PYTHONPATH=str(user.root / "lib")).rows("answer") == ["1"]


def test_the_package_says_that_it_is_typed():
    assert (REPOSITORY / "aoc/py.typed").is_file()


@pytest.mark.parametrize(
    ("is_written", "words"), [(True, "no example, and no input with answers"), (False, "no part is written")]
)
def test_check_with_nothing_to_check_says_why_and_gives_no_tick(user, is_written, words):
    user.day(
        "def part_1(self): return 1" if is_written else "pass", examples="" if is_written else "input: x\npart_1: 1"
    )
    done = user("check")
    assert (done.code, words in done.out, "python -m aoc" in done.out, "✓" in done.out) == (0, True, True, False)
