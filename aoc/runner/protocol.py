"""What is asked of a runner and what it replies, whether it works in this process or in another."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from aoc.registry import Registry
from aoc.results import Status


class Outline(NamedTuple):
    """What a day's class offers."""

    parts: Registry
    parameters: list[str]
    has_generator: bool


class Task(NamedTuple):
    part: int
    variant: str
    text: str
    params: Mapping[str, object] = {}
    profile: bool = False


class Outcome(NamedTuple):
    status: Status  # an answer is `unverified` until it is judged
    answer: str | None = None
    seconds: float | None = None
    detail: str | None = None


Around = Callable[[Task], AbstractContextManager[object]]  # entered while a part runs


class Runner(Protocol):
    def outline(self) -> Outline: ...
    def run(self, task: Task) -> Outcome: ...
    def generate(self, rng: object, size: int) -> str: ...
    def pace(self) -> float: ...
    def close(self) -> None: ...
