"""The base class of a day. It does no I/O: text goes in, answers come out."""

from collections.abc import AsyncIterator, Generator, Iterator
from functools import cached_property
from itertools import islice
from types import AsyncGeneratorType, CoroutineType
from typing import Any

from aoc.day.registry import Registry, build_registry
from aoc.errors import suggest
from aoc.text import normalise


class Solution:
    """Subclass this and write `part_1` and `part_2`, or one `solve` that yields both answers."""

    parts: Any  # the registry, {part: {name: Variant}}; untyped, since a day may reuse the word
    _registry: Registry
    _on_example = _debugging = False  # set by the runner, on the instance
    _camera: Any = None  # likewise, if frames were asked for

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        lineage = [base for base in reversed(cls.__mro__) if base not in (object, Solution)]
        cls._registry = build_registry(lineage)
        # `parts` is a common word in a puzzle, so a day's own attribute of that name is left alone.
        own_parts = (vars(base).get("parts") is not vars(base).get("_registry") for base in lineage[:-1])
        if "parts" not in vars(cls) and not any(own_parts):
            cls.parts = cls._registry
        for base in cls.__mro__[cls.__mro__.index(Solution) + 1 : -1]:  # a mixin's own, though it stands after us
            for name in vars(base).keys() & {"debug", "is_example", "show"}:
                if getattr(cls, name) is vars(Solution)[name]:
                    setattr(cls, name, vars(base)[name])

    def __init__(self, text: str, /, **params: object) -> None:
        self.text = self.__original = normalise(text)
        for name, value in params.items():
            if name not in (known := parameters(type(self))):
                raise TypeError(f"{type(self).__name__} has no parameter `{name}`. {suggest(name, known)}")
            setattr(self, name, value)

    @cached_property
    def input(self) -> list[str]:
        """The lines."""
        return self.__lines()

    @cached_property
    def blocks(self) -> list[list[str]]:
        """The lines in groups, split at runs of blank lines."""
        blocks: list[list[str]] = [[]]
        for line in self.__lines():
            if line.strip():
                blocks[-1].append(line)
            else:
                blocks.append([])
        return list(filter(None, blocks))

    @cached_property
    def is_example(self) -> Any:
        return self._on_example

    @cached_property
    def debug(self) -> Any:
        """`print` on an example, and on the input under `--debug`. Else it does nothing."""
        return print if self._debugging else _ignore

    @cached_property
    def show(self) -> Any:
        """`show(picture, mark=(), label="")` records a frame, for the key v or `run --show`. Else it does nothing."""
        return self._camera or _ignore

    def part_1(self) -> object:
        return next(answers_of_solve(self), None)

    def part_2(self) -> object:
        return next(islice(answers_of_solve(self), 1, None), None)

    def __lines(self) -> list[str]:
        return self.__original.split("\n") if self.__original else []


def _ignore(*values: object, **options: object) -> None:
    pass


def parameters(day: type[Solution]) -> dict[str, int | None]:
    """The class attributes that an example may override, each with its value if that is an integer."""
    values = {name: getattr(day, name, None) for name in dir(day) if not name.startswith("_")}
    return {
        name: value if type(value) is int else None
        for name, value in values.items()
        if value is not day._registry and not hasattr(value, "__get__")
    }


def answers_of_solve(solution: Solution) -> Iterator[object]:
    """Call the day's `solve`, and give its answers in order, whether it yields or returns them."""
    if not hasattr(solution, "solve"):
        raise NotImplementedError
    answers = awaited(solution.solve())
    if isinstance(answers, AsyncGeneratorType):
        return _each_awaited(answers)
    if isinstance(answers, Generator):
        return _with_returned(answers)
    if isinstance(answers, Iterator):
        return answers
    if answers is None or (isinstance(answers, tuple | list) and len(answers) <= 2):
        return iter(answers or ())
    raise TypeError("solve() must yield part 1 and then part 2, or return the pair")


def awaited(value: object) -> object:
    """What a method has returned or, if it is `async`, will return."""
    if not isinstance(value, CoroutineType):
        return value

    async def only() -> AsyncIterator[object]:
        yield await value

    [result] = _each_awaited(only())
    return result


def _each_awaited(values: AsyncIterator[object]) -> Iterator[object]:
    """In one event loop. Not by `asyncio.run`, which holds Ctrl-C back until the next `await`."""
    import asyncio
    from contextvars import copy_context

    async def step() -> object:
        return await anext(values, end)

    end, context = object(), copy_context()
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        while (value := loop.run_until_complete(loop.create_task(step(), context=context))) is not end:
            yield value


def _with_returned(answers: Generator[object, None, object]) -> Iterator[object]:
    """Count what a generator returns as its last answer."""
    yield (yield from answers)
