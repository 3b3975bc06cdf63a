"""Which posts were avoidable, judged from what crossed the ports and never from the product's rules."""

from typing import NamedTuple

from tests.simulation.disk import EXAMPLES
from tests.simulation.witness import Witness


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
        self.unheard = set()  # each user, part and answer that has left, and got no reply
        self.wrong_guesses = set()  # those that the product had the chance to keep in the workspace too
        self.unfinished = set()  # each part and answer that Ctrl-C cut short
        self.witness = Witness(world.disk)
        self._writers = {}  # by a file of evidence: the attempt after which it was written
        self.begin()

    def begin(
        self, *, by_hand=False, asked_for=False, is_unasked=False, submit="auto", on_screen=None, names_part=True
    ):
        self.by_hand, self.asked_for, self.is_unasked, self.submit = by_hand, asked_for, is_unasked, submit
        self.on_screen, self._first_input = on_screen, self.world.disk.input
        self.said_yes = self._is_blind = self._is_interrupted = False
        self._is_for_part_1 = not names_part and 1 not in self.world.disk.answers  # as far as the user can tell
        self._guesses = set()
        self.witness.begin()
        self.raced = False  # the browser was used while the command ran
        self._verdicts, self._shown, self._waits = set(), set(), {}  # not stored yet

    def end(self, *, struck):
        """Only a kill or a failed write excuses forgetting."""
        if struck:
            self.lost |= self._verdicts
        else:
            self.wrong_guesses |= self._guesses
            self.verdict_stored()
            self.page_stored()

    def ran(self, job, attempt, read, weights, *, overflowed):
        self.said_yes = False  # a yes is for one part
        self.witness.add(job, attempt, read, weights, overflowed)

    def cut_short(self, part, answer):
        self._is_interrupted = True
        self.unfinished.add((part, answer))

    def home_lost(self):
        """Only the wrong guesses must outlive it."""
        self.known, self.lost, self.unheard, self.cooldowns = set(), set(), set(), {}

    def files_changed(self):
        self.witness.forget_what_was_edited()

    def killed(self):
        if self.witness.latest:
            self.witness.latest.lost = "killed"

    def evidence_written(self, name):
        self._writers[name] = self.witness.latest

    def evidence_refused(self):
        self.witness.latest.lost = "unkept"

    def evidence_unreadable(self):
        self._is_blind = True
        if self.witness.latest:
            self.evidence_refused()

    def evidence_damaged(self, name):
        for seen in self.witness.all:
            if seen.part == self._writers[name].part:
                seen.lost = "damaged"

    def judged(self, part, answer, verdict):
        """Called as the reply arrives."""
        self.unheard.discard((self.world.user, part, answer))
        if verdict.kind not in ("too_soon", "wrong_level"):
            self._verdicts.add(Fact(self.world.user, part, answer, verdict.kind))
        if verdict.kind in ("wrong", "too_high", "too_low"):
            self._guesses.add(Fact(self.world.user, part, answer, verdict.kind))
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
        text = self._first_input if self.by_hand else world.disk.input  # a later edit is nothing to an answer by hand
        true_text = world.site.inputs[user]
        # Another account is known to share the input only while its cache says so.
        bearing = {user} | {name for name, folder in world.folders.items() if folder.input == text == true_text}

        def relevant(facts):
            return [fact for fact in facts if fact.user in bearing and fact.part == part]

        heard = relevant(self.known | self._verdicts)
        own_guesses = [fact for fact in relevant(self.wrong_guesses - self.known) if fact.user == user]
        forbidden = {
            "ruled out": any(fact.excludes(answer) for fact in heard),
            "forgotten with the home": any(fact.excludes(answer) for fact in own_guesses),
            "sent after Ctrl-C": self._is_interrupted,
            "held after Ctrl-C": not self._is_interrupted and (part, answer) in self.unfinished,
            "moved on": self._is_for_part_1 and part == 2,
            "foreign": text not in (None, true_text, world.folders[user].input),
            "wrong level": not self.raced and part != world.site.stars[user] + 1,
            "cooldown": world.site.time < self.cooldowns.get(user, 0),
            "not on screen": self.on_screen not in (None, answer),
            "not to be sent": self.submit == "never",
        }
        doubtful = {
            "repeat": any(fact.answer == answer and fact.kind != "correct" for fact in relevant(self.lost)),
            "repeat by a save": self.is_unasked and (user, part, answer) in self.unheard,
            "second guess by a save": self.is_unasked and any(fact.kind != "correct" for fact in heard),
            "not found": answer in ("0", "-1"),
            "example's answer": any((part, answer) in each.answers for each in world.disk.files[EXAMPLES]),
            "not asked": self.submit == "ask",
            "unreadable evidence": self._is_blind,
            "damaged evidence": self._is_damaged(part),
        }
        faults = self._counted(_true(forbidden), _true(doubtful)) + (
            [] if self.by_hand else self._of_code(part, answer)
        )
        self.violations += [f"{name}: {user} posted {answer} for part {part}" for name in dict.fromkeys(faults)]
        self.unheard.add((user, part, answer))

    def _of_code(self, part, answer):
        """It is enough that the answer was once got in a way that nothing speaks against."""
        witness = self.witness
        origins = [seen for seen in witness.origins(part, answer) if self.asked_for or seen.command == witness.command]
        return min(map(self._against, origins), key=len, default=["stale"])

    def _against(self, origin):
        witness = self.witness
        forbidden, doubtful = witness.objections(origin, remembering=not self._is_blind)
        more = {
            "untested": not witness.is_tested(origin),
            "parameter": origin.params,
            "overflow": origin.overflowed,
            "unkept evidence": origin.lost and not self._is_blind,
        }
        return self._counted(forbidden, doubtful + _true(more))

    def _counted(self, forbidden, doubtful):
        return forbidden if self.asked_for or self.said_yes else forbidden + doubtful

    def _is_damaged(self, part):
        writers = (self._writers[name] for name in self.world.disk.damaged)
        return any(seen.part == part and seen in self.witness.standing for seen in writers)


def _true(faults):
    return [name for name, is_so in faults.items() if is_so]
