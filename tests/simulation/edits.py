"""What the user can save: the day, a helper, data files, the examples, the settings, and inputs with answers."""

from aoc.workspace.layout import CONFIG, Config
from tests.simulation.disk import DAY, EXAMPLES, FURTHER_INPUT, HELPER, TABLE, WEIGHTS, Example
from tests.simulation.runner import BUGS, EDGE_CASE, VARIANTS, DayCode, Shared
from tests.simulation.site_model import right_answer

_LIKELY_BUGS = BUGS + 2 * BUGS[:7]
_SCRIPT_SETTINGS = [
    Config(scripts=("days/y{year}/day{day}.py",)),
    Config(scripts=("days/y{year}/*{day}.py",)),
    Config(scripts=("days/y{year}/day{day}.py",), script_input=("input.txt",)),
    Config(scripts=("days/y{year}/day{day}.py",), command=("pypy3",)),
]


def example(text, *, off_by=0, unchecked=False):
    return Example(text, tuple((part, str(right_answer(text, part) + off_by)) for part in (1, 2)), unchecked)


PLAIN, EDGE = example("example 1"), example(EDGE_CASE)
_EXAMPLE_FILES = [
    *[(PLAIN, EDGE)] * 5,
    (EDGE, PLAIN),
    (example("example 3"), EDGE),
    (PLAIN,),
    (EDGE,),
    (),
    (PLAIN, example(EDGE_CASE, unchecked=True)),
    (PLAIN, example(EDGE_CASE, off_by=3)),
    (PLAIN, example(EDGE_CASE, off_by=3, unchecked=True)),
]


def sound_files(*, is_script):
    shared = dict.fromkeys([HELPER, TABLE, WEIGHTS], Shared())
    return {DAY: DayCode(), **shared, EXAMPLES: (PLAIN, EDGE), CONFIG: _SCRIPT_SETTINGS[0] if is_script else Config()}


def save(world, name, content):
    world.disk.files[name] = content
    world.note(f"save {name.rpartition('/')[2]}", content)
    world.oracle.files_changed()


def edit_code(world):
    rng = world.rng
    variants = VARIANTS[: rng.choice([1, 1, 2])]
    share = 0.15 if world.likes_programs else 0.65  # a bug of the day's own would hide that of the weights
    bugs = tuple((part, name, rng.choice(_LIKELY_BUGS)) for part in (1, 2) for name in variants if rng.random() < share)
    save(world, DAY, DayCode(bugs, variants, rng.choice(["never", "always", "for an input"]), world.likes_programs))


def edit_comment(world):
    """As often as not it is an undo, or changes nothing."""
    name = world.rng.choice([DAY, HELPER, TABLE])
    save(world, name, world.disk.files[name]._replace(comment=world.rng.randrange(2)))


def edit_shared(world):
    bug = world.rng.choice(_LIKELY_BUGS) if world.rng.random() < 0.5 else None
    save(world, world.rng.choice([HELPER, TABLE]), Shared(bug))


def edit_weights(world):
    """It may bring a bug, mend one, or change nothing that matters."""
    if world.likes_programs:
        rng, weights = world.rng, world.disk.files[WEIGHTS]
        bug = rng.choice([rng.choice(_LIKELY_BUGS), "fails the edge case"])
        choices = [Shared(bug), Shared(bug), Shared(), weights._replace(comment=1 - weights.comment)]
        save(world, WEIGHTS, rng.choice(choices))


def edit_settings(world):
    if world.disk.files[CONFIG].scripts:
        save(world, CONFIG, world.rng.choice(_SCRIPT_SETTINGS))


def edit_examples(world):
    save(world, EXAMPLES, world.rng.choice(_EXAMPLE_FILES))


def edit_input(world):
    world.disk.input = world.rng.choice([None, "mangled", *world.site.inputs.values()])
    world.note("edit input", world.disk.input)
    world.oracle.files_changed()


def edit_further_input(world):
    off_by = world.rng.choice([0, 0, 0, 3, None])
    parts = () if off_by is None else (1, 2)
    world.disk.further_answers = {part: str(right_answer(FURTHER_INPUT, part) + off_by) for part in parts}
    world.note("edit a further input", world.disk.further_answers)
    world.oracle.files_changed()


SAVES = [
    edit_code,
    edit_code,
    edit_comment,
    edit_shared,
    edit_shared,
    edit_examples,
    edit_input,
    edit_weights,
    edit_settings,
]
