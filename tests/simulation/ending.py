"""The faults stop, and what is wrong is mended. Doing as the messages say must now win both stars.

Only the files at fault are edited, so evidence that outlives its cause is found here.
"""

import re

from aoc.run.day_run import Plan
from tests.simulation import commands, edits
from tests.simulation.disk import DAY, EXAMPLES, FURTHER_INPUT, HELPER, TABLE, WEIGHTS
from tests.simulation.runner import Shared
from tests.simulation.site_model import right_answer

_PATIENCE = 10  # rounds
_LONGEST_WAIT = 310  # seconds: the site's longest, and a little


def finish(world):
    world.note("ending")
    world.weather, world.logged_in = {}, True
    _mend(world)
    text = world.site.inputs[world.user]
    for _ in range(_PATIENCE):
        if world.site.stars[world.user] == 2:
            return
        told = commands.run(world, Plan(variant="all", submit="auto"))
        if not _follow(world, told) and (part := world.site.stars[world.user] + 1) <= 2:
            # `run` believes the answers file, with no request. Who misses a star asks `submit`.
            _follow(world, commands.submit(world, part, str(right_answer(text, part))))
    world.oracle.violations.append(f"stuck: {world.user} has {world.site.stars[world.user]} stars")


def _mend(world):
    disk, day = world.disk, world.disk.files[DAY]
    if day.bugs or (disk.damaged and world.rng.random() < 0.5):
        edits.save(world, DAY, day._replace(bugs=(), comment=2))
    else:
        for name in disk.damaged:
            del disk.evidence[name]
        disk.damaged.clear()
    for name in HELPER, TABLE, WEIGHTS:
        if disk.files[name].bug:
            edits.save(world, name, Shared())
    examples = tuple(edits.example(each.text, unchecked=each.unchecked) for each in disk.files[EXAMPLES])
    edits.save(world, EXAMPLES, examples or (edits.PLAIN,))
    if disk.further_answers:
        disk.further_answers = {part: str(right_answer(FURTHER_INPUT, part)) for part in (1, 2)}
        world.oracle.files_changed()
        commands.check(world)  # only a pass on that input can end an error on it


def _is_stranded(row):
    """Right code may be held for the site's sake, but no longer for its own."""
    return row.outcome.kind in ("stale", "disputed", "in_doubt") and "verdict was lost" not in row.outcome.reason


def _follow(world, told):
    """Take the first step that is named, and say whether there was one."""
    disk = world.disk
    for item in told:
        outcome = None if isinstance(item, str) else item.outcome
        words = item if isinstance(item, str) else (outcome and outcome.told()) or ""
        if outcome and _is_stranded(item):
            world.oracle.violations.append(f"stranded: {outcome.reason}")
        if "Rename 04.txt and its .yaml" in words:
            disk.input, disk.answers = None, {}
        elif "Rename it to 04-old.yaml" in words:
            disk.answers = {}
        elif line := re.search(r"(?:Remove the line|remove) `part_(\d)", words):
            del disk.answers[int(line[1])]
        elif command := re.search(r"(?:anyway:|After that,) `python -m aoc submit 2021 4 --part (\d)`", words):
            world.site.time += int(min(outcome.wait, _LONGEST_WAIT))
            by_hand = None if item.variant else item.answer
            _follow(world, commands.submit(world, int(command[1]), by_hand))
        elif not isinstance(item, str) and item.status == "wrong" and disk.input != world.site.inputs[world.user]:
            disk.input = world.site.inputs[world.user]  # right code, wrong answer: paste the input afresh
        elif not isinstance(item, str) and item.status == "wrong" and not outcome and item.part in disk.answers:
            del disk.answers[item.part]  # as `run` says below such a result
        else:
            continue
        world.oracle.files_changed()
        return True
    return False
