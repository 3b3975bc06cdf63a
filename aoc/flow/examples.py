"""The user's own choice of example: what the page offers, and taking one."""

from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple

from aoc import files, scraping
from aoc.errors import DayError, UserError
from aoc.events import Events, Noted
from aoc.flow.drafting import scraped
from aoc.flow.ledger import Ledger
from aoc.registry import DEFAULT
from aoc.results import Case
from aoc.runner.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.site.page import Page
from aoc.workspace.documents import load_examples
from aoc.workspace.example_edit import is_scraped_for, replace_example

_TRIAL = Settings(timeout=1, silent=True)


class Choice(NamedTuple):
    """Whatever is None is kept from the part's scraped example, or else taken from the page."""

    part: int
    block: int | None = None
    text: str | None = None
    answer: str | None = None
    params: Mapping[str, object] = {}


class Survey(NamedTuple):
    part: int
    blocks: list[str]
    answers: list[str]  # the likeliest first
    gives: dict[int, str]  # by block number: where the user's code gives one of those answers
    tried: bool


def part_in_hand(ledger: Ledger, block: int | None = None) -> int:
    """The first unsolved part; after that, the first whose example is still unchecked."""
    parts, solved = ledger.puzzle.parts, ledger.files.answers()
    if block and (page := ledger.cached_page()) and len(scraping.blocks(page.articles[:1])) < block:
        return len(page.articles)
    unchecked = (part for each in _present(ledger) if each.unchecked for part in each.expected)
    return next((part for part in parts if part not in solved), None) or min(unchecked, default=1)


def survey(ledger: Ledger, part: int) -> Survey:
    page = _page(ledger, part)
    blocks, answers = scraping.blocks(page.articles), scraping.likely_answers(page.articles[part - 1])
    gives = _tried(ledger, part, blocks)
    return Survey(
        part, blocks, answers, {n: gave for n, gave in (gives or {}).items() if gave in answers}, gives is not None
    )


def take(ledger: Ledger, choice: Choice) -> Events:
    part, present = choice.part, _present(ledger)
    old = next((each for each in present if is_scraped_for(each, part, present)), Case("example", "", ""))
    new = old._replace(params={**old.params, **choice.params}, unchecked=False)
    if choice.block or choice.text:
        new = new._replace(text=choice.text or _block(ledger, part, choice.block or 0), file=None)
    elif not old.text:
        if not (found := scraped(ledger, _page(ledger, part), part, present)):
            raise UserError(f"The page has no example for part {part}. Give one with `--block N` or `--input FILE`.")
        new = new._replace(text=found[0].text, file=found[0].file)
    answer = choice.answer or old.expected.get(part) or _pages_answer(ledger, part, new.text, present)
    path = ledger.files.workspace.examples_file(ledger.puzzle)
    replace_example(path, present, new._replace(name=str(len(present) + 1), expected={part: answer}))
    lines = new.text.count("\n") + 1
    yield Noted(f"wrote part {part}'s example to {files.shown(path)}: {lines} line{'s' * (lines > 1)}, giving {answer}")


def _present(ledger: Ledger) -> list[Case]:
    return load_examples(ledger.files.workspace, ledger.puzzle, None)


def _page(ledger: Ledger, part: int) -> Page:
    if not (page := ledger.cached_page()) or len(page.articles) < part:
        page = ledger.fetch_page()
    if len(page.articles) < part:
        raise UserError("Part 2 is not on the page. Solve part 1 first, or give `--input FILE` and `--answer TEXT`.")
    return page


def _block(ledger: Ledger, part: int, number: int) -> str:
    blocks = scraping.blocks(_page(ledger, part).articles)
    if number > len(blocks) or not blocks[number - 1].strip():
        raise UserError(
            f"The page has no block {number} with text in it. {ledger.puzzle.command('example')} lists them."
        )
    return blocks[number - 1]


def _pages_answer(ledger: Ledger, part: int, text: str, present: list[Case]) -> str:
    page = _page(ledger, part)
    paired = [
        each.expected[part] for each in scraped(ledger, page, part, present) if each.text == text and each.expected
    ]
    if answers := paired or scraping.likely_answers(page.articles[part - 1]):
        return answers[0]
    raise UserError(f"The page shows no answer for part {part}. Give it with `--answer TEXT`.")


def _tried(ledger: Ledger, part: int, blocks: list[str]) -> dict[int, str] | None:
    """What the user's code gives on each block, or None if the part is not written."""
    workspace, puzzle = ledger.files.workspace, ledger.puzzle
    params = next((each.params for each in _present(ledger) if part in each.expected), {})
    cases = [Case("example", str(number), text, params=params) for number, text in enumerate(blocks, start=1)]
    if not workspace.day_file(puzzle).is_file():
        return None
    with closing(Worker(workspace, puzzle, _TRIAL)) as worker:
        try:
            day = Day(worker, None)
        except DayError:
            return None
        results = {int(job.case.name): day.result(job) for [job] in day.jobs(cases, [part], DEFAULT)}
    if all(result.status == "unsolved" for result in results.values()):
        return None
    return {number: result.answer for number, result in results.items() if result.answer}
