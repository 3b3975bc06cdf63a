"""The forecast at two seconds against the true time: `python -m benchmarks.forecast [PART ...]`.

The clock is the process's CPU time, so that a busy machine does not blur the result.
"""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from aoc.features.forecast.sampler import Sampler
from benchmarks import held_out_parts, slow_parts

_ALLOWED = {"steady": 2, "polynomial": 3}
_STOP_SECONDS = {"hopeless": 5, "unknowable": 3}
_TICK_SECONDS = 0.05
_HOUR = 3600
_MOST_COST = 0.02  # of the part's time
_MOST_ERROR = 10  # where no number would do as well
_FILES = {Path(slow_parts.__file__), Path(held_out_parts.__file__)}


def measure(name: str) -> None:
    """Runs in a process of its own, and prints what the sampler said."""
    kind, part = slow_parts.PARTS[name]
    main, started = threading.get_ident(), time.process_time()
    said: list[tuple[float, str, float | None]] = []
    costs: list[float] = []

    def finish() -> None:
        print(json.dumps({"true": time.process_time() - started, "said": said, "costs": costs}), flush=True)
        os._exit(0)

    def watch() -> None:
        sampler, due = Sampler(_FILES.__contains__), 1.0
        while (elapsed := time.process_time() - started) < _STOP_SECONDS.get(kind, _HOUR):
            if elapsed >= due:
                before, due = time.thread_time(), elapsed + _TICK_SECONDS
                if forecast := sampler.sample(lambda: sys._current_frames()[main], elapsed):
                    said.append((elapsed, forecast.words, forecast.total))
                costs.append(time.thread_time() - before)
            time.sleep(due - elapsed)
        finish()

    threading.Thread(target=watch, daemon=True).start()
    part()
    finish()


def judge(kind: str, run: dict[str, Any]) -> tuple[bool, str]:
    if kind == "unknowable":
        return not any(total for _, _, total in run["said"]), run["said"][-1][1]
    if kind == "hopeless":
        calls = (f"at {at:.1f} s: {words}" for at, words, total in run["said"] if (total or 0) > _HOUR)
        return (run["said"][-1][2] or 0) > _HOUR, next(calls, "never")
    ratios = [total / run["true"] for _, _, total in run["said"] if total]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}×" if ratios else "no number"
    if kind == "quickening":
        return all(1 / _MOST_ERROR <= ratio <= _MOST_ERROR for ratio in ratios), f"true {run['true']:.1f} s, {spread}"
    if kind == "many items":
        share = sum(run["costs"]) / run["true"]
        return share < _MOST_COST and bool(ratios), f"{share:.1%} of {run['true']:.1f} s, {spread}"
    _, words, total = [sample for sample in run["said"] if sample[0] <= 2][-1]
    ratio = (total or 0) / run["true"]
    return 1 / _ALLOWED[kind] <= ratio <= _ALLOWED[kind], f"true {run['true']:.1f} s, {ratio:.2f}×: {words}"


def main(names: list[str]) -> None:
    scores: dict[str, list[bool]] = {}
    for name in names:
        kind, part = slow_parts.PARTS[name]
        command = [sys.executable, "-m", "benchmarks.forecast", "--measure", name]
        run = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        is_met, words = judge(kind, run)
        group = "held out" if part.__module__ == held_out_parts.__name__ else "development"
        scores.setdefault(f"{group}, {'timed' if kind in _ALLOWED else kind}", []).append(is_met)
        first, *later = (cost * 1000 for cost in run["costs"])
        cost = f"{first:4.1f} ms, then {sum(later) / len(later):.2f}"
        print(f"{'ok' if is_met else 'MISS':5}{name:23}{kind:11}{cost}  {words}", flush=True)
    for group, results in scores.items():
        print(f"{group}: {sum(results)} of {len(results)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2])
    main(sys.argv[1:] or list(slow_parts.PARTS))
