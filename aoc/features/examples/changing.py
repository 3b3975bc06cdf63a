"""Changing a day's examples: adding, correcting or removing one, and confirming those that have passed."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from itertools import zip_longest
from typing import NamedTuple

from aoc import files
from aoc.day.answer import is_picture, to_answer
from aoc.day.registry import DEFAULT
from aoc.errors import DayError, UserError
from aoc.events import Events, Noted
from aoc.features.examples import scraping
from aoc.features.examples.drafting import scraped
from aoc.features.examples.example_file import ExampleFile
from aoc.features.examples.notes import ExampleNotes
from aoc.features.examples.yaml_writing import free_name
from aoc.results import Case, Result
from aoc.run.day import Day
from aoc.run.day_run import DayRun
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.site.page import Page
from aoc.submit.ledger import Ledger
from aoc.text import size_in_words
from aoc.workspace.day_files import DayFiles
from aoc.workspace.documents import example_named

_TRIAL = Settings(timeout=1, silent=True)


class Choice(NamedTuple):
    """An example to add or correct. Whatever is None is kept from the one that is corrected."""

    part: int
    block: int | None = None
    text: str | None = None
    answer: str | None = None
    params: Mapping[str, object] = {}
    answer_block: int | None = None
    name: str | None = None  # of the example to correct
    is_addition: bool = False  # even if an unchecked example has the same answer


def part_in_hand(ledger: Ledger, block: int | None = None) -> int:
    """The first unsolved part; after that, the first whose example is still unchecked."""
    parts, solved = ledger.puzzle.parts, ledger.files.answers()
    if block and (page := ledger.cached_page()) and len(scraping.blocks(page.articles[:1])) < block:
        return len(page.articles)
    unchecked = (part for each in ledger.files.examples() if each.expected for part in each.unchecked)
    return next((part for part in parts if part not in solved), None) or min(unchecked, default=1)


def corrected_by(ledger: Ledger, choice: Choice, present: list[Case]) -> Case | None:
    """The example that this choice replaces, or None if it adds one."""
    part, notes = choice.part, ExampleNotes(ledger.files)
    if choice.name is not None:
        return example_named(choice.name, present)[0]
    if choice.text or choice.is_addition:
        return None
    own = [each for each in present if each.parts_among([part])]
    unchecked = [each for each in own if part in each.unchecked and each.expected]
    unchecked.sort(key=lambda each: notes.has_passed(each, part))
    if choice.block:
        text, answer = _block(ledger, part, choice.block), _answer(ledger, choice)
        same = [each for each in own if each.text == text and each.expected]
        return next((each for each in same + unchecked if answer in (None, each.expected[part])), None)
    last = [each for each in own if each.name == notes.last_written(part)]
    return next(iter(last + unchecked + own[::-1]), None)


def take(ledger: Ledger, choice: Choice) -> Events:
    """Add the example, or correct one. One input with the same parameters has one entry."""
    with ExampleFile(ledger.files).editing():
        part, present = choice.part, ledger.files.examples()
        old = corrected_by(ledger, choice, present)
        new = _chosen(ledger, choice, old or Case("example", "", ""))
        revised = [_without(each, part) if each is old else each for each in present]
        if twins := [at for at, each in enumerate(present) if each.fingerprint == new.fingerprint]:
            at = min(twins, key=lambda at: (present[at] is not old, part not in present[at].expected))
            new = present[at].answered(part, new.expected[part]) if new.expected else present[at]
        elif None in revised:
            at = revised.index(None)
        else:
            at, new = len(present), new._replace(name=free_name(present))
        revised[at : at + 1] = [new]
        yield from _write(ledger, present, revised)
        ExampleNotes(ledger.files).note_written(new.name, part)


def remove(ledger: Ledger, name: str, part: int | None = None) -> Events:
    """The whole example, or only its answer for one part."""
    with ExampleFile(ledger.files).editing():
        present = ledger.files.examples()
        old = example_named(name, present)[0]
        if part and not old.parts_among([part]):
            raise UserError(f"Example {name} has no answer for part {part}. Leave out `--part` to remove all of it.")
        rest = _without(old, part) if part else None
        yield from _write(ledger, present, [rest if each is old else each for each in present])


def confirm_passed(day_files: DayFiles, results: Sequence[Result]) -> tuple[str, str] | None:
    """Take `unchecked` off what was passed by code that gave the accepted answer, in the results of one run.

    Gives the file's old and new fingerprints, if it has changed. No held answer becomes stale by it.
    """
    # A file that cannot be read or edited keeps its marks.
    with suppress(UserError), ExampleFile(day_files).editing():
        accepted, present = day_files.answers().items(), day_files.examples()
        right = {
            (row.part, row.variant)
            for row in results
            if row.case and row.case.is_own_input and not row.case.params and (row.part, row.answer) in accepted
        }
        passed = {
            (row.case.fingerprint, row.part, row.expected)
            for row in results
            if row.case and row.status == "correct" and (row.part, row.variant) in right
        }

        def confirmed(example: Case) -> Case:
            left = (p for p in example.unchecked if (example.fingerprint, p, example.expected.get(p)) not in passed)
            return example._replace(unchecked=tuple(left))

        revised = list(map(confirmed, present))
        if revised != present:
            held = {part: day_files.held.load(part) for part in day_files.puzzle.parts}
            old, new = ExampleFile(day_files).revise(present, revised)
            name = day_files.workspace.name_of(day_files.examples_file)
            for part, answer in held.items():
                if answer and answer.sources.get(name) == old:
                    day_files.held.save(part, answer._replace(sources={**answer.sources, name: new}))
            return old, new
    return None


def tried(ledger: Ledger, cases: Sequence[Case]) -> list[Result]:
    """What the user's code gives, silently and in a second each. Nothing, if it is not written."""
    workspace, puzzle = ledger.files.workspace, ledger.puzzle
    if not workspace.day_file(puzzle).is_file():
        return []
    with closing(Worker(workspace, puzzle, _TRIAL)) as worker:
        try:
            day = Day(worker, None)
        except DayError:
            return []
        results = [day.result(job) for [job] in day.jobs(cases, puzzle.parts, DEFAULT)]
    written = {result.part for result in results if result.status != "unsolved"}
    return [result for result in results if result.part in written]


