"""What to say when an example from the page fails. It is the code's fault, unless there is a sign that it is not."""

import re
from collections.abc import Iterator

from aoc.features.examples.notes import ExampleNotes
from aoc.results import Case, Result, noted
from aoc.run.day import Day, mend_step
from aoc.workspace.day_files import DayFiles

_SECONDS = 0.6  # the failure is not shown until the trials are over
# An integer of two digits or more, in code and not in a comment. Smaller ones are everywhere.
_LITERAL = re.compile(r"#.*|(?<![\w.])([1-9](?:_?\d){1,18})\b")


def advised(result: Result, day: Day) -> Result:
    case, part = result.case, result.part
    assert day.files and case and part
    notes = ExampleNotes(day.files)
    if result.status == "correct":
        notes.note_pass(case, part)
    if result.failed and case.expected and part not in case.accepted_parts and not notes.has_passed(case, part):
        for sign in _signs(result, case, day, day.files):
            result = noted(result, sign)._replace(step=mend_step(result))
    return result


def integers_of(day: Day) -> dict[str, int]:
    """The parameters that are integers, with the values that the class has."""
    return {name: value for name, value in (day.outline.parameters or {}).items() if value is not None}


def _signs(failed: Result, case: Case, day: Day, day_files: DayFiles) -> Iterator[str]:
    """Each reason to think that the example, or a size that it needs, is the cause."""
    from aoc.features.examples import scraping
    from aoc.site.page import read_page

    page = read_page(day_files.page_html(), day.puzzle)
    if not page or not (failed.is_unchecked or case.text in scraping.texts(page.articles)):
        return
    articles = page.articles[: failed.part]
    # The question about the real input follows the example's answer.
    asked = {each.number for each in scraping.numbers_near(articles, failed.expected or "") if each.offset > 0}
    integers = integers_of(day)
    asked -= set(integers.values())
    if names := [f"`{name}`" for name in integers if name not in case.params]:
        yield f"The example may need its own value of {' or '.join(names)}."
    if failed.is_unchecked and (number := _right_block(failed, case, scraping.blocks(articles), day_files)):
        yield f"Block {number} of the page gives that answer, so we may have scraped the wrong block."
        return
    if day.outline.parameters is not None:  # a script has no class
        code = day_files.workspace.day_file(day.puzzle).read_text(encoding="utf-8", errors="replace")
        if number := max(asked & {int(text) for text in _LITERAL.findall(code) if text}, default=0):
            yield (
                f"If the example needs another number than your {number}, make that a class attribute:\n"
                f"write `size = {number}` in the class, and `self.size` where it is used."
            )


def _right_block(failed: Result, case: Case, blocks: list[str], day_files: DayFiles) -> int | None:
    """The number of another block for which the code gives the example's answer, if one is found in time."""
    if others := {number: block for number, block in enumerate(blocks, start=1) if block != case.text}:
        from aoc.features.examples.budget import Budget
        from aoc.features.examples.trials import Trials, trial_worker

        with trial_worker(day_files.workspace, failed, Budget(_SECONDS, lambda: None)) as worker:
            trials = Trials(worker, failed)
            for number, block in others.items():
                if trials.status(case._replace(text=block)) == "correct":
                    return number
    return None
