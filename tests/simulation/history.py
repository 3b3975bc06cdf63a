"""Playing seeded histories, and counting what they met."""

from collections import Counter
from contextlib import nullcontext
from unittest.mock import patch

from tests.simulation.edits import edit_code, edit_further_input
from tests.simulation.ending import finish
from tests.simulation.moves import some_moves
from tests.simulation.world import World


def play(seed):
    world = World(seed)
    edit_code(world)
    if world.rng.random() < 0.2:
        edit_further_input(world)
    for move in some_moves(world.rng):
        move(world)
    finish(world)
    return world


def simulate(seeds):
    """How often each thing happened, and the violations by seed."""
    met, violations = Counter(), {}
    with patch("aoc.signals.deferred", nullcontext):  # no signal comes, and handlers are slow to set
        for seed in seeds:
            world = play(seed)
            met.update(entry[0] for entry in world.log)
            if world.oracle.violations:
                violations[seed] = world.oracle.violations
    return met, violations
