"""All that can happen in a history."""

from tests.simulation import commands
from tests.simulation.site_model import right_answer
from tests.simulation.world import WEATHERS


class Person:
    """Says yes or no at random, and does other things while the command waits."""

    def __init__(self, world):
        self.world = world

    def confirm(self, _):
        self._meanwhile()
        is_yes = self.world.rng.random() < 0.5
        self.world.oracle.overruled |= is_yes
        self.world.note("asked", is_yes)
        return is_yes

    def wait(self, seconds, _):
        self.world.note("waited", seconds)
        self.world.site.time += int(seconds)
        self._meanwhile()

    def _meanwhile(self):
        if self.world.rng.random() < 0.3:
            self.world.rng.choice([edit_code, edit_examples, use_browser, move_clock])(self.world)


def run(world):
    rng = world.rng
    world.weather = rng.choice(WEATHERS)
    sending, on_examples, ask_first = rng.random() < 0.8, rng.random() < 0.85, rng.random() < 0.1
    commands.run(world, sending=sending, on_examples=on_examples, ask_first=ask_first, person=_person(world))


def submit(world):
    rng = world.rng
    world.weather = rng.choice(WEATHERS)
    part = rng.choice([None, None, 1, 2])
    answer = _guess(world, part or rng.choice([1, 1, 2])) if rng.random() < 0.5 else None
    commands.submit(world, part, answer, _person(world))


def edit_code(world):
    world.files.errors = tuple(world.rng.choice([0, 0, -3, -2, -1, 1, 2, 3, "7", "oops"]) for _ in range(2))
    world.note("edit code", world.files.errors)


def edit_examples(world):
    world.files.examples = world.rng.choice(["passing", "passing", "strict", "none"])
    world.note("edit examples", world.files.examples)


def edit_input(world):
    world.files.input = world.rng.choice([None, "mangled", *world.site.inputs.values()])
    world.note("edit input", world.files.input)


def edit_answers(world):
    part = world.rng.choice([1, 2])
    if world.files.written.pop(part, None) is None:
        world.files.written[part] = _guess(world, part)
    world.note("edit answers", dict(world.files.written))


def use_browser(world):
    part = min(world.site.stars[world.user] + 1, 2)
    verdict = world.site.judge(world.user, part, answer := _guess(world, part))
    world.oracle.raced |= verdict.kind == "correct"
    world.note(f"browser {verdict.kind}", part, answer)


def log_in(world):
    """As the other account, or not at all."""
    world.logged_in = world.rng.random() < 0.85
    world.user = "bob" if world.user == "alice" else "alice"
    world.note("switch account" if world.logged_in else "log out", world.user)
    if world.rng.random() < 0.5:
        world.files.input, world.files.written = None, {}
        world.note("clear the day's files")


def pass_time(world):
    world.site.time += (seconds := world.rng.choice([10, 59, 61, 301, 301, 4000]))
    world.note("time passes", seconds)


def move_clock(world):
    world.skew += (jump := world.rng.choice([-1, 1]) * world.rng.choice([3, 100, 86_400]))
    world.oracle.clock_moved()
    world.note("clock forward" if jump > 0 else "clock back", jump)


def poison_cache(world):
    """A cut-off input reads as none; other junk cannot be told from an input."""
    world.folders[world.user].input = world.rng.choice([None, f"junk of {world.user}"])
    world.note("poison cache", world.folders[world.user].input)


def _guess(world, part):
    return str(right_answer(world.site.inputs[world.user], part) + world.rng.choice([0, 0, -2, -1, 1, 2]))


def _person(world):
    return Person(world) if world.rng.random() < 0.3 else None


_WEIGHTS = {run: 10, submit: 7, edit_code: 4, pass_time: 6, use_browser: 2, log_in: 2}
_WEIGHTS |= dict.fromkeys([edit_examples, edit_input, edit_answers, move_clock, poison_cache], 1)
MOVES = [move for move, weight in _WEIGHTS.items() for _ in range(weight)]