def page_with(ledger: Ledger, part: int) -> Page:
    if not (page := ledger.cached_page()) or len(page.articles) < part:
        page = ledger.fetch_page()
    if len(page.articles) < part:
        raise UserError("Part 2 is not on the page. Solve part 1 first, or give `--input FILE` and `--answer TEXT`.")
    return page


def pages_answer(ledger: Ledger, part: int, text: str, given: str | None = None) -> str:
    """The page's likeliest answer for a text, or "". `given` is what the user's code gives for it."""
    page = page_with(ledger, part)
    paired = [each.expected[part] for each in scraped(ledger, page, part, []) if each.text == text and each.expected]
    likely = sorted(scraping.likely_answers(page.articles[part - 1]), key=lambda answer: answer != given)
    return [*paired, *likely, ""][0]


def settings_in_words(params: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in params.items())


def answer_in_words(answer: str) -> str:
    return f"a picture of {size_in_words(answer)}" if is_picture(answer) else answer


def _chosen(ledger: Ledger, choice: Choice, old: Case) -> Case:
    """The example for one part. A pasted text with no answer is a draft, as the page's answer is for another."""
    part = choice.part
    text = _block(ledger, part, choice.block) if choice.block else choice.text
    if not text and not old.text:
        raise UserError(f"Part {part} has no example to correct. Give one with `--block N` or `--input FILE`.")
    params = {name: value for name, value in {**old.params, **choice.params}.items() if value != ""}
    new = Case("example", old.name, text or old.text, params=params, file=None if text else old.file, draft_part=part)
    answer = _answer(ledger, choice) or old.expected.get(part)
    if choice.block and not answer:
        answer = pages_answer(ledger, part, new.text)
    return new.answered(part, answer) if answer else new


def _answer(ledger: Ledger, choice: Choice) -> str | None:
    return to_answer(_block(ledger, choice.part, choice.answer_block)) if choice.answer_block else choice.answer


def _without(example: Case, part: int) -> Case | None:
    rest = {other: answer for other, answer in example.expected.items() if other != part}
    unchecked = tuple(other for other in example.unchecked if other in rest)
    return example._replace(expected=rest, unchecked=unchecked) if rest else None


def _write(ledger: Ledger, present: Sequence[Case], revised: Sequence[Case | None]) -> Events:
    """Save the examples, and say each change."""
    path, page = files.shown(ledger.files.examples_file), ledger.cached_page()
    changes = [(old, new) for old, new in zip_longest(present, revised) if old != new]
    if not changes:
        yield Noted(f"{path} has that already, so nothing has changed.")
        return
    ExampleFile(ledger.files).revise(present, revised, scraping.texts(page.articles) if page else ())
    for old, new in changes:
        if old and new:
            yield Noted(f"changed {old.label} in {path}: {_summary(new)} (was {_summary(old)})")
        elif new:
            yield Noted(f"added {new.label} to {path}: {_summary(new)}")
        else:
            yield Noted(f"removed {old.label} from {path}: {_summary(old)}")


def _summary(example: Case) -> str:
    answers = [f"part {part} gives {answer_in_words(answer)}" for part, answer in sorted(example.expected.items())]
    words = [size_in_words(example.text), *(answers or ["a draft with no answer"]), settings_in_words(example.params)]
    return ", ".join(filter(None, words)) + ", unchecked" * bool(example.unchecked)


def _block(ledger: Ledger, part: int, number: int) -> str:
    blocks = scraping.blocks(page_with(ledger, part).articles)
    if number > len(blocks) or not blocks[number - 1].strip():
        raise UserError(
            f"The page has no block {number} with text in it. {ledger.puzzle.command('example')} lists them."
        )
    return blocks[number - 1]


def confirm_examples(run: DayRun) -> None:
    """A scraped example that has passed, for code whose answer the site has accepted, is no longer `unchecked`."""
    edit, path = confirm_passed(run.files, run.results), run.files.examples_file
    if edit and edit[0] == run.example_files[path]:  # so that the run does not take our edit for the user's
        run.example_files[path] = edit[1]
