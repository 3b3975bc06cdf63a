"""The list of a page's blocks, from which the user chooses an example."""

from aoc.flow.examples import Survey
from aoc.report.terminal import say

_LINES_SHOWN = 3
_WIDTH = 72
_ANSWERS_SHOWN = 5


def show_survey(survey: Survey) -> None:
    for number, block in enumerate(survey.blocks, start=1):
        lines = block.split("\n")
        say(f"block {number}, {len(lines)} line{'s' * (len(lines) > 1)}", "bold", 2)
        for line in lines[:_LINES_SHOWN]:
            say(line if len(line) <= _WIDTH else f"{line[:_WIDTH]}…", "dim", 6)
    if not survey.blocks:
        say("The page has no blocks.", indent=2)
    say(f"Likely answers for part {survey.part}: {', '.join(survey.answers[:_ANSWERS_SHOWN]) or 'none'}", indent=2)
    for number, answer in survey.gives.items():
        if answer == survey.answers[0]:
            say(f"block {number} gives {answer}, as the page says", "green", 2)
        else:
            say(f"block {number} gives {answer}, which the page mentions too", indent=2)
    if survey.tried and not survey.gives:
        say(f"Your part {survey.part} gives none of these on any block.", "yellow", 2)
