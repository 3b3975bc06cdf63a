"""Folders for the copies of an input. A worker that is killed cannot remove them, so its parent removes its own."""

from pathlib import Path
from tempfile import TemporaryDirectory

_workers_folder: Path | None = None


def keep_in(folder: Path) -> None:
    global _workers_folder
    _workers_folder = folder


def folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="aoc-input-", dir=_workers_folder, ignore_cleanup_errors=True)
