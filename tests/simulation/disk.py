"""The workspace in memory. Only the lowest methods are replaced, and each is a step at which a fault can strike."""

from copy import copy
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from aoc import text
from aoc.errors import UserError
from aoc.features.scripts.finding import ScriptWorkspace
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import CONFIG, Config, Workspace

PUZZLE = Puzzle(2021, 4)
ROOT = Path("/simulated")
DAY, EXAMPLES, HELPER, TABLE = "days/y2021/day04.py", "days/y2021/day04.yaml", "/elsewhere/util.py", "table.txt"
WEIGHTS = "weights.txt"  # only another program reads it
PATHS = {name: ROOT / name for name in (DAY, EXAMPLES, HELPER, TABLE, WEIGHTS)}
FURTHER_INPUT = "input e"


class Example(NamedTuple):
    text: str
    answers: tuple  # each a part and its answer
    unchecked: bool = False


@cache
def fingerprint(content):
    return text.fingerprint(repr(content))


def _remembered(method):
    """Making paths would take most of a history's time."""
    return staticmethod(cache(getattr(Workspace(ROOT, Config()), method)))


class Disk(ScriptWorkspace):
    day_file, examples_file, input_file = map(_remembered, ("day_file", "examples_file", "input_file"))
    note_file, name_of = map(_remembered, ("note_file", "name_of"))
    root, notes, config = ROOT, ROOT / "inputs/.aoc", Config()

    def __init__(self, world, files):
        self.world, self.files = world, files
        self.input, self.answers = None, {}
        self.further_answers = {}  # of `04-eve.txt`
        self.evidence, self.other_notes = {}, {}  # by the file's name
        self.damaged = set()

    def read_config(self):
        """As each command does, once."""
        self.config = self.files[CONFIG]
        self.choice_of.cache_clear()  # a real command has a new workspace
        return self

    def script_files(self, puzzle):
        return {None: PATHS[DAY]} if self.config.scripts else {}

    def remarks_on(self, puzzle):
        return []

    def loader_for(self, puzzle):
        return None

    def fingerprint(self, name):
        return fingerprint(self.world.read(self.files.get(name)))

    def save_note(self, path, data, *, durable=False):
        if path.suffix == ".bin":  # the cache, which changes no result
            return
        notes = self._beside(path)
        try:
            self.world.write("evidence" if notes is self.evidence else "write")
        except UserError:
            if notes is self.evidence:
                self.world.oracle.evidence_refused()
            raise
        notes[path.name] = data
        if notes is self.evidence:
            self.damaged.discard(path.name)
            self.world.oracle.evidence_written(path.name)

    def read_note(self, path):
        return self.world.read(self._beside(path).get(path.name))

    def remove_note(self, path):
        self.world.read(None)  # a full disk allows it
        self._beside(path).pop(path.name, None)
        self.damaged.discard(path.name)

    def notes_in(self, folder):
        if "unreadable" in self.world.weather:
            self.world.oracle.evidence_unreadable()
            raise PermissionError("Permission denied")
        return self.world.read(sorted(self.evidence))

    def _beside(self, path):
        return self.evidence if path.parts[-3] == "evidence" else self.other_notes


@cache
def _cases(examples):
    return [
        Case("example", str(number), each.text, dict(each.answers), unchecked=(1, 2) * each.unchecked)
        for number, each in enumerate(examples, start=1)
    ]


class Files(DayFiles):
    """One command's view of the day. Its held answers and its evidence are the real ones."""

    answers_name = "04.yaml"

    def __init__(self, world):
        super().__init__(world.disk.read_config(), PUZZLE)
        self.world, self.disk = world, world.disk

    def examples(self, parameters=None, sources=None):
        return self.world.read(_cases(self.disk.files[EXAMPLES]))

    def settings_now(self):
        with patch("aoc.workspace.day_files.open_workspace", lambda _: copy(self.disk).read_config()):
            return super().settings_now()

    def judged_cases(self):
        cases = list(self.examples())
        if self.disk.answers and self.has_input():
            cases.append(Case("input", "04.txt", self.disk.input, self.answers()))
        if self.disk.further_answers:
            cases.append(Case("input", "04-eve.txt", FURTHER_INPUT, dict(self.disk.further_answers)))
        return cases, []

    def _is_copy(self, case):
        return False  # there is no other day

    def has_input(self):
        return self.world.read(self.disk.input is not None)

    def input(self):
        return Case("input", "04.txt", self.disk.input, self.answers(), is_own_input=True) if self.has_input() else None

    def create_input(self, text):
        self.world.write()
        self.disk.input = text

    def answers(self):
        return self.world.read(dict(self.disk.answers))

    def add_answer(self, part, answer):
        self.world.write()
        self.disk.answers[part] = answer

    def page_saved_at(self):
        return self.world.read(0 if self._page.name in self.disk.other_notes else None)
