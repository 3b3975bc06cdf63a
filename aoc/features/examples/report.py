"""One line for each block and each example, as `example` and the menu of `play` both show them."""

from math import ceil
from shutil import get_terminal_size

from aoc.cli.terminal import Style, cut, say
from aoc.features.examples.changing import answer_in_words, settings_in_words
from aoc.features.examples.listing import ExampleList, Row
from aoc.text import size_in_words

_ANSWER_WIDTH = 20
_ANSWERS_SHOWN = 5
_OTHER_LINES = 8  # for the menu's heading and question, and for what the last change has said


def show_menu(listed: ExampleList, turn: int) -> dict[str, Row]:
    """Show one screenful, and return every row by what the user types to pick it."""
    columns, lines = get_terminal_size()
    rows = {f"e{at}": row for at, row in enumerate(listed.examples, start=1)}
    promising_first = sorted(listed.blocks, key=lambda row: not row.draws and row.gives not in listed.answers)
    rows |= {str(row.block): row for row in promising_first}
    room = max(lines - _OTHER_LINES, 3)
    screens = ceil(len(rows) / room) or 1
    turn %= screens
    say(likely_line(listed), "bold", 2)
    for key in list(rows)[turn * room :][:room]:
        words, style = line_of(rows[key], listed, columns - 9)
        say(f"{key:>3}  {words}", style, 2)
    more = f"m  more ({turn + 1} of {screens})    " * (screens > 1)
    say(f"  p  paste a text    {more}Enter  close, and go on", "dim", 2)
    return rows


def line_of(row: Row, listed: ExampleList, width: int) -> tuple[str, Style | None]:
    """The row's words, and their style: green where the code and the page agree."""
    case, state = row.case, _state(row)
    is_good = row.result and row.result.status == "correct"
    if not row.block:
        answer = case.expected.get(row.part)
        claim = f"should give {answer_in_words(answer)}" if answer else "is a draft"
        words = f"{case.label}, part {row.part} {claim}{' (unchecked)' * (row.part in case.unchecked)}: {state}"
    elif row.draws:
        words, is_good = f"block {row.block} gives the picture in block {row.draws}", True
    else:
        is_good = row.gives in listed.answers
        words = f"block {row.block} {state}{', as on the page' * is_good}"
    about = ", ".join(filter(None, [size_in_words(case.text), settings_in_words(case.params)]))
    glimpse = case.text.expandtabs(1).replace("\n", " / ")
    return cut(f"{words:42}  {about}: {glimpse}", width), "green" if is_good else None


def likely_line(listed: ExampleList) -> str:
    return f"\nLikely answers for part {listed.part}: {', '.join(listed.answers[:_ANSWERS_SHOWN]) or 'none'}"


def _state(row: Row) -> str:
    if row.result is None:
        return "not run"
    if row.gives is not None and row.result.status != "correct":
        return f"{'fails, with' if row.result.expected else 'gives'} {cut(answer_in_words(row.gives), _ANSWER_WIDTH)}"
    states = {"correct": "passes", "timeout": "takes over a second", "error": "fails, with an error"}
    return states.get(row.result.status, "gives nothing")
