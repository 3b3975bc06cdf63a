"""The time that a search may take."""

from collections.abc import Callable

from aoc.signals import monotonic


class OutOfTime(Exception):
    """The budget is spent."""


class Budget:
    def __init__(self, seconds: float, poll: Callable[[], None]) -> None:
        """`poll` may raise to cancel the search."""
        self.seconds, self.poll = seconds, poll
        self._end = monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - monotonic(), 0)

    def keep(self) -> None:
        """To be called again and again while the search runs."""
        self.poll()
        if not self.left:
            raise OutOfTime
