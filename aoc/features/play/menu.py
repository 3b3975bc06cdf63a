"""The menu of examples. The loop waits for it, so nothing runs on the input or is sent while it is open."""

import re
import sys

from aoc.cli.terminal import ask, await_line, cut, discard_type_ahead, paint, say
from aoc.errors import AocError, UserError
from aoc.events import Events
from aoc.features.examples import changing
from aoc.features.examples.listing import Row, list_examples
from aoc.features.examples.report import show_menu
from aoc.files import input_of
from aoc.results import Case
from aoc.submit.ledger import Ledger
from aoc.workspace.schema import param_value

_END_OF_FILE = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
_MOST_SHOWN = 240


def run_menu(ledger: Ledger, part: int) -> Events:
    listed, turn = list_examples(ledger, part), 0
    while True:
        rows = show_menu(listed, turn)
        try:
            reply = _ask("Pick which?").lower()
        except (EOFError, KeyboardInterrupt):
            return say()
        if reply in ("", "q"):
            return None
        if reply == "m":
            turn += 1
            continue
        try:
            if reply != "p" and reply not in rows:
                raise UserError(f"`{reply}` is not in the list. Type what stands at the start of a line.")
            yield from _change(ledger, rows.get(reply) or _pasted(part))
            listed, turn = list_examples(ledger, part), 0
        except AocError as error:
            say(str(error), "red", 2)
        except (EOFError, KeyboardInterrupt):
            say()


def _pasted(part: int) -> Row:
    say(f"Paste the example's input, then press Enter and {_END_OF_FILE}.", indent=2)
    await_line()
    return Row(Case("example", "", input_of(sys.stdin.buffer.read(), "What you pasted")), part, None)


def _change(ledger: Ledger, row: Row) -> Events:
    """Ask about a block, an example or a pasted text, and save the outcome."""
    case, part = row.case, row.part
    choice, likely = changing.Choice(part), case.expected.get(part, "")
    if row.block:
        say(cut(case.text, _MOST_SHOWN), "dim", 6)  # grids look alike in the list
        choice = choice._replace(block=row.block)
        likely = f"block {row.draws}" if row.draws else changing.pages_answer(ledger, part, case.text, row.gives)
    elif not case.name:
        choice = choice._replace(text=case.text)
    elif _agrees(f"Remove {case.label} from part {part}?", "no"):
        return changing.remove(ledger, case.name, part if case.expected else None)
    else:
        choice = choice._replace(name=case.name)
    answer = _ask("Its answer (or `block N` for a picture)?", changing.answer_in_words(likely))
    if picture := re.fullmatch(r"block ([1-9][0-9]{0,5})", answer):
        choice = choice._replace(answer_block=int(picture[1]))
    elif "\n" not in likely or answer != changing.answer_in_words(likely):
        choice = choice._replace(answer=answer or None)
    choice = choice._replace(params=_params(case))
    old = changing.corrected_by(ledger, choice, ledger.files.examples())
    if row.block and old and old.text != case.text:  # two of a page's examples may have the same answer
        choice = choice._replace(is_addition=not _agrees(f"Unchecked {old.label} has that answer. Replace it?", "yes"))
    return changing.take(ledger, choice)


def _params(case: Case) -> dict[str, object]:
    present = changing.settings_in_words(case.params) or "none"
    while (reply := _ask("Its parameters?", present)) != present:
        before, *words = re.split(r"(?:^|,?\s+)([A-Za-z_]\w*) *= *", reply)
        if before in ("", "none"):  # an empty value takes a parameter away
            return dict.fromkeys(case.params, "") | dict(zip(words[::2], map(param_value, words[1::2]), strict=True))
        say("Write each as NAME=VALUE, such as `size=6 steps=10`, or write `none`.", "red", 2)
    return dict(case.params)


def _agrees(question: str, default: str) -> bool:
    while (reply := _ask(question, default).lower()) not in ("y", "yes", "n", "no"):
        say("Answer yes or no.", "red", 2)
    return reply[0] == "y"


def _ask(question: str, default: str = "") -> str:
    discard_type_ahead()  # the rest of a stray paste must not answer questions, or close the menu
    return ask(paint(f"  {question} [{default}] " if default else f"  {question} ")).strip() or default
