"""Finding the parameter: the smaller size or number of steps with which an example gives the page's answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import combinations, product
from typing import NamedTuple

from aoc.day.answer import is_picture
from aoc.day.registry import DEFAULT
from aoc.errors import DayError, UserError
from aoc.events import Events
from aoc.features.examples import scraping
from aoc.features.examples.budget import Budget, OutOfTime
from aoc.features.examples.changing import Choice, settings_in_words, take
from aoc.features.examples.integers import integer_parameters, may_have_integers
from aoc.features.examples.notes import ExampleNotes
from aoc.results import Case, Result
from aoc.run.day import Day
from aoc.runner.messages import Job, Settings
from aoc.runner.worker import Worker
from aoc.submit.ledger import Ledger

_SECONDS = 1.9  # which leaves time to stop the worker within two
_TRIAL = Settings(timeout=0.3, silent=True)
_NUMBERS_PAIRED = 16


class Proposal(NamedTuple):
    example: Case
    part: int
    params: Mapping[str, int]

    @property
    def words(self) -> str:
        answer = self.example.expected[self.part]
        shown = "the picture" if is_picture(answer) else answer
        return f"{settings_in_words(self.params)} gives {shown}, as the page says"


def find_parameters(ledger: Ledger, failed: Result, poll: Callable[[], None] = lambda: None) -> Proposal | None:
    """For an example from the page that has never passed. It makes no request and records nothing."""
    budget = Budget(_SECONDS, poll)
    example, part, day_files = failed.case, failed.part, ledger.files
    if not (example and part and failed.source == "example" and part in example.expected):
        return None
    if not (failed.failed or failed.example_suspect) or ExampleNotes(day_files).has_passed(example, part):
        return None
    if not may_have_integers(day_files.workspace.day_file(ledger.puzzle)):
        return None
    page = ledger.cached_page()
    if not page or len(page.articles) < part:
        return None
    if part not in example.unchecked and not {example.text, example.expected[part]} <= scraping.texts(page.articles):
        return None
    numbers = scraping.numbers_near(page.articles[:part], example.expected[part])
    with closing(Worker(day_files.workspace, ledger.puzzle, _TRIAL, budget.keep)) as worker:
        with suppress(DayError, OutOfTime):
            day = Day(worker, None)
            jobs = next(day.jobs([example], [part], failed.variant or DEFAULT), None)
            params = _search(day, jobs[0], numbers, budget) if jobs else None
            return Proposal(example, part, params) if params else None
        return None


def take_proposal(ledger: Ledger, proposal: Proposal) -> Events:
    example, part = proposal.example, proposal.part
    now = [(each.name, each.fingerprint, each.expected.get(part)) for each in ledger.files.examples()]
    if (example.name, example.fingerprint, example.expected[part]) not in now:
        raise UserError(f"Example {example.name} has changed since that was proposed, so it stays as it is.")
    yield from take(ledger, Choice(part, params=proposal.params, name=example.name))


def _search(day: Day, job: Job, numbers: Sequence[int], budget: Budget) -> dict[str, int] | None:
    names = integer_parameters(day.outline.parameters or (), day.runner.sources)
    too_slow: list[dict[str, int]] = []
    for params in _settings(names, numbers):
        if any(_is_at_least(params, slow) for slow in too_slow):
            continue
        budget.keep()
        status = day.result(job._replace(case=job.case._replace(params={**job.case.params, **params}))).status
        if status == "correct":
            return params
        if status == "timeout":
            too_slow.append(params)
    return None


def _settings(names: Sequence[str], numbers: Sequence[int]) -> Iterator[dict[str, int]]:
    """Singly and then in pairs, with the likeliest numbers first."""
    for number, name in product(numbers, names):
        yield {name: number}
    # Prose seldom writes a zero: it says that a cost or a delay is left out.
    paired = list(dict.fromkeys([*numbers[:_NUMBERS_PAIRED], 0]))
    pairs = sorted(product(paired, repeat=2), key=lambda pair: sum(map(paired.index, pair)))
    for values, two_names in product(pairs, combinations(names, 2)):
        yield dict(zip(two_names, values, strict=True))


def _is_at_least(params: Mapping[str, int], other: Mapping[str, int]) -> bool:
    # Zero and less often mean a loop with no end, which says nothing of larger values.
    return params.keys() == other.keys() and all(0 < other[name] <= params[name] for name in params)
