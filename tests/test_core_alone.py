"""The core needs no feature."""

import os
import shutil

import yaml

from tests.support.user import REPOSITORY


def test_with_every_feature_deleted_run_wins_both_stars_and_check_passes(user, site, tmp_path):
    copy = tmp_path / "core/aoc"
    shutil.copytree(REPOSITORY / "aoc", copy, ignore=shutil.ignore_patterns("__pycache__"))
    for folder in filter(os.path.isdir, list((copy / "features").iterdir())):
        shutil.rmtree(folder)
    user.env["PYTHONPATH"] += os.pathsep + str(copy.parent)
    user.copy_days("y2021/day04.*")
    example = yaml.safe_load(user.read("days/y2021/day04.yaml"))[0]["input"]
    # The day itself tells which package runs it, in the command's process and in each worker.
    witness = f"\nimport aoc\nassert aoc.__file__ == {str(copy / '__init__.py')!r}\n"
    user.write("days/y2021/day04.py", user.read("days/y2021/day04.py") + witness)
    mine = example.replace("15  9 19", "15  9 99").replace("0  2 22", "0  2 92")  # an example's answer would be held
    site.add(2021, 4, mine, 6432, 2834)

    assert user("run 2021 4 --json").verdicts == ["correct", "correct"]
    assert site.posts == [(1, "6432"), (2, "2834")]
    checked = user("check --json")
    assert (checked.code, set(checked.rows("status", source="input"))) == (0, {"correct"})
    assert "There is no command `play`" in user("play").err
