"""Changing a day's examples: adding, correcting or removing one, and confirming those that have passed."""

from collections.abc import Iterator, Mapping, Sequence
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
    """Whatever is None is kept from the example that is corrected or replaced, or else taken from the page."""

    part: int
    block: int | None = None
    text: str | None = None
    answer: str | None = None
    params: Mapping[str, object] = {}
    answer_block: int | None = None
    name: str | None = None  # of the example to correct


def part_in_hand(ledger: Ledger, block: int | None = None) -> int:
    """The first unsolved part; after that, the first whose example is still unchecked."""
    parts, solved = ledger.puzzle.parts, ledger.files.answers()
    if block and (page := ledger.cached_page()) and len(scraping.blocks(page.articles[:1])) < block:
        return len(page.articles)
    unchecked = (part for each in ledger.files.examples() if each.expected for part in each.unchecked)
    return next((part for part in parts if part not in solved), None) or min(unchecked, default=1)


def to_correct(ledger: Ledger, part: int, present: Sequence[Case]) -> Case | None:
    """The part's example that the user gave last; else a scraped one, if possible one that has not passed."""
    notes = ExampleNotes(ledger.files)
    own = [each for each in present if each.parts_among([part])]
    last = [each for each in own if each.name == notes.last_written(part)]
    from_page = sorted(_scraped_for(part, present), key=lambda each: notes.has_passed(each, part))
    answered = [each for each in own if each.expected]
    return next(iter(last or from_page or answered[-1:] or own[-1:]), None)


def take(ledger: Ledger, choice: Choice) -> Events:
    with ExampleFile(ledger.files).editing():
        yield from _take(ledger, choice)


