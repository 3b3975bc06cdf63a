"""A million calls to `self.show` on a grid of 300 by 160, filmed to a GIF. Needs Linux or macOS."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

_DAY = """\
from aoc import Grid, Solution
class Day(Solution):
    def part_1(self):
        picture = {start}
        for step in range(1_000_000):
            x, y = step // 21 % 300, step // 6300
            {change}
            self.show(picture, mark=[(x, y)], label=step)
        return 1
"""
_PICTURES = {
    "Grid": ('Grid(["." * 300] * 160)', 'picture[x, y] = "#"'),
    "rows": ('[["."] * 300 for _ in range(160)]', 'picture[y][x] = "#"'),
    "growing set of complex points": ("set()", "picture.add(complex(x, y))"),
}


def main() -> None:
    for name, (start, change) in _PICTURES.items():
        with tempfile.TemporaryDirectory() as scratch:
            day = Path(scratch, "days/y2021/day01.py")
            day.parent.mkdir(parents=True)
            day.write_text(_DAY.format(start=start, change=change), encoding="utf-8")
            day.with_suffix(".yaml").write_text("input: x\npart_1: 1", encoding="utf-8")
            Path(scratch, "config.yaml").touch()
            seconds, peak = _filmed(scratch)
            print(f"{name:32}{seconds:6.1f} s (target 20){peak / 1e6:6.0f} MB (target 500)")


def _filmed(folder: str) -> tuple[float, int]:
    """The whole command's time, and the most that it and its workers held together."""
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "aoc", "run", "--examples", "--show", "film.gif"]
    run = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (run, *run.children(recursive=True))))
        time.sleep(0.1)
    assert run.returncode == 0
    return time.perf_counter() - started, peak


if __name__ == "__main__":
    main()
