"""How much memory a day holds. It is polled: numeric libraries reserve far more address space than they use."""

import sys
import time
from collections.abc import Collection
from contextlib import suppress

import psutil

from aoc.errors import STOPPED, Failure
from aoc.runner import machine
from aoc.text import amount

_DEFAULT_SHARE = 0.75
_SEARCH_SHARE = 0.005  # of our time goes on finding descendants, which means reading every process on the machine


class ProcessTree:
    """A process and its descendants."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._members: list[psutil.Process] = []
        self._search_at = 0.0

    def size(self, *, checked_above: int, newest: int = 0) -> int:
        """In bytes. Forked processes share pages, so a sum that would pass the limit is counted again, slowly."""
        if time.monotonic() >= self._search_at:
            spent = time.thread_time()
            self._members = self._found()
            self._search_at = time.monotonic() + (time.thread_time() - spent) / _SEARCH_SHARE
        if newest and all(member.pid != newest for member in self._members):  # it cannot wait for the next search
            with suppress(psutil.Error):
                self._members.append(psutil.Process(newest))
        size = sum(map(_resident, self._members))
        return sum(map(_own_share, self._members)) if len(self._members) > 1 and size > checked_above > 0 else size

    def descendants(self) -> list[psutil.Process]:
        return self._found()[1:]

    def kill_descendants(self, earlier: Collection[psutil.Process] = ()) -> None:
        """Those that were found earlier are killed too, as they are orphans once their parent has ended."""
        for descendant in *earlier, *self.descendants():
            with suppress(psutil.Error):
                descendant.kill()

    def signal_descendants(self, number: int) -> None:
        for descendant in self.descendants():
            with suppress(psutil.Error):
                descendant.send_signal(number)

    def _found(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            head = psutil.Process(self._pid)
            return [head, *head.children(recursive=True)]
        return []


def limit_in_bytes(gigabytes: float | None) -> int:
    """0 for no limit."""
    return int(machine.memory_bytes() * _DEFAULT_SHARE if gigabytes is None else gigabytes * 1e9)


def is_to_blame(size: int, others: Collection[int], limit: int) -> bool:
    """Workers that run at once share the limit, and the largest is stopped."""
    return 0 < limit < size + sum(others) and size >= max(others, default=0)


def stopped_at(limit: int) -> Failure:
    remedy = "To change the limit, give `--memory`, or set `memory` in config.yaml."
    return Failure(STOPPED, f"Stopped at the memory limit of {amount(limit)}", hint=remedy)


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0


def _own_share(process: psutil.Process) -> int:
    if sys.platform == "linux":  # no other system knows it, and on macOS the call can hang
        with suppress(psutil.Error):
            if share := getattr(process.memory_full_info(), "pss", None):
                return int(share)
    return _resident(process)
