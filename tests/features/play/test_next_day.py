import os
from datetime import datetime

import pytest

from aoc.features.play.choosing import to_play
from aoc.workspace import shipped
from aoc.workspace.documents import open_workspace
from aoc.workspace.layout import Config, Workspace
from tests.support.user import REPOSITORY


@pytest.mark.parametrize(
    ("moment", "unfinished", "finished", "chosen"),
    [
        ("2025-12-05T04:00:01Z", [(2025, 4)], [], (2025, 5)),
        ("2025-12-05T03:59Z", [(2020, 1)], [], (2025, 4)),
        ("2025-12-05T03:59Z", [(2020, 3), (2020, 1)], [(2025, 4)], (2020, 1)),
        ("2026-03-01T00:00Z", [], [(2020, 1)], (2020, 2)),
        ("2026-03-01T00:00Z", [], [], (2025, 1)),
    ],
    ids=["about to unlock", "today's", "edited last", "first unwritten", "our days set no year"],
)
def test_the_day_that_play_takes(user, moment, unfinished, finished, chosen):
    for age, (year, day) in enumerate([*unfinished, *finished]):
        os.utime(user.write(f"days/y{year}/day{day:02}.py", ""), (age + 1, age + 1))
    for year, day in finished:
        user.write(f"inputs/{year}/{day:02}.yaml", "part_1: 1\npart_2: 2")
    user.copy_days()
    assert to_play(open_workspace(user.root), [], datetime.fromisoformat(moment).timestamp()) == chosen


def test_every_shipped_day_is_known_until_it_is_edited(user):
    user.copy_days()
    ours, edited = Workspace(REPOSITORY, Config()), Workspace(user.root, Config())
    for puzzle in edited.written():
        user.write(edited.day_file(puzzle), user.read(edited.day_file(puzzle)) + "# mine")
        assert (shipped.is_unedited(ours, puzzle), shipped.is_unedited(edited, puzzle)) == (True, False), puzzle
