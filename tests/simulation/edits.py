"""What the user can save: the day, a helper, a data file, the examples, and the inputs with their answers."""

from tests.simulation.disk import DAY, EXAMPLES, FURTHER_INPUT, HELPER, TABLE, Example
from tests.simulation.runner import BUGS, EDGE_CASE, VARIANTS, DayCode, Shared
from tests.simulation.site_model import right_answer

_LIKELY_BUGS = BUGS + 2 * BUGS[:7]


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


def sound_files():
    return {DAY: DayCode(), HELPER: Shared(), TABLE: Shared(), EXAMPLES: (PLAIN, EDGE)}


def save(world, name, content):
    world.disk.files[name] = content
    world.note(f"save {name.rpartition('/')[2]}", content)
    world.oracle.files_changed()


def edit_code(world):
    rng = world.rng
    variants = VARIANTS[: rng.choice([1, 1, 2])]
    bugs = tuple((part, name, rng.choice(_LIKELY_BUGS)) for part in (1, 2) for name in variants if rng.random() < 0.65)
    save(world, DAY, DayCode(bugs, variants, rng.choice(["never", "always", "for an input"])))


def edit_comment(world):
    """As often as not it is an undo, or changes nothing."""
    name = world.rng.choice([DAY, HELPER, TABLE])
    save(world, name, world.disk.files[name]._replace(comment=world.rng.randrange(2)))


def edit_shared(world):
    bug = world.rng.choice(_LIKELY_BUGS) if world.rng.random() < 0.5 else None
    save(world, world.rng.choice([HELPER, TABLE]), Shared(bug))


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


SAVES = [edit_code, edit_code, edit_comment, edit_shared, edit_shared, edit_examples, edit_input]
