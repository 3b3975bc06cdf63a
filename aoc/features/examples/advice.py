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


def _signs(failed: Result, case: Case, day: Day, day_files: DayFiles) -> Iterator[str]:
    """Each reason to think that the example, or a size that it needs, is the cause."""
    from aoc.features.examples import scraping
    from aoc.features.examples.budget import Budget
    from aoc.features.examples.integers import Trials, trial_worker
    from aoc.site.page import read_page

    page = read_page(day_files.page_html(), day.puzzle)
    if not page or not (failed.is_unchecked or case.text in scraping.texts(page.articles)):
        return
    articles = page.articles[: failed.part]
    # The question about the real input follows the example's answer.
    asked = {each.number for each in scraping.numbers_near(articles, failed.expected or "") if each.offset > 0}
    blocks = scraping.blocks(articles) if failed.is_unchecked else []
    if day.outline.parameters or set(blocks) - {case.text}:
        with trial_worker(day_files.workspace, failed, Budget(_SECONDS, lambda: None)) as worker:
            trials = Trials(worker, failed)
            asked -= set(trials.integers.values())
            if names := [f"`{name}`" for name in trials.integers if name not in case.params]:
                yield f"The example may need its own value of {' or '.join(names)}."
            for number, block in enumerate(blocks, start=1):
                if block != case.text and trials.status(case._replace(text=block)) == "correct":
                    yield f"Block {number} of the page gives that answer, so we may have scraped the wrong block."
                    return
    if day.outline.parameters is not None:  # a script has no class
        code = day_files.workspace.day_file(day.puzzle).read_text(encoding="utf-8", errors="replace")
        if number := max(asked & {int(text) for text in _LITERAL.findall(code) if text}, default=0):
            yield (
                f"If the example needs another number than your {number}, make that a class attribute:\n"
                f"write `size = {number}` in the class, and `self.size` where it is used."
            )
