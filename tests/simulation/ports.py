"""In-memory doubles of all that the ledger is given. Every call is a step at which a fault can strike."""

from contextlib import nullcontext
from functools import cached_property
from types import SimpleNamespace

from aoc.errors import SiteError, UserError
from aoc.puzzle import Puzzle
from aoc.site.replies import read_reply
from aoc.workspace.held import HeldAnswers

PUZZLE = Puzzle(2021, 4)


class Folder:
    """Stands for `Account`."""

    def __init__(self, world, name):
        self.world, self.name = world, name
        self.input = None
        self._posts, self._answers, self._unanswered, self._foreign = [], {}, [], []

    def cached_input(self, _):
        return self.world.read(self.input)

    def cache_input(self, _, text):
        self.world.write()
        self.input = text

    def posts(self, _):
        return self.world.read(list(self._posts))

    def add_post(self, _, post):
        self.world.write()
        self._posts.append(post)
        self.world.oracle.verdict_stored()

    def answers(self, _):
        return self.world.read(dict(self._answers))

    def set_answers(self, _, answers):
        self.world.write()
        self._answers = dict(answers)
        self.world.oracle.page_stored()

    def unanswered(self, _):
        return self.world.read(list(self._unanswered))

    def set_unanswered(self, _, sent):
        self.world.write()
        self._unanswered = list(sent)

    def foreign_inputs(self, _):
        return self.world.read(list(self._foreign))

    def set_foreign_inputs(self, _, fingerprints):
        self.world.write()
        self._foreign = list(fingerprints)

    def lock(self, _):
        self.world.write()
        return nullcontext()


class Held(HeldAnswers):
    def __init__(self, world):
        self.world, self._kept = world, {}

    def load(self, part):
        return self.world.read(self._kept.get(part))

    def _save(self, part, held):
        try:
            self.world.write()
            self._kept[part] = held
        except UserError:
            self._kept.pop(part, None)

    def _fingerprint(self, name):
        return self.world.files.sources()[name]


class Files:
    """Stands for `DayFiles`, and holds the day's code and examples too."""

    puzzle, input_name, answers_name = PUZZLE, "04.txt", "04.yaml"

    def __init__(self, world):
        self.world, self.held = world, Held(world)
        self.input, self.written, self._page_saved_at = None, {}, None
        self.errors = (0, 0)  # the code: how far each part is from the right answer
        self.examples = "passing"

    def sources(self):
        return {"day.py": str(self.errors), "examples.yaml": self.examples}

    def state(self):
        return self.errors, self.examples, self.input

    def input_text(self):
        return self.world.read(self.input)

    def create_input(self, text):
        self.world.write()
        self.input = text

    def answers(self):
        return self.world.read(dict(self.written))

    def add_answer(self, part, answer):
        self.world.write()
        self.written[part] = answer

    def page_saved_at(self):
        return self.world.read(self._page_saved_at)

    def save_page(self, _):
        self.world.write()
        self._page_saved_at = self.world.now()


class Client:
    """Stands for `Site`: after one failure, a command makes no more requests."""

    def __init__(self, world):
        self.world, self._failed = world, False

    def owner(self):
        self._request()
        return self.world.user

    def input(self, _):
        self._request()
        return self.world.site.inputs[self.world.user]

    def page(self, _):
        self._request()
        answers = self.world.site.accepted(self.world.user) if self.world.logged_in else {}
        self.world.oracle.shown(answers)
        return SimpleNamespace(answers=answers, logged_in=self.world.logged_in)

    def post(self, _, part, answer):
        world = self.world
        self._request()
        world.oracle.check(part, answer)
        verdict = world.site.judge(world.user, part, answer)
        world.note("posts", part, answer)
        world.note(f"site says {verdict.kind}")
        self._may_fail("after judging")
        world.oracle.judged(part, answer, verdict)
        if world.strikes("verdict"):
            world.kill("with a verdict on its way")
        return read_reply(verdict.message)

    def _request(self):
        self.world.read(None)
        self._may_fail("before judging")

    def _may_fail(self, when):
        if not self._failed and self.world.strikes("site"):
            self._failed = True
            self.world.note(f"site fault {when}")
        if self._failed:
            raise SiteError("The site is down.")


class Session:
    def __init__(self, world):
        self.world, self.site = world, Client(world)
        self.logged_out = None if world.logged_in else "you are not logged in"

    @cached_property
    def account(self):
        if self.logged_out:
            raise SiteError("This needs the site.")
        if not self.known_account:
            owner = self.site.owner()
            self.world.write()
            self.world.identified.add(owner)
        return self.known_account

    @property
    def known_account(self):
        world = self.world
        return world.folders[world.user] if world.logged_in and world.user in world.identified else None

    def accounts(self):
        return [folder for name, folder in self.world.folders.items() if name in self.world.identified]
