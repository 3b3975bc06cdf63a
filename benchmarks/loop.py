"""From a save to day 4's second answer on screen, against the bare script. Needs Linux or macOS."""

import os
import pty
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

_PAIRS = 31
_PAUSE_SECONDS = 0.6  # nobody saves sooner than this, and the spare worker gets ready meanwhile


def save_ratio(root: Path, bare: Sequence[str]) -> float:
    """The median over pairs: a save under `watch` on a pseudo-terminal, then a run of the script."""
    if sys.platform == "win32":
        raise NotImplementedError("this needs a pseudo-terminal")
    day, (near, far) = root / "days/y2021/day04.py", pty.openpty()
    command = [sys.executable, "-m", "aoc", "watch", "2021", "4"]
    watch = subprocess.Popen(command, cwd=root, env=os.environ | {"TERM": "xterm"}, stdin=far, stdout=far, stderr=far)
    os.close(far)
    ratios = []
    try:
        _read_until(near, b"quit")
        for _ in range(_PAIRS):
            time.sleep(_PAUSE_SECONDS)
            started = time.perf_counter()
            subprocess.run(bare, cwd=root, capture_output=True, check=True)
            saved = time.perf_counter()
            with day.open("a", encoding="utf-8") as file:
                file.write("# edited\n")
            rest = _read_until(near, "04.txt +part 2.*✓".encode())
            ratios.append((time.perf_counter() - saved) / (saved - started))
            _read_until(near, b"quit", rest)
    finally:
        watch.terminate()
        watch.wait()
        os.close(near)
    return median(ratios)


def _read_until(descriptor: int, pattern: bytes, seen: bytes = b"") -> bytes:
    """Returns what has been read beyond the match."""
    while not (match := re.search(pattern, seen)):
        seen += os.read(descriptor, 65536)
    return seen[match.end() :]
