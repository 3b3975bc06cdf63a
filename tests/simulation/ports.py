"""The account's folder and the site's client, in memory. Every call is a step at which a fault can strike."""

from contextlib import nullcontext
from functools import cached_property
from types import SimpleNamespace

from aoc.errors import SiteError
from aoc.site.replies import read_reply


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
        self.world.maybe_save("while the page is fetched", "slow page")
        answers = self.world.site.accepted(self.world.user) if self.world.logged_in else {}
        self.world.oracle.shown(answers)
        return SimpleNamespace(answers=answers, logged_in=self.world.logged_in, html="")

    def post(self, _, part, answer):
        world = self.world
        self._request()
        world.oracle.check(part, answer)
        verdict = world.site.judge(world.user, part, answer)
        world.note("posts", part, answer)
        world.note(f"site says {verdict.kind}")
        self._may_fail("after judging", "reply")
        world.oracle.judged(part, answer, verdict)
        if world.strikes("verdict"):
            world.kill("with a verdict on its way")
        return read_reply(verdict.message)

    def _request(self):
        self.world.read(None)
        self._may_fail("before judging", "site")

    def _may_fail(self, when, fault):
        if not self._failed and self.world.strikes(fault):
            self._failed = True
            self.world.note(f"site fault {when}")
        if self._failed:
            raise SiteError("The site is down.")


class Session:
    def __init__(self, world):
        self.world, self.site, self.now = world, Client(world), world.now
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
