"""The state of one history: the site, the machine, and the faults that lie in wait."""

import random

from aoc.errors import UserError
from tests.simulation import edits
from tests.simulation.disk import Disk
from tests.simulation.oracle import Oracle
from tests.simulation.ports import Folder
from tests.simulation.site_model import SiteModel

# The chance of each fault at each step where it can strike. A command meets one of these.
WEATHERS = [
    *[{}] * 14,
    {"kill": 0.015},
    {"verdict": 0.8},
    {"write": 0.15, "evidence": 0.15},
    {"write": 1, "evidence": 1},
    {"evidence": 0.7},
    {"evidence": 1, "hiccup": 0.3},
    {"unreadable": 1},
    {"site": 0.3, "reply": 0.3},
    {"reply": 1},
    {"save": 0.15},
    {"slow page": 1},
    {"hiccup": 0.2},
    {"stop": 0.2},
    {"swallowed": 0.2},
    {"kill": 0.005, "write": 0.1, "evidence": 0.1, "site": 0.1, "reply": 0.1, "save": 0.05, "hiccup": 0.05},
]


class Killed(BaseException):
    pass


class World:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.site = SiteModel(self.rng, {"alice": "input a", "bob": self.rng.choice(["input a", "input c"])})
        self.user, self.logged_in, self.identified = "alice", True, set()
        self.folders = {name: Folder(self, name) for name in self.site.inputs}
        self.disk = Disk(self, edits.sound_files(is_script=self.rng.random() < 0.25))
        self.likes_programs = self.rng.random() < 0.3  # whether its days start another program
        self.oracle = Oracle(self)
        self.skew = 0  # of the machine's clock
        self.weather, self.struck = {}, False
        self.on_screen = []  # in `play`, the last run's results
        self.log = []

    def note(self, what, *details):
        self.log.append((what, *details))

    def now(self):
        return self.site.time + self.skew

    def change_weather(self):
        self.weather = self.rng.choice(WEATHERS)
        if self.weather:
            self.note("bad weather", self.weather)

    def strikes(self, fault):
        return fault in self.weather and self.rng.random() < self.weather[fault]

    def kill(self, when):
        self.note(f"killed {when}")
        self.struck = True
        self.oracle.killed()
        raise Killed

    def read(self, value):
        if "kill" in self.weather and self.strikes("kill"):
            self.kill("at a port")
        return value

    def write(self, fault="write"):
        self.read(None)
        if self.strikes(fault):
            self.note("failed write" if fault == "write" else "evidence not kept")
            self.struck |= fault == "write"
            raise UserError("The disk is full.")

    def maybe_save(self, when, fault="save"):
        if self.strikes(fault):
            self.note(f"saved {when}")
            self.rng.choice(edits.SAVES)(self)
