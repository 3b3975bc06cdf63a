"""The speed of `watch` on a pseudo-terminal: a save, a key, and its cost at rest. Needs Linux or macOS."""

import os
import pty
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

_DAY = "days/y2021/day04.py"
_PAIRS = 31
_PAUSE_SECONDS = 0.6  # nobody saves sooner than this, and the spare worker gets ready meanwhile


def save_ratio(root: Path, bare: Sequence[str]) -> float:
    """The median over pairs: a run of the script, then a save as far as the second answer."""
    ratios = []
    with _watching(root) as (terminal, _):
        _read_until(terminal, b"quit")
        for _pair in range(_PAIRS):
            time.sleep(_PAUSE_SECONDS)
            started = time.perf_counter()
            subprocess.run(bare, cwd=root, capture_output=True, check=True)
            saved = time.perf_counter()
            with (root / _DAY).open("a", encoding="utf-8") as file:
                file.write("# edited\n")
            rest = _read_until(terminal, "04.txt +part 2.*✓".encode())
            ratios.append((time.perf_counter() - saved) / (saved - started))
            _read_until(terminal, b"quit", rest)
    return median(ratios)


def idle_percent(root: Path) -> float:
    """Of one core, while nobody saves."""
    with _watching(root) as (terminal, process):
        _read_until(terminal, b"quit")
        time.sleep(4)
        before = sum(process.cpu_times()[:2])
        time.sleep(10)
        return 10 * (sum(process.cpu_times()[:2]) - before)


def key_milliseconds(root: Path) -> float:
    """The longest of several waits for a key's effect, while a part is inside one endless call."""
    code = "import aoc\nclass Day(aoc.Solution):\n  def part_1(self): print('going'); sum(range(10**13))\n"
    (root / _DAY).write_text(code, encoding="utf-8")
    waits = []
    with _watching(root) as (terminal, _):
        _read_until(terminal, b"going")
        for key, effect in [(b"?", b"Ctrl-C  "), (b"a", "── 2021".encode())] * 10:
            time.sleep(0.31)
            pressed = time.perf_counter()
            os.write(terminal, key)
            _read_until(terminal, effect)
            waits.append(1000 * (time.perf_counter() - pressed))
    return max(waits)


@contextmanager
def _watching(root: Path) -> Iterator[tuple[int, psutil.Process]]:
    if sys.platform == "win32":
        raise NotImplementedError("this needs a pseudo-terminal")
    near, far = pty.openpty()
    command = [sys.executable, "-m", "aoc", "watch", "2021", "4"]
    watch = subprocess.Popen(command, cwd=root, env=os.environ | {"TERM": "xterm"}, stdin=far, stdout=far, stderr=far)
    os.close(far)
    try:
        yield near, psutil.Process(watch.pid)
    finally:
        watch.terminate()
        watch.wait()
        os.close(near)


def _read_until(descriptor: int, pattern: bytes, seen: bytes = b"") -> bytes:
    """Returns what has been read beyond the match."""
    while not (match := re.search(pattern, seen)):
        seen += os.read(descriptor, 65536)
    return seen[match.end() :]
