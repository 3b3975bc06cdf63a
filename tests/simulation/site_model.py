"""The site as it is, knowing nothing of the product."""

from typing import NamedTuple


def right_answer(text, part):
    """Each input has its own pair, near enough to the others' for a misplaced bound to bite."""
    if text.startswith("example"):
        return 10 * part + int(text[-1])
    return 100 * part + sum(text.encode("ascii")) % 7


class Verdict(NamedTuple):
    kind: str
    message: str
    wait: int = 0


class SiteModel:
    def __init__(self, rng, inputs):
        self.rng, self.inputs = rng, inputs
        self.time = 1_700_000_000
        self.stars = dict.fromkeys(inputs, 0)
        self._closed_until = dict.fromkeys(inputs, 0)

    def accepted(self, user):
        return {part: str(right_answer(self.inputs[user], part)) for part in range(1, self.stars[user] + 1)}

    def judge(self, user, part, answer):
        if (left := self._closed_until[user] - self.time) > 0:
            words = f"You gave an answer too recently. You have {left // 60}m {left % 60}s left to wait."
            return Verdict("too_soon", words, left)
        if part != self.stars[user] + 1:
            return Verdict("wrong_level", "You don't seem to be solving the right level.")
        right = right_answer(self.inputs[user], part)
        if answer == str(right):
            self.stars[user] += 1
            return Verdict("correct", "That's the right answer!")
        kind, hint = "wrong", ""
        if answer.isdigit() and self.rng.random() < 0.7:
            side = "high" if int(answer) > right else "low"
            kind, hint = f"too_{side}", f"; your answer is too {side}"
        wait, words = self.rng.choice([(60, "one minute"), (300, "5 minutes")])
        self._closed_until[user] = self.time + wait
        return Verdict(kind, f"That's not the right answer{hint}. Please wait {words} before trying again.", wait)
