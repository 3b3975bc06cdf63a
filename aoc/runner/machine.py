"""How much of the machine this process may use: a container or `taskset` may allow less than there is."""

import os
from collections.abc import Iterator
from functools import cache
from math import ceil
from pathlib import Path

import psutil

_ROOT = Path("/")


@cache
def memory_bytes() -> int:
    caps = [cap for folder in _groups("memory") for cap in _numbers(folder, "memory.max", "memory.limit_in_bytes")]
    return min([int(psutil.virtual_memory().total), *caps])


def cpus() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for folder in _groups("cpu"):
        match _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                allowed = min(allowed, ceil(quota / period))
    return allowed


def _groups(controller: str) -> Iterator[Path]:
    """The folders of our control group and of those above it, in either version of cgroups. Each may set a cap."""
    for line in _text(_ROOT / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            for each in group, *group.parents:
                yield _ROOT / "sys/fs/cgroup" / controllers / each


def _numbers(folder: Path, *files: str) -> list[int]:
    """Those that are there. `max` and -1 stand for no cap."""
    return [int(word) for file in files for word in _text(folder / file).split() if word.isdecimal()]


def _text(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes())
    except OSError:
        return ""
