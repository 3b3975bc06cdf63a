"""The page's blocks and the day's examples, from which the user chooses what to change."""

from aoc.cli.terminal import cut, say
from aoc.features.examples.changing import answer_in_words, settings_in_words
from aoc.features.examples.listing import ExampleList
from aoc.results import Case, Result
from aoc.text import size_in_words

_LINES_SHOWN = 3
_WIDTH = 72
_GLIMPSE = 24
_ANSWERS_SHOWN = 5


def show_example_list(listed: ExampleList) -> None:
    """The examples come last, so that a long page does not push them off the screen."""
    for number, block in enumerate(listed.blocks, start=1):
        say(f"block {number}, {size_in_words(block)}", "bold", 2)
        for line in block.split("\n")[:_LINES_SHOWN]:
            say(cut(line, _WIDTH), "dim", 6)
    if not listed.blocks:
        say("The page has no blocks.", indent=2)
    say()
    for example in listed.examples:
        _show_example(example, listed.results)
    if not listed.examples:
        say("The day has no examples yet.", indent=2)
    say()
    _show_findings(listed)


def _show_example(example: Case, results: list[Result]) -> None:
    glimpse = cut(example.text.replace("\n", " / "), _GLIMPSE)
    heading = [example.label, size_in_words(example.text), settings_in_words(example.params)]
    say(f"{', '.join(filter(None, heading))}: {glimpse}", "bold", 2)
    for part in example.parts_among((1, 2)):
        result = next((row for row in results if (row.case, row.part) == (example, part)), None)
        answer = example.expected.get(part)
        claim = f"should give {answer_in_words(answer)}" if answer else "is a draft"
        mark = " (scraped, unchecked)" * (part in example.unchecked)
        has_passed = result is not None and result.status == "correct"
        say(f"part {part} {claim}{mark}: {_state(result)}", "green" if has_passed else None, 6)


def _state(result: Result | None) -> str:
    if result is None:
        return "not run"
    if result.status == "correct":
        return "passes"
    if result.status == "timeout":
        return "takes over a second"
    if result.answer is not None:
        return f"{'fails, with' if result.expected else 'gives'} {cut(answer_in_words(result.answer), _WIDTH)}"
    return "fails, with an error" if result.status == "error" else "gives nothing"


def _show_findings(listed: ExampleList) -> None:
    say(f"Likely answers for part {listed.part}: {', '.join(listed.answers[:_ANSWERS_SHOWN]) or 'none'}", indent=2)
    for answer in dict.fromkeys(listed.gives.values()):
        numbers = [str(number) for number, given in listed.gives.items() if given == answer]
        others = f" (also {', '.join(numbers[1:])})" * (len(numbers) > 1)
        if answer == listed.answers[0]:
            say(f"block {numbers[0]} gives {answer}, as the page says{others}", "green", 2)
        else:
            say(f"block {numbers[0]} gives {answer}, which the page mentions too{others}", indent=2)
    for number, picture in listed.draws.items():
        say(f"block {number} gives the picture in block {picture}", "green", 2)
    if listed.proposal:
        say(f"{listed.proposal.example.label}: {listed.proposal.words}", "green", 2)
    elif listed.tried and not listed.gives and not listed.draws:
        say(f"Your part {listed.part} gives none of these on any block.", "yellow", 2)
