"""Real frames, read when the code under test calls `look()`."""

import sys
from itertools import count

import pytest

from aoc.features.forecast.sampler import Sampler
from aoc.features.forecast.stack import StackReader, levels


def run(path, source, look, *, saved=None):
    path.write_text(saved or source, encoding="utf-8")
    exec(compile(source, str(path), "exec"), {"look": lambda: look(sys._getframe(1)), "__name__": "__main__"})


def in_function(source):
    return "def part():\n" + "".join(f"    {line}\n" for line in source.splitlines()) + "part()\n"


def positions(path, source):
    reader, seen = StackReader(path.__eq__), []
    run(
        path,
        source,
        lambda frame: seen.append([tuple(level.position) for level in levels(reader.calls(lambda: frame))]),
    )
    return seen


def last_forecast(path, source, **options):
    """Each `look()` takes a tenth of a second."""
    sampler, ticks, seen = Sampler(path.__eq__), count(1), []
    run(path, source, lambda frame: seen.append(sampler.sample(lambda: frame, next(ticks) / 10)), **options)
    return seen[len(seen) // 2]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "day.py"


DAY = "from aoc import Solution\nself = Solution('ab\\ncd\\nef')\n"
GRID = "from aoc import Grid\ngrid = Grid(['.#', '..'])\n"
LOUD = "def fail(*_): raise SystemExit\n"
LAST_POSITIONS = {
    "n = 4\nfor i in range(2, n + 1): look()": [(2, 3)],
    "for i in reversed(range(3)): look()": [(2, 3)],
    "xs = [5, 5, 5]\nfor i, x in enumerate(xs, start=1): look()": [(2, 3)],
    "xs = [5, 6, 5]\nfor x in xs: look()": [(2, 3)],
    "xs = [(1, 2), (1, 3)]\nfor a, b in xs: look()": [(1, 2)],
    "xs = [[1, 2], [1, 3]]\nfor a, b in xs: look()": [(1, 2)],
    "xs = [(1, 2), (1, 2)]\nfor a, b in xs: look()": [(1, 2)],
    "xs = [(1, 2), 'ab']\nfor a, b in xs: look()": [(1, 2)],
    "xs = {(1, 2), (1, 3)}\nfor a, b in xs: look()": [(1, 2)],
    LOUD + "class T(tuple): __getitem__ = fail\nxs = [T('ab'), T('ac')]\nfor a, b in xs: look()": [(1, 2)],
    "xs = {1: 0, 2: 0}\nfor k, v in xs.items(): look()": [(1, 2)],
    "xs = [1, 2, 3]\nfor a, b in zip(xs, xs[1:]): look()": [(1, 2)],
    "from itertools import product\nfor a, b in product(range(2), range(3)): look()": [(5, 6)],
    DAY + "for line in self.input: look()": [(2, 3)],
    DAY + "for i in range(len(self.input)): look()": [(2, 3)],
    DAY + "for line in self.text.splitlines(): look()": [(2, 3)],
    "for i in range(3):\n for j in range(i): look()": [(2, 3), (1, 2)],
    "def f(n):\n for j in range(n): look()\nfor i in range(3): f(2)": [(2, 3), (1, 2)],
    "n = 3\n[look() for i in range(n) for j in range(2)]": [(2, 3), (1, 2)],
    "n = 3\n[[look() for j in range(2)] for i in range(n)]": [(2, 3), (1, 2)],
    "n = 3\nlist(look() for i in range(n))": [(2, 3)],
    "for _ in range(3):\n for _ in range(2): look()": [(2, 3), (1, 2)],
    "for _ in range(3):\n look()\n for _ in range(2): pass": [(2, 3)],
    "for i in range(3):\n i = 0\n look()": [(2, 3)],
    "for i in range(3): pass\nelse: look()": [],
    "n = 3\nfor i in range(n):\n n = 9\n look()": [(2, 3)],
    "xs = [1]\nfor x in xs:\n look()\n if x < 3: xs.append(x + 1)": [],
    "xs = iter([1, 2])\nfor x in xs: look()": [(1, 2)],
    "n = 1\nwhile n:\n for i in range(3): look()\n n = 0": [],
    "def f(n):\n for i in range(n): look(); f(n - 1)\nf(1)": [],
    "def f(n):\n for i in range(n): look()\nlist(map(f, [2, 2]))": [],
    "def g():\n for i in range(3): look(); yield i\nfor x in g(): pass": [],
    LOUD + "class L(list): __len__ = fail\nxs = L([1])\nfor x in xs: look()": [(0, 1)],
    LOUD + "class P: __eq__ = fail\nxs = [P(), P()]\nfor x in xs: look()": [(1, 2)],
    "class D:\n n = property(lambda _: next(once))\nonce = iter([2]); d = D()\nfor i in range(d.n): look()": [(1, 2)],
    GRID + "for p in grid.find_all('.'): look()": [(2, 3)],
    GRID + "for p, cell in grid.items(): look()": [(3, 4)],
    "from collections import deque\nfor x in deque([4, 4]): look()": [(1, 2)],
    GRID + "[look() for p in sorted(grid) if p]": [(3, 4)],
    "once = iter([[4, 5]])\ndef f(): return next(once)\nfor x in f(): look()": [(1, 2)],
    "for i, (a, b) in enumerate(zip('abc', list('de'))): look()": [(1, 2)],
    "for x in set('aab'):\n for y in reversed(tuple('aé')): look()": [(1, 2), (1, 2)],
    "for i in range(2):\n for j in range(i + 1, 5): look()": [(1, 2), (2, 3)],
    "with memoryview(b''):\n for x in 'ab':\n  try: 1 / 0\n  except Exception:\n   for y in b'abc': look()": [
        (1, 2),
        (2, 3),
    ],
    "for x in (y for y in 'ab'):\n for z in 'ab': look()": [],
    "class T(tuple): __len__ = lambda _: next(once)\nonce = iter([1])\nfor x in reversed(T('a')): look()": [],
    "for x in range(10**30):\n look(); break": [],
}


@pytest.mark.parametrize("wrap", [str, in_function], ids=["script", "function"])
@pytest.mark.parametrize(("source", "expected"), LAST_POSITIONS.items())
def test_positions(path, wrap, source, expected):
    assert positions(path, wrap(source))[-1] == expected


def test_a_steady_loop(path):
    forecast = last_forecast(path, "\nfor i in range(100): look()")
    assert forecast.words.startswith("line 2: step ")
    assert forecast.total == pytest.approx(10, rel=0.05)


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("for i in range(100):\n if look(): break", "at most"),
        ("for i in range(100):\n if look(): return", "at most"),
        ("any(look() for i in range(100))", "at most"),
        ("list(look() for i in range(100))", "about"),
        ("for i in range(100):\n look()\n while True: break", "about"),
    ],
)
def test_early_exits(path, source, word):
    assert word in last_forecast(path, in_function(source)).words