def _take(ledger: Ledger, choice: Choice) -> Events:
    part, present = choice.part, ledger.files.examples()
    replaced, passing = _scraped_for(part, present), []
    old = replaced[0] if replaced else None
    if choice.name is not None:
        old = example_named(choice.name, present)[0]
        replaced = [old]
    elif choice.text:
        passing = _passing(ledger, part, [each for each in present if part in each.expected])
        replaced = [] if any(each in passing for each in replaced) else replaced
    elif not choice.block:
        old = to_correct(ledger, part, present)
        replaced = [old] if old else []
    is_extra = bool(passing and not replaced)
    new = _chosen(ledger, choice, old or Case("example", "", ""), present, is_extra=is_extra)
    revised, name = _placed(new, part, replaced, present)
    yield from _write(ledger, present, revised, successor=name)
    ExampleNotes(ledger.files).note_written(name, part)
    for each in (each for each in passing if each in revised and each.name != name):
        yield Noted(f"Example {each.name} has passed, and stays.", "aside")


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
        accepted, present = day_files.answers(), day_files.examples()
        on_input = [row for row in results if row.case and row.case.is_own_input and not row.case.params]
        right = {
            (row.part, row.variant) for row in on_input if row.answer and row.answer == accepted.get(row.part or 0)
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
    if not cases or not workspace.day_file(puzzle).is_file():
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


def settings_in_words(params: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in params.items())


def answer_in_words(answer: str) -> str:
    return f"a picture of {size_in_words(answer)}" if is_picture(answer) else answer


def _scraped_for(part: int, present: Sequence[Case]) -> list[Case]:
    """An unchecked draft stands for a part that has no unchecked answer."""
    unchecked = [each for each in present if part in each.unchecked]
    return [each for each in unchecked if each.expected] or unchecked


def _passing(ledger: Ledger, part: int, examples: Sequence[Case]) -> list[Case]:
    """Those that have passed before, or do now."""
    before = [each for each in examples if ExampleNotes(ledger.files).has_passed(each, part)]
    rest = [each._replace(expected={part: each.expected[part]}) for each in examples if each not in before]
    now = {result.case.fingerprint for result in tried(ledger, rest) if result.case and result.status == "correct"}
    return [each for each in examples if each in before or each.fingerprint in now]


def _chosen(ledger: Ledger, choice: Choice, old: Case, present: Sequence[Case], *, is_extra: bool) -> Case:
    """The example for one part. An extra one with no answer is a draft, as the page's answer is for another text."""
    part = choice.part
    text, file = old.text, old.file
    if choice.block or choice.text:
        text, file = choice.text or _block(ledger, part, choice.block or 0), None
    elif not text:
        if not (found := scraped(ledger, page_with(ledger, part), part, present)):
            raise UserError(f"The page has no example for part {part}. Give one with `--block N` or `--input FILE`.")
        text, file = found[0].text, found[0].file
    removed = {name for name in old.params if choice.params.get(name) == ""}
    params = {name: value for name, value in {**old.params, **choice.params}.items() if name not in removed}
    new = Case("example", "", text, params=params, file=file)
    answer = to_answer(_block(ledger, part, choice.answer_block)) if choice.answer_block else choice.answer
    if not answer and is_extra:
        return new._replace(draft_part=part)
    return new._replace(expected={part: answer or old.expected.get(part) or _pages_answer(ledger, part, text, present)})


def _placed(new: Case, part: int, replaced: Sequence[Case], present: Sequence[Case]) -> tuple[list[Case | None], str]:
    """The examples with the new one among them, and its name. One input with the same parameters has one entry."""
    revised = [_without(each, part) if each in replaced else each for each in present]
    twins = [at for at, each in enumerate(present) if (each.text, each.params) == (new.text, new.params)]
    if twins:
        at = min(twins, key=lambda at: (part not in present[at].expected, revised[at] is None))
        new = present[at].answered(part, new.expected[part]) if new.expected else present[at]
    elif None in revised:
        at = revised.index(None)
        new = new._replace(name=present[at].name)
    else:
        at, new = len(present), new._replace(name=free_name(present))
    revised[at : at + 1] = [new]
    return revised, new.name


def _without(example: Case, part: int) -> Case | None:
    rest = {other: answer for other, answer in example.expected.items() if other != part}
    unchecked = tuple(other for other in example.unchecked if other in rest)
    return example._replace(expected=rest, unchecked=unchecked) if rest else None


def _write(ledger: Ledger, present: Sequence[Case], revised: Sequence[Case | None], successor: str = "") -> Events:
    """Say each change. `successor` names the example that takes over an answer which another loses."""
    path, page = ledger.files.examples_file, ledger.cached_page()
    changes = [(old, new) for old, new in zip_longest(present, revised) if old != new]
    if not changes:
        yield Noted(f"{files.shown(path)} has that already, so nothing has changed.")
        return
    ExampleFile(ledger.files).revise(present, revised, scraping.texts(page.articles) if page else ())
    for old, new in changes:
        if old and new:
            yield Noted(
                f"changed example {old.name} in {files.shown(path)}: {'; '.join(_differences(old, new, successor))}"
            )
        elif new:
            yield Noted(f"added example {new.name} to {files.shown(path)}: {_summary(new)}")
        else:
            yield Noted(f"removed example {old.name} from {files.shown(path)}: {_summary(old)}")


def _summary(example: Case) -> str:
    answers = [f"part {part} gives {answer_in_words(answer)}" for part, answer in sorted(example.expected.items())]
    words = [size_in_words(example.text), *(answers or ["a draft with no answer"]), settings_in_words(example.params)]
    return ", ".join(filter(None, words))


def _differences(old: Case, new: Case, successor: str) -> Iterator[str]:
    if old.text != new.text:
        yield f"a new input of {size_in_words(new.text)} (was {size_in_words(old.text)})"
    for part in sorted({*old.expected, *new.expected}):
        was, now = (answer_in_words(each.expected.get(part, "")) for each in (old, new))
        if not now and successor:
            yield f"its part {part} (which gave {was}) is replaced by example {successor}"
        elif not now:
            yield f"no answer for part {part} (was {was})"
        elif old.expected.get(part) != new.expected[part]:
            yield f"part {part} gives {now}" + f" (was {was})" * bool(was)
        elif part in old.unchecked and part not in new.unchecked:
            yield f"part {part} still gives {now}, and is no longer unchecked"
    if old.params != new.params:
        was, now = settings_in_words(old.params), settings_in_words(new.params) or "no parameters"
        yield f"{now} (was {was})" if was else now


def _block(ledger: Ledger, part: int, number: int) -> str:
    blocks = scraping.blocks(page_with(ledger, part).articles)
    if number > len(blocks) or not blocks[number - 1].strip():
        raise UserError(
            f"The page has no block {number} with text in it. {ledger.puzzle.command('example')} lists them."
        )
    return blocks[number - 1]


def _pages_answer(ledger: Ledger, part: int, text: str, present: Sequence[Case]) -> str:
    page = page_with(ledger, part)
    paired = [
        each.expected[part] for each in scraped(ledger, page, part, present) if each.text == text and each.expected
    ]
    if answers := paired or scraping.likely_answers(page.articles[part - 1]):
        return answers[0]
    raise UserError(f"The page shows no answer for part {part}. Give it with `--answer TEXT` or `--answer-block N`.")


def confirm_examples(run: DayRun) -> None:
    """A scraped example that has passed, for code whose answer the site has accepted, is no longer `unchecked`."""
    edit, path = confirm_passed(run.files, run.results), run.files.examples_file
    if edit and edit[0] == run.example_files[path]:  # so that the run does not take our edit for the user's
        run.example_files[path] = edit[1]
