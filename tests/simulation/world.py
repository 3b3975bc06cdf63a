"""The state of one history: the site, the machine, and the faults that lie in wait."""

import random

from aoc.errors import UserError
from tests.simulation.oracle import Oracle
from tests.simulation.ports import Files, Folder
from tests.simulation.site_model import SiteModel

# The chance of each fault at each step where it can strike. A command meets one of these.
WEATHERS = [{}] * 6 + [{"kill": 0.03}, {"verdict": 0.8}, {"write": 0.15}, {"write": 1}, {"site": 0.3}]
WEATHERS += [{"kill": 0.01, "write": 0.1, "site": 0.1}]


class Killed(BaseException):
    pass


class World:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.site = SiteModel(self.rng, {"alice": "input a", "bob": self.rng.choice(["input a", "input c"])})
        self.user, self.logged_in, self.identified = "alice", True, set()
        self.folders = {name: Folder(self, name) for name in self.site.inputs}
        self.files = Files(self)
        self.oracle = Oracle(self)
        self.skew = 0  # of the machine's clock
        self.weather, self.struck = {}, False
        self.log = []

    def note(self, what, *details):
        self.log.append((what, *details))

    def now(self):
        return self.site.time + self.skew

    def strikes(self, fault):
        return fault in self.weather and self.rng.random() < self.weather[fault]

    def kill(self, when):
        self.note(f"killed {when}")
        self.struck = True
        raise Killed

    def read(self, value):
        if self.weather and self.strikes("kill"):
            self.kill("at a port")
        return value

    def write(self):
        self.read(None)
        if self.strikes("write"):
            self.note("failed write")
            self.struck = True
            raise UserError("The disk is full.")
