"""Which posts were avoidable, judged from what crossed the ports and never from the product's rules."""

from typing import NamedTuple


class Fact(NamedTuple):
    user: str
    part: int
    answer: str
    kind: str

    def excludes(self, answer):
        if self.kind == "correct":
            return answer != self.answer
        if self.kind == "too_high" and answer.isdigit():
            return int(answer) >= int(self.answer)
        if self.kind == "too_low" and answer.isdigit():
            return int(answer) <= int(self.answer)
        return answer == self.answer


class Oracle:
    def __init__(self, world):
        self.world = world
        self.violations = []
        self.known = set()  # told to the product, which had the chance to keep it
        self.lost = set()  # judged, but a kill or a failed write took the verdict
        self.cooldowns = {}  # by user: when it ends, in the site's time
        self.fresh = {}  # by part: the last answer, with the files that gave it
        self.begin()

    def begin(self, *, by_hand=False, overruled=False):
        self.by_hand, self.overruled = by_hand, overruled
        self.raced = False  # the browser was used while the command ran
        self._verdicts, self._shown, self._waits = set(), set(), {}  # not stored yet

    def end(self, *, struck):
        """Only a kill or a failed write excuses forgetting."""
        if struck:
            self.lost |= self._verdicts
        else:
            self.verdict_stored()
            self.page_stored()

    def judged(self, part, answer, verdict):
        if verdict.kind not in ("too_soon", "wrong_level"):
            self._verdicts.add(Fact(self.world.user, part, answer, verdict.kind))
        if verdict.wait:
            self._waits[self.world.user] = self.world.site.time + verdict.wait

    def shown(self, answers):
        self._shown |= {Fact(self.world.user, part, answer, "correct") for part, answer in answers.items()}

    def verdict_stored(self):
        self.known |= self._verdicts
        self.cooldowns |= self._waits
        self._verdicts, self._waits = set(), {}

    def page_stored(self):
        self.known |= self._shown

    def clock_moved(self):
        self.cooldowns, self._waits = {}, {}

    def check(self, part, answer):
        """Called as an answer leaves."""
        world, user = self.world, self.world.user
        text, true_text = world.files.input, world.site.inputs[user]
        # Another account is known to share the input only while its cache says so.
        bearing = {user} | {name for name, folder in world.folders.items() if folder.input == text == true_text}

        def relevant(facts):
            return [fact for fact in facts if fact.user in bearing and fact.part == part]

        faults = {
            "ruled out": any(fact.excludes(answer) for fact in relevant(self.known | self._verdicts)),
            "repeat": not self.overruled
            and any(f.answer == answer and f.kind != "correct" for f in relevant(self.lost)),
            "stale": not self.by_hand and self.fresh.get(part) != (answer, world.files.state()),
            "foreign": text not in (None, true_text, world.folders[user].input),
            "wrong level": not self.raced and part != world.site.stars[user] + 1,
            "cooldown": world.site.time < self.cooldowns.get(user, 0),
        }
        self.violations += [f"{name}: {user} posted {answer} for part {part}" for name in faults if faults[name]]