@pytest.mark.parametrize("inner", ["range(a, n, a)", "range(n // a)", "xs[::a]"])
def test_a_sieve_is_known_by_its_source(path, inner):
    source = f"n = 100; xs = list(range(n))\nfor a in range(1, 10**6):\n for b in {inner}: look()\n if a == 2: break"
    assert last_forecast(path, source).total is None
    assert last_forecast(path, source.replace(inner, "range(0, n, 2)")).total


def test_a_costly_sample_is_paid_for_by_skipping(monkeypatch):
    spent = []
    monkeypatch.setattr("aoc.features.forecast.sampler.thread_time", lambda: sum(spent))
    sampler = Sampler(lambda _: False)
    for tick in range(1200):
        sampler.sample(lambda: spent.append(0.01), tick / 20)
    assert 0 < sum(spent) < 0.01 * 60


def test_a_saved_file_gives_only_the_line(path):
    source = "for i in range(100): look()"
    assert last_forecast(path, source, saved=source.replace("100", "900"))[:2] == ("line 1", None)


def test_another_file_is_named(path):
    sampler, said = Sampler(lambda file: file.parent == path.parent), []
    helper = compile("look()", str(path.with_name("util.py")), "exec")
    names = {"look": lambda: said.append(sampler.sample(sys._getframe, 1)), "helper": helper}
    exec(compile("exec(helper)", str(path), "exec"), names)
    assert said == [("util.py line 1", None, 0)]


def test_a_failure_stays_inside():
    assert Sampler(lambda _: 1 / 0).sample(sys._getframe, 1) is None


def test_old_values_are_not_kept_alive(path):
    source = "import weakref\nbig = set(); ref = weakref.ref(big)\nfor i in range(1): look()\nbig = 0\nassert not ref()"
    assert positions(path, in_function(source)) == [[(0, 1)]]
