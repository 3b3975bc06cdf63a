"""What the user's code has been seen to do, and what a careful person would make of it.

It is the oracle's memory of the runner. It keeps every attempt, in order, and never reads the product's store.
"""

from dataclasses import dataclass

from tests.simulation.disk import EXAMPLES, FURTHER_INPUT, WEIGHTS


@dataclass(eq=False)
class Sighting:
    number: int
    command: int
    part: int
    variant: str
    text: str
    params: bool
    expected: str | None
    status: str
    answer: str | None
    read: dict  # the content of each file that the code had read
    examples: tuple  # as they were when the command began
    weights: tuple | None  # as another program read them, if the code started one
    overflowed: bool
    lost: str | None = None  # why the product cannot be expected to remember it

    @property
    def passed(self):
        return self.expected is not None and self.answer == self.expected


class Witness:
    def __init__(self, disk):
        self.disk = disk
        self.all = []
        self.standing = []  # those whose code and case have not been edited since
        self.command, self._examples = 0, ()

    def begin(self):
        self.command += 1
        self._examples = self.disk.files[EXAMPLES]

    def add(self, job, attempt, read, weights, overflowed):
        case = job.case
        what = job.part, job.variant, case.text, bool(case.params), case.expected.get(job.part)
        how = read, self._examples, weights, overflowed
        seen = Sighting(len(self.all), self.command, *what, attempt.status, attempt.answer, *how)
        self.standing = [old for old in self.standing if not _supersedes(seen, old)]
        self.all.append(seen)
        if self._stands(seen):
            self.standing.append(seen)

    @property
    def latest(self):
        """Of this command."""
        return self.all[-1] if self.all and self.all[-1].command == self.command else None

    def forget_what_was_edited(self):
        self.standing = list(filter(self._stands, self.standing))

    def origins(self, part, answer):
        """Each time that the files, as they are now, gave this answer on the input."""
        now = part, answer, self.disk.input, self.disk.files[EXAMPLES]
        return [
            seen
            for seen in self.all
            if (seen.part, seen.answer, seen.text, seen.examples) == now
            and self._is_same_code(seen)
            and self._has_same_weights(seen)
        ]

    def objections(self, origin, *, remembering):
        """What forbids sending this answer, and what only calls for the user's word."""
        forbidden, doubtful = [], []
        history = [seen for seen in self.standing if seen.part == origin.part]
        for seen in history:
            if seen.passed or not self._is_known(seen, origin, remembering):
                continue
            later = [
                other
                for other in history
                if other.number > seen.number and _subject(other) == _subject(seen) and other.answer is not None
            ]
            if seen.answer is None and later:
                continue  # it was bad luck
            if (seen.text, seen.params, seen.expected) == (origin.text, origin.params, None):
                if seen.variant != origin.variant and seen.answer != origin.answer:
                    forbidden += ["disputed"] * (seen.answer is not None or seen.status == "error")
                elif seen.answer not in (None, origin.answer):
                    doubtful.append("varies")
            elif seen.variant == origin.variant and seen.expected is not None:
                if any(other.passed for other in later):
                    doubtful.append("flaky")
                elif self._is_checked(seen):
                    forbidden.append("silent example" if seen.status == "unsolved" else "failed example")
                elif seen.text != origin.text:
                    doubtful.append(
                        "failed further input" if seen.text == FURTHER_INPUT else "failed unchecked example"
                    )
        return forbidden, doubtful

    def is_tested(self, origin):
        """By this command."""
        return any(
            seen.passed and seen.text.startswith("example")
            for seen in self.all
            if (seen.command, seen.part, seen.variant) == (self.command, origin.part, origin.variant)
        )

    def _is_known(self, seen, origin, remembering):
        if seen.command == self.command:
            return True
        if seen.lost == "unkept":  # an answer that was held at the time could still have been thrown away
            return origin.number < seen.number
        return remembering and not seen.lost

    def _is_checked(self, seen):
        return any(each.text == seen.text and not each.unchecked for each in self.disk.files[EXAMPLES])

    def _is_same_code(self, seen):
        return seen.read.items() <= self.disk.files.items()

    def _has_same_weights(self, seen):
        return seen.weights in (None, self.disk.files[WEIGHTS])

    def _stands(self, seen):
        if not self._is_same_code(seen):
            return False
        if seen.expected is None and not self._has_same_weights(seen):  # a failure outlives such an edit
            return False
        if seen.text == FURTHER_INPUT:
            return self.disk.further_answers.get(seen.part) == seen.expected
        if seen.text == self.disk.input:
            return True
        examples = self.disk.files[EXAMPLES]
        return any(each.text == seen.text and (seen.part, seen.expected) in each.answers for each in examples)


def _supersedes(new, old):
    """Only trying the case again shows what an edit of the weights has done."""
    return new.weights != old.weights and (new.part, _subject(new)) == (old.part, _subject(old))


def _subject(seen):
    return seen.variant, seen.text, seen.params
