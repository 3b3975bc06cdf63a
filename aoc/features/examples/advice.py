"""What to say when a scraped example fails, since the fault may be the scraper's or a missing parameter."""

from aoc.features.examples.notes import ExampleNotes
from aoc.results import Case, Result, noted
from aoc.run.day import Day, mend_step

# How code fails on text that is not the puzzle's kind of input.
_MISREAD = ("ValueError", "IndexError", "KeyError", "StopIteration", "AssertionError")


def advised(result: Result, day: Day) -> Result:
    case, part, failure = result.case, result.part, result.failure
    assert day.files and case and part
    notes = ExampleNotes(day.files)
    if result.status == "correct":
        notes.note_pass(case, part)
    if not (result.failed and result.is_unchecked and case.expected) or notes.has_passed(case, part):
        return result
    mend = mend_step(result.puzzle, part)
    is_misread = result.status == "wrong" or (failure and (failure.kind in _MISREAD or "'NoneType'" in failure.message))
    if is_misread and not notes.input_has_passed(case):
        result = noted(result, "This example was scraped and is `unchecked`: it may be at fault, not your code.")
        result = result._replace(step=mend)
    if (is_misread or result.status == "timeout") and (names := _unset_integers(case, day)):
        result = noted(result, f"The example may need its own value of {' or '.join(names)}.")
        result = result._replace(step=mend)
    return result


def _unset_integers(case: Case, day: Day) -> list[str]:
    from aoc.features.examples.integers import integer_parameters

    unset = [name for name in day.outline.parameters or () if name not in case.params]
    return [f"`{name}`" for name in integer_parameters(unset, day.runner.sources)] if unset else []
