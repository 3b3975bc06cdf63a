"""A day as the runner takes it: plain callables, here made from a `Solution` subclass."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from aoc.day.registry import DEFAULT, takes_arguments
from aoc.day.solution import Solution, answers_of_solve, awaited, parameters
from aoc.errors import DayError
from aoc.files import shown
from aoc.results import Case
from aoc.runner.messages import Apart, Attempt, Job, Outline, Settings

HOW_TO_BE_A_DAY = (
    "Add `class Day(Solution):` with a part_1; or, if it is a script, name it in config.yaml: "
    '`scripts: "days/y{year}/day{day:02}.py"`.'
)
_CO_GENERATOR = 0x20  # as in `inspect`, which is slow to import
_CO_ASYNC = 0x80 | 0x200


class Program(NamedTuple):
    outline: Outline
    # Does all that must not be timed, and returns the rest: a call that gives the job's answer or, for a computation of
    # both parts, an iterator over the answers. It is given the job, and its `show`.
    prepare: Any = None
    generate: Any = None
    unwritten: tuple[type[Exception], ...] = (NotImplementedError,)  # what a part raises to say that it is unsolved
    # In place of `prepare`, for a day that must share no process with us. It may make several calls for one job.
    attempt: Callable[[Job, Apart, Settings], Attempt] | None = None


def class_program(day: type[Solution]) -> Program:
    def prepare(job: Job, show: object) -> Callable[[], object]:
        method = day._registry[job.part][job.variant].method
        code = getattr(getattr(day, method), "__code__", None)
        if code and code.co_flags & _CO_ASYNC:
            import_module("asyncio")  # so that it is not timed
        if job.computation is not None:
            return lambda: answers_of_solve(instantiate(day, job.case, debug=job.debug, show=show))
        return lambda: awaited(getattr(instantiate(day, job.case, debug=job.debug, show=show), method)())

    generate = getattr(day, "generate", None)
    return Program(Outline(day._registry, parameters(day), callable(generate), _advice(day)), prepare, generate)


def instantiate(day: type[Solution], case: Case, *, debug: bool, show: object = None) -> Solution:
    """In two steps, so that a day's own `__init__` can use `is_example` and `debug` too."""
    solution = object.__new__(day)
    solution._on_example = case.source == "example"
    solution._debugging = debug or solution._on_example
    solution._camera = show
    day.__init__(solution, case.text, **_fresh(case.params))
    return solution


def _fresh(value: Any) -> Any:
    """A copy of what YAML can hold, so that a part which changes a parameter changes it for itself alone."""
    if isinstance(value, dict):
        return {key: _fresh(each) for key, each in value.items()}
    return type(value)(map(_fresh, value)) if isinstance(value, list | tuple | set) else value


def _advice(day: type[Solution]) -> dict[int, str]:
    solve: Any = getattr(day, "solve", None)
    yields = hasattr(solve, "__code__") and solve.__code__.co_flags & _CO_GENERATOR and not takes_arguments(solve)
    advice = {
        1: "Beside part_2, solve() is only a helper. Add `def part_1(self): return next(self.solve())`.",
        2: "Beside part_1, solve() is only a helper. Remove part_1 to have it yield both answers, or write part_2.",
    }
    advice = advice if yields else {}
    for part, variants in day._registry.items():
        if DEFAULT in variants:
            code = getattr(getattr(day, variants[DEFAULT].method), "__code__", None)
            prints = code and "print" in code.co_names and "NotImplementedError" not in code.co_names
            advice[part] = f"Part {part} returned nothing: return the answer, as a print is not read." if prints else ""
    return advice


def class_in(module: ModuleType, file: Path) -> type[Solution]:
    classes = {
        value: None
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Solution) and value.__module__ == module.__name__
    }
    # A base class with no parts of its own is only shared code.
    match [cls for cls in classes if any(cls._registry.values()) or not cls.__subclasses__()]:
        case []:
            raise DayError(f"{shown(file)} defines no Solution subclass. {HOW_TO_BE_A_DAY}")
        case [day] if hasattr(day, "__dataclass_fields__"):
            raise DayError(
                f"{shown(file)}: remove @dataclass from the day's class. Its attributes are parameters already."
            )
        case [day]:
            return day
        case days:
            names = " and ".join(day.__name__ for day in days)
            raise DayError(f"{shown(file)} defines {names}. Keep one Solution subclass; @part adds variants to it.")
