"""A few random histories through the real command line and files. tests/simulation plays thousands, in memory."""

import re
from random import Random

import pytest

from tests.submit.test_submit import answering
from tests.support.stand_in import ALICE, BOB, DROP, article

RIGHT = {1: 50, 2: 70}
STEPS = 14


class Model:
    """Knows only what the site has told the runner, and watches every POST."""

    def __init__(self, user, site, puzzle):
        self.user, self.site, self.puzzle = user, site, puzzle
        self.still_open = {part: set(range(200)) for part in RIGHT}
        self.free_at = 0
        self.token = ALICE
        self.fault = None
        self.posted_without_verdict = False
        self.violations = []

    def on_post(self, respond):
        part, answer = self.site.posts[-1]
        rules = {
            "solved, or out of order": part != self.puzzle.stars + 1,
            "ruled out": int(answer) not in self.still_open[part],
            "too soon": self.user.now() < self.free_at,
            "foreign": self.token != ALICE,
            "again after a fault": self.posted_without_verdict,
        }
        self.violations += [(rule, part, answer) for rule, broken in rules.items() if broken]
        fault, self.fault = self.fault, None
        if fault:
            self.posted_without_verdict = True
            return respond() and DROP if fault == "lost" else fault
        reply = respond()
        self.hear(part, int(answer), reply[1])
        return reply

    def hear(self, part, answer, words):
        if "too high" in words:
            self.still_open[part] -= set(range(answer, 200))
        if "too low" in words:
            self.still_open[part] -= set(range(answer + 1))
        if left := re.search(r"have (?:(\d+)m )?(\d+)s", words):
            self.free_at = self.user.now() + 60 * int(left[1] or 0) + int(left[2])
        elif "before trying again" in words:
            self.free_at = self.user.now() + (60 if "one minute" in words else 300)

    def command(self, words):
        self.posted_without_verdict = False
        self.user.log_in(self.token)
        return self.user(words)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.long
def test_nothing_forbidden_is_posted_and_the_right_answer_gets_through(user, site, seed):
    rng = Random(seed)
    puzzle = site.add(2021, 1, "mine", *RIGHT.values())
    site.add(2021, 1, "bob's", 1, 2, account="bob")
    model = Model(user, site, puzzle)
    site.faults["answer"] = [model.on_post] * 100
    answering(user, 50)
    user("run --no-submit")

    def guess(part):
        return RIGHT[part] + rng.choice([-20, -20, -5, -1, 0, 1, 5, 20, 20])

    for _ in range(STEPS):
        user.wait(rng.choice([0, 0, 30, 70, 310]))
        model.token = BOB if rng.random() < 0.1 else ALICE
        model.fault = rng.choice([None] * 8 + ["lost", DROP, (500, "x"), article("Hmm.")])
        if rng.random() < 0.12:  # a guess in the browser
            site.judge(puzzle, level := min(puzzle.stars + 1, 2), str(rng.choice([RIGHT[level], 199])))
        if rng.random() < 0.7:
            answering(user, guess(1), guess(2))
            model.command(rng.choice(["run", "run", "run --part 2"]))
        else:
            part = rng.choice([1, 2])
            model.command(rng.choice(["submit", f"submit --part {part} --answer {guess(part)}"]))

    model.token, model.fault = ALICE, None
    user.wait(310)
    answering(user, *RIGHT.values())
    assert model.command("run").code == 0
    assert (model.violations, puzzle.stars) == ([], 2)
    assert user.read("inputs/2021/01.yaml") == "part_1: 50\npart_2: 70\n"
