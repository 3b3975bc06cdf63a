"""What there is to choose from: the day's examples with their state, and the page's blocks."""

from typing import NamedTuple

from aoc.day.answer import is_picture, judge, to_answer
from aoc.features.examples import scraping
from aoc.features.examples.changing import page_with, to_correct, tried
from aoc.features.examples.parameters import Proposal, find_parameters
from aoc.results import Case, Result
from aoc.submit.ledger import Ledger


class ExampleList(NamedTuple):
    part: int
    examples: list[Case]
    results: list[Result]  # of those examples, for each part that is written
    last: Case | None  # the one that is corrected unless another is named
    blocks: list[str]
    answers: list[str]  # the likeliest first
    gives: dict[int, str]  # by block number: where the user's code gives one of those answers
    draws: dict[int, int]  # by block number: the block whose picture the user's code draws
    tried: bool
    proposal: Proposal | None


def list_examples(ledger: Ledger, part: int) -> ExampleList:
    page, examples = page_with(ledger, part), ledger.files.examples()
    blocks, answers = scraping.blocks(page.articles), scraping.likely_answers(page.articles[part - 1])
    params = next((each.params for each in examples if part in each.expected), {})
    cases = [Case("example", str(at), text, params=params, draft_part=part) for at, text in enumerate(blocks, start=1)]
    results, on_blocks = tried(ledger, examples), tried(ledger, cases)
    given = {int(result.case.name): result.answer for result in on_blocks if result.case and result.answer}
    pictures = {at: to_answer(text) for at, text in enumerate(blocks, start=1) if is_picture(text.strip())}
    draws = {
        number: at
        for number, answer in given.items()
        for at, picture in pictures.items()
        if at != number and _shows(picture, answer)
    }
    failed = next((result for result in results if result.part == part and result.failed and result.expected), None)
    return ExampleList(
        part,
        examples,
        results,
        to_correct(ledger, part, examples),
        blocks,
        answers,
        {number: answer for number, answer in given.items() if answer in answers},
        draws,
        bool(on_blocks),
        find_parameters(ledger, failed) if failed else None,
    )


def _shows(picture: str, answer: str) -> bool:
    """An answer whose letters could be read has become text."""
    return judge(answer, picture)[1] == "correct" or judge(picture, None)[0] == answer
