"""Waking on file events."""

import shutil
import time

import pytest

from aoc.features.play import saves
from tests.support.user import PATIENCE, posix

pytestmark = posix


@pytest.mark.parametrize("how", ["in place", "by a rename", "in a new folder"])
def test_a_save_ends_the_sleep_with_no_poll(tmp_path, monkeypatch, how):
    monkeypatch.setattr(saves, "_POLL_SECONDS", PATIENCE)
    day, draft = tmp_path / "days/day.py", tmp_path / "days/draft"
    day.parent.mkdir()
    draft.write_text("new")
    waker = saves.Waker()
    waker.watch([day, tmp_path / "absent/input.txt"])
    if how == "in a new folder":
        shutil.rmtree(day.parent)
        day.parent.mkdir()
        waker.watch([day])
    if how == "by a rename":
        draft.replace(day)
    else:
        day.write_text("new")
    started = time.monotonic()
    waker.sleep(has_keys=False)
    assert time.monotonic() - started < PATIENCE / 2
    waker.watch([])
