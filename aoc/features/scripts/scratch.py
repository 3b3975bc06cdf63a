"""Folders for the copies of an input."""

from tempfile import TemporaryDirectory

from aoc.runner import children


def folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="aoc-input-", dir=children.scratch, ignore_cleanup_errors=True)
