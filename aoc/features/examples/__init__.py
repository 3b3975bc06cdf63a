"""`new`, `read` and `example` get a day's text and examples from the puzzle's page into its files.

`scraping/` finds the examples, with no I/O, and `drafting.py` writes them, marked `unchecked`. `changing.py` makes the
user's corrections, and takes the mark off once code that passes has won the star. `parameters.py` looks for the
smaller size that an example needs.
"""

from typing import Any

from aoc.hooks import EVERY_NIGHT, STEPS, Command, Hooks, lazy


def register(hooks: Hooks) -> None:
    example = "list the page's blocks, or make one the example"
    hooks.commands["example"] = Command(EVERY_NIGHT, example, f"{__name__}.example_command")
    new = "scaffold a day, fetch its input, take its examples"
    hooks.commands["new"] = Command(STEPS, new, f"{__name__}.new_command")
    hooks.commands["read"] = Command(STEPS, "show the puzzle as Markdown", f"{__name__}.read_command")
    hooks.advisers.append(_advise)
    hooks.after_run.append(_confirm)


def _advise(result: Any, day: Any) -> Any:
    """Only an example that is scraped, has failed or may need a parameter pays for the import."""
    if result.source == "example" and (result.case.unchecked or day.outline.parameters or result.failed):
        return lazy(f"{__name__}.advice", "advised")(result, day)
    return result


def _confirm(run: Any) -> None:
    passed = {row.part for row in run.results if row.status == "correct" and row.is_unchecked}
    if passed and passed & run.files.answers().keys():
        lazy(f"{__name__}.changing", "confirm_examples")(run)
