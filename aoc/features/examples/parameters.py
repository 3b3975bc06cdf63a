"""Finding the parameter: the smaller size or number of steps with which an example gives the page's answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, groupby, product
from typing import NamedTuple

from aoc.day.answer import is_picture
from aoc.errors import UserError
from aoc.events import Events
from aoc.features.examples import scraping
from aoc.features.examples.advice import integers_of
from aoc.features.examples.budget import Budget
from aoc.features.examples.changing import Choice, settings_in_words, take
from aoc.features.examples.notes import ExampleNotes
from aoc.features.examples.scraping.numbers import Mention
from aoc.features.examples.trials import Trials, trial_worker
from aoc.results import Case, Result
from aoc.submit.ledger import Ledger

_SECONDS = 1.9  # which leaves time to stop the worker within two
_NUMBERS_PAIRED = 16
_OTHERS_SHOWN = 3

Params = Mapping[str, int]


class Proposal(NamedTuple):
    example: Case
    part: int
    params: Params
    others: Sequence[Params] = ()  # they give the answer too
    mentions: Sequence[Mention] = ()

    @property
    def words(self) -> str:
        """A line for the values, then one for any others that fit, and the page's sentence for each value."""
        answer = self.example.expected[self.part]
        shown = "the picture" if is_picture(answer) else answer
        lines = [f"{settings_in_words(self.params)} gives {shown}, as the page says"]
        if self.others:
            lines.append(
                f"Several fit, so this may be chance. Others: {'; '.join(map(settings_in_words, self.others))}."
            )
        # A sentence that has all the values is the likeliest source of each.
        said: dict[str, dict[str, int]] = {}
        for mention, (name, value) in product(self.mentions, self.params.items()):
            if mention.number == value:
                said.setdefault(mention.sentence, {})[name] = value
        left = dict(self.params)
        for sentence in sorted(said, key=lambda sentence: -len(said[sentence])):
            if new := {name: left.pop(name) for name in list(left) if name in said[sentence]}:
                lines.append(f'{settings_in_words(new)} is from "{sentence}"')
        return "\n".join(lines)


def find_parameters(ledger: Ledger, failed: Result, poll: Callable[[], None] = lambda: None) -> Proposal | None:
    """For an example from the page that has never passed. It makes no request and records nothing."""
    budget = Budget(_SECONDS, poll)
    example, part, day_files = failed.case, failed.part, ledger.files
    if not (example and part and failed.source == "example" and part in example.expected):
        return None
    if not (failed.failed or failed.example_suspect) or ExampleNotes(day_files).has_passed(example, part):
        return None
    page = ledger.cached_page()
    if not page or len(page.articles) < part:
        return None
    if part not in example.unchecked and not {example.text, example.expected[part]} <= scraping.texts(page.articles):
        return None
    mentions = scraping.numbers_near(page.articles[:part], example.expected[part])
    fits: list[Params] = []
    with trial_worker(day_files.workspace, failed, budget) as worker:
        _search(Trials(worker, failed), example, mentions, fits)
    fits.sort(key=len, reverse=True)
    return Proposal(example, part, fits[0], fits[1:][:_OTHERS_SHOWN], mentions) if fits else None


def take_proposal(ledger: Ledger, proposal: Proposal) -> Events:
    example, part = proposal.example, proposal.part
    now = [(each.name, each.fingerprint, each.expected.get(part)) for each in ledger.files.examples()]
    if (example.name, example.fingerprint, example.expected[part]) not in now:
        raise UserError(f"Example {example.name} has changed since that was proposed, so it stays as it is.")
    yield from take(ledger, Choice(part, params=proposal.params, name=example.name))


def _search(trials: Trials, example: Case, mentions: Sequence[Mention], fits: list[Params]) -> None:
    """Add to `fits`, the likeliest first. The time may run out at any trial."""
    present = integers_of(trials.day)
    too_slow: list[Params] = []

    def attempt(values: Iterable[Sequence[int]], names: Iterable[Sequence[str]]) -> None:
        for some_values, some_names in product(dict.fromkeys(values), names):
            params = dict(zip(some_names, some_values, strict=True))
            if (
                params.items() & present.items()
                or params in fits
                or any(_is_at_least(params, slow) for slow in too_slow)
            ):
                continue
            status = trials.status(example._replace(params={**example.params, **params}))
            if status == "correct":
                fits.append(params)
            elif status == "timeout":
                too_slow.append(params)

    numbers = list(dict.fromkeys(mention.number for mention in mentions))
    by_sentence = groupby(sorted(mentions), lambda mention: mention.sentence)
    # A sentence with many numbers is more often data than a statement of sizes.
    groups = sorted(([each.number for each in group] for _, group in by_sentence), key=len)
    together = [pair for group in groups for pair in combinations(group, 2)]
    # Values that the page gives in one sentence for the real input, such as a width and a height, change together.
    twins = [(a, b) for a, b in product(present, repeat=2) if a != b and (present[a], present[b]) in together]
    attempt(together, twins)
    attempt(zip(numbers), zip(sorted(present, key=lambda name: present[name] not in numbers)))
    if all(len(fit) == 1 for fit in fits):
        # Prose seldom writes a zero: it says that a cost or a delay is left out.
        paired = [*numbers[:_NUMBERS_PAIRED], 0]
        pairs = sorted(product(paired, repeat=2), key=lambda pair: sum(map(paired.index, pair)))
        attempt(pairs, twins if fits else combinations(present, 2))


def _is_at_least(params: Params, other: Params) -> bool:
    # Zero and less often mean a loop with no end, which says nothing of larger values.
    return params.keys() == other.keys() and all(0 < other[name] <= params[name] for name in params)
