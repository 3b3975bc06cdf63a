"""What there is to choose from: the page's blocks and the day's examples, with what the code gives for each."""

from typing import NamedTuple

from aoc.day.answer import is_picture, judge, to_answer
from aoc.features.examples import scraping
from aoc.features.examples.changing import page_with, tried
from aoc.results import Case, Result
from aoc.submit.ledger import Ledger


class Row(NamedTuple):
    """A block of the page, or one part of an example."""

    case: Case
    part: int
    result: Result | None  # None if the part is not written
    gives: str | None = None
    block: int | None = None
    draws: int | None = None  # the block whose picture the code draws for it


class ExampleList(NamedTuple):
    part: int
    blocks: list[Row]
    examples: list[Row]
    answers: list[str]  # the page's, with the likeliest first


def list_examples(ledger: Ledger, part: int) -> ExampleList:
    """The blocks are tried with the parameters of the part's first example."""
    page, examples = page_with(ledger, part), ledger.files.examples()
    params = next((each.params for each in examples if part in each.expected), {})
    texts = dict(enumerate(scraping.blocks(page.articles), start=1))
    cases = {at: Case("example", str(at), text, params=params, draft_part=part) for at, text in texts.items()}
    pictures = {at: to_answer(text) for at, text in texts.items() if is_picture(text.strip())}
    results = tried(ledger, [*examples, *cases.values()])

    def row(case: Case, part: int, block: int | None = None) -> Row:
        result = next((each for each in results if (each.case, each.part) == (case, part)), None)
        gives = result.answer if result else None
        drawn = (at for at, picture in pictures.items() if at != block and gives and _shows(picture, gives))
        return Row(case, part, result, gives, block, next(drawn, None))

    return ExampleList(
        part,
        [row(case, part, at) for at, case in cases.items()],
        [row(case, each) for case in examples for each in case.parts_among(ledger.puzzle.parts)],
        scraping.likely_answers(page.articles[part - 1]),
    )


def _shows(picture: str, answer: str) -> bool:
    """An answer whose letters could be read has become text."""
    return judge(answer, picture)[1] == "correct" or judge(picture, None)[0] == answer
