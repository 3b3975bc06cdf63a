"""An evening with `play`, as a new user spends it. CI runs this again with the wheel, through WALK_PYTHON."""

import os

from tests.support.stand_in import ALICE
from tests.support.user import IDLE, posix

PROSE = (
    "<p>Each line is the weight of a sack. For example:</p><pre><code>9\n9\n9\n</code></pre>"
    "<p>After the elves have repacked them:</p><pre><code>3\n8\n5\n</code></pre>"
    "<p>Together these weigh <code><em>16</em></code>.</p><p>What do yours weigh?</p>",
    "<p>In the same example, the heaviest weighs <code><em>8</em></code>.</p><p>What does yours weigh?</p>",
)
PART_1 = "def part_1(self): return sum(map(int, self.input))\n"
PART_2 = "def part_2(self): return max(map(int, self.input))\n"


@posix
def test_from_init_to_two_stars_through_a_wrong_example_and_a_wrong_answer(user, site):
    def save(body):
        user.day(body, year=2031, day=5)

    user.python = os.environ.get("WALK_PYTHON", user.python)
    user.set_clock("2031-12-05T06:00:00Z")
    site.add(2031, 5, "10\n40\n20\n30", 100, 40, prose=PROSE)
    (user.root / "config.yaml").unlink()
    (user.aocd / "token").unlink()
    assert user("init").code == 0
    assert user("login", stdin=ALICE.encode()).code == 0

    with user.terminal("play") as terminal:
        terminal.expect("weight of a sack")
        terminal.expect(IDLE)
        assert site.kinds == {"settings": 1, "input": 1, "page": 1}
        site.requests.clear()

        save(PART_1.replace("self.input", "self.input[:3]"))  # enough for the example
        terminal.expect("Mend it with the key e")
        terminal.expect(IDLE)
        terminal.type("e")
        terminal.expect("block 2 gives 16")
        for question, reply in ("which?", "2"), ("[16]", ""), ("parameters?", ""), ("Replace it?", ""), ("which?", ""):
            terminal.expect(question)
            assert site.requests == []
            terminal.type(f"{reply}\n")
        terminal.expect("too low")
        terminal.expect(IDLE)
        assert site.kinds == {"page": 1, "answer": 1}
        site.requests.clear()

        save(PART_1)
        terminal.expect("Press s")
        terminal.expect(IDLE)
        terminal.type("s")
        terminal.expect("sending in")
        assert site.requests == []
        user.wait(62)
        terminal.expect("★ accepted")
        terminal.expect("the heaviest")
        terminal.expect("should give 8, on the same input")
        terminal.expect(IDLE)

        save(PART_1 + PART_2)
        terminal.expect("play 2031 6")
        assert terminal.exit_code() == 0
    assert site.posts == [(1, "100"), (2, "40")]
    assert site.kinds == {"page": 3, "answer": 2}
