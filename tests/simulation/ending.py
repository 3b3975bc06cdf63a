"""The faults stop and the code is mended: doing as the messages say must now win both stars."""

import re

from tests.simulation import commands
from tests.simulation.site_model import right_answer

_PATIENCE = 10  # rounds
_LONGEST_WAIT = 310  # seconds: the site's longest, and a little


def finish(world):
    files, text = world.files, world.site.inputs[world.user]
    world.note("ending")
    world.weather, world.logged_in, files.errors = {}, True, (0, 0)
    right = {part: str(right_answer(text, part)) for part in (1, 2)}
    for _ in range(_PATIENCE):
        if not _follow(world, commands.run(world)) and (part := world.site.stars[world.user] + 1) <= 2:
            # `run` believes the answers file, with no request. Who misses a star asks `submit`.
            _follow(world, commands.submit(world, part, right[part]))
        if world.site.stars[world.user] == 2:
            return
    world.oracle.violations.append(f"stuck: {world.user} has {world.site.stars[world.user]} stars")


def _follow(world, told):
    """Take the first step that is named, and say whether there was one."""
    files = world.files
    for item in told:
        outcome = None if isinstance(item, str) else item.outcome
        words = item if isinstance(item, str) else (outcome and outcome.reason) or ""
        if "Rename 04.txt and its .yaml" in words:
            files.input, files.written = None, {}
        elif "Rename it to 04-old.yaml" in words:
            files.written = {}
        elif line := re.search(r"(?:Remove the line|remove) `part_(\d)", words):
            del files.written[int(line[1])]
        elif command := re.search(r"(?:anyway:|After that,) `python -m aoc submit 2021 4 --part (\d)`", words):
            world.site.time += int(min(outcome.wait, _LONGEST_WAIT))
            by_hand = None if item.variant else item.answer
            _follow(world, commands.submit(world, int(command[1]), by_hand))
        elif not isinstance(item, str) and item.status == "wrong" and files.input != world.site.inputs[world.user]:
            files.input = world.site.inputs[world.user]  # right code, wrong answer: paste the input afresh
        elif not isinstance(item, str) and item.status == "wrong" and not outcome and item.part in files.written:
            del files.written[item.part]  # as `run` says below such a result
        else:
            continue
        return True
    return False
