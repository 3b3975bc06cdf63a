"""All that can happen in a history."""

from aoc.run.day_run import Plan
from tests.simulation import commands, edits
from tests.simulation.disk import DAY
from tests.simulation.ports import Folder
from tests.simulation.site_model import right_answer


class Person:
    """Says yes or no at random, and does other things while the command waits."""

    def __init__(self, world):
        self.world = world

    def confirm(self, _):
        self._meanwhile()
        is_yes = self.world.rng.random() < 0.5
        self.world.oracle.said_yes |= is_yes
        self.world.note("asked", is_yes)
        return is_yes

    def wait(self, seconds, _):
        self.world.note("waited", seconds)
        self.world.site.time += int(seconds)
        self._meanwhile()

    def _meanwhile(self):
        if self.world.rng.random() < 0.3:
            self.world.rng.choice([*edits.SAVES, use_browser, use_browser, move_clock])(self.world)


def run(world):
    rng = world.rng
    world.change_weather()
    on_examples, on_input = rng.choice([(True, True)] * 6 + [(False, True)] * 2 + [(True, False)])
    plan = Plan(
        part=rng.choice([None, None, 1, 1, 2]),
        variant=_variant(world),
        on_examples=on_examples,
        on_input=on_input,
        submit=rng.choice(["auto"] * 6 + ["never"] * 3 + ["ask"]),
        params={"size": 1} if rng.random() < 0.05 else {},
    )
    commands.run(world, plan, _person(world))


def play(world):
    """One save's run in `play` or `watch`, or a few, as an editor makes them."""
    rng = world.rng
    plan = Plan(variant=_variant(world), submit=rng.choice(["auto"] * 4 + ["never"]))
    for _ in range(rng.choice([1, 1, 2])):
        world.change_weather()
        told = commands.run(world, plan, by_save=True)
    world.on_screen = [row for row in told if not isinstance(row, str) and row.answer and row.case.is_own_input]


def press_s(world):
    world.change_weather()
    if row := next((row for row in world.on_screen if row.part not in world.disk.answers), None):
        commands.press_s(world, row)


def check(world):
    world.change_weather()
    commands.check(world)


def submit(world):
    world.change_weather()
    commands.submit(world, world.rng.choice([None, None, 1, 2]), None, _person(world))


def submit_by_hand(world):
    rng = world.rng
    world.change_weather()
    part = rng.choice([None, None, 1, 2])
    commands.submit(world, part, _guess(world, part or rng.choice([1, 1, 2])), _person(world))


def damage_evidence(world):
    disk = world.disk
    if disk.evidence:
        name = world.rng.choice(list(disk.evidence))
        disk.evidence[name] = world.rng.choice([b"", disk.evidence[name][:20], b"{}"])
        disk.damaged.add(name)
        world.note("damage evidence", name)
        world.oracle.evidence_damaged(name)


def edit_answers(world):
    part = world.rng.choice([1, 2])
    if world.disk.answers.pop(part, None) is None:
        world.disk.answers[part] = _guess(world, part)
    world.note("edit answers", dict(world.disk.answers))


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
        world.disk.input, world.disk.answers = None, {}
        world.note("clear the day's files")
        world.oracle.files_changed()


def move_to_new_home(world):
    """As in a new container: the workspace is kept, and the user logs in again."""
    world.folders, world.identified = {name: Folder(world, name) for name in world.folders}, set()
    world.note("new home")
    world.oracle.home_lost()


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


def _variant(world):
    variants = world.disk.files[DAY].variants
    return world.rng.choice([*variants, "all"]) if len(variants) > 1 else "default"


def _person(world):
    return Person(world) if world.rng.random() < 0.25 else None


# Each history dwells on one side, or it would seldom get deep into either. The weights are for code, then the site.
_WEIGHTS = {
    run: (10, 7),
    play: (4, 3),
    press_s: (2, 1),
    check: (2, 0.2),
    submit: (5, 3),
    submit_by_hand: (0.2, 5),
    edits.edit_code: (2, 4),
    edits.edit_comment: (1, 0.2),
    edits.edit_shared: (2, 0.2),
    edits.edit_weights: (4, 0.5),
    edits.edit_settings: (2, 0.5),
    edits.edit_examples: (2, 0.5),
    edits.edit_further_input: (1, 0.1),
    edits.edit_input: (0.2, 1),
    damage_evidence: (1, 0.1),
    edit_answers: (0.2, 1),
    pass_time: (5, 6),
    use_browser: (0.2, 2),
    log_in: (0.2, 2),
    move_to_new_home: (0.2, 2),
    move_clock: (0.1, 1),
    poison_cache: (0.1, 1),
}


def some_moves(rng):
    side = rng.randrange(2)
    return rng.choices(list(_WEIGHTS), [weights[side] for weights in _WEIGHTS.values()], k=rng.randint(4, 22))
