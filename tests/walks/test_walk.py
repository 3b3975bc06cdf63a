"""The README's tour, as a new user takes it. CI runs this again with the wheel, through WALK_PYTHON."""

import os

from tests.support.stand_in import ALICE
from tests.support.user import posix

EXAMPLE = """\
0,9 -> 5,9
8,0 -> 0,8
9,4 -> 3,4
2,2 -> 2,1
7,0 -> 7,4
6,4 -> 2,0
0,9 -> 2,9
3,4 -> 1,4
0,0 -> 8,8
5,5 -> 8,2
"""
PROSE = (
    f"<pre><code>{EXAMPLE}</code></pre><p>Straight lines: <code><em>5</em></code>.</p>",
    "<p>With diagonals: <code><em>12</em></code>.</p>",
)
MINE = "10,10 -> 30,10\n20,10 -> 40,10\n10,8 -> 14,12\n11,8 -> 15,12\n20,10 -> 22,10"
VENTS = """
    def overlaps(self, diagonals):
        seen = Counter()
        for x, y, x2, y2 in map(ints, self.input):
            dx, dy = (x2 > x) - (x2 < x), (y2 > y) - (y2 < y)
            if diagonals or not (dx and dy):
                seen.update((x + i * dx, y + i * dy) for i in range(max(abs(x2 - x), abs(y2 - y)) + 1))
        return sum(count > 1 for count in seen.values())
    def part_1(self): return self.overlaps(False)
"""


@posix
def test_from_init_to_two_stars(user, site):
    def save(body):
        user.day(body, above="from collections import Counter\nfrom aoc import ints", day=5)

    user.python = os.environ.get("WALK_PYTHON", user.python)
    site.add(2021, 5, MINE, 11, 13, prose=PROSE)
    (user.root / "config.yaml").unlink()
    (user.aocd / "token").unlink()
    assert user("init").code == 0
    assert "4512" in user("run 2021 4").out
    assert user("login", stdin=ALICE.encode()).code == 0
    assert "play 2021 5" in user("new 2021 5").out
    assert "Straight lines" in user("read").out

    with user.terminal("watch") as terminal:
        terminal.expect("unsolved")
        save(VENTS.replace("count > 1", "count == 2"))  # passes the example, where no three lines meet
        terminal.expect("✓")
        terminal.expect("Watching")
    assert "too low" in user("run").out
    save(VENTS)
    assert "cooldown" in user("run").out
    user.wait(60)
    assert "read 2021 5" in user("run").out

    assert "With diagonals" in user("read").out
    user("new 2021 5")
    save(VENTS + "    def part_2(self): return self.overlaps(True)")
    assert "★ accepted" in user("run").out
    assert site.posts == [(1, "8"), (1, "11"), (2, "13")]
    assert "5 ★★" in user("status").out
    tests = user.execute(user.python, "-m", "pytest")
    assert (tests.code, "25 passed" in tests.out) == (0, True)
