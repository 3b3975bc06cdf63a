"""Reading the puzzle's page and choosing an example from it, for the keys r and e."""

import re
import sys

from aoc.cli.terminal import ask, await_line, say
from aoc.errors import SiteError, UserError
from aoc.events import Events, Noted
from aoc.features.examples.changing import Choice, part_in_hand, remove, settings_in_words, take
from aoc.features.examples.listing import ExampleList, list_examples
from aoc.features.examples.parameters import take_proposal
from aoc.features.examples.prepare import current_page
from aoc.features.examples.prose import show_page
from aoc.features.examples.report import show_example_list
from aoc.files import input_of
from aoc.submit.ledger import Ledger
from aoc.workspace.documents import example_named
from aoc.workspace.schema import param_value

_REPLY = re.compile(r"(?P<source>[0-9]{1,6}|[pkx])(?::(?P<named>\S.*)|(?P<rest>\s.*|))", re.I)
_END_OF_FILE = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"


def read(ledger: Ledger, *, offline: bool = False) -> Events:
    """Show the latest part that the page has."""
    page = current_page(ledger, offline=offline)
    yield from (Noted(f"Showing the cached page. {fault}", "warning") for fault in ledger.faults)
    say()
    show_page(page, ledger.puzzle, min(len(page.articles), len(ledger.puzzle.parts)))


def choose_example(ledger: Ledger, *, offline: bool) -> Events:
    part = part_in_hand(ledger)
    if offline and len(current_page(ledger, offline=True).articles) < part:
        raise SiteError("Part 2 is not on the cached page. Run without `--offline` to fetch it.")
    show_example_list(found := list_examples(ledger, part))
    _show_replies(found)
    try:
        change = _understood(ledger, ask("  Take which? ").strip(), found)
    except (EOFError, KeyboardInterrupt):
        say()
        change = None
    if change:
        yield from change
    else:
        yield Noted("The example stays as it is.", "aside")


def _show_replies(found: ExampleList) -> None:
    replies = {"y": f"take {settings_in_words(found.proposal.params)}"} if found.proposal else {}
    replies["2"] = f"take block 2 as part {found.part}'s example"
    replies["p 140"] = "paste an input that gives 140"
    replies["k 140 size=6"] = f"correct {found.last.label}" if found.last else "take the page's input"
    replies["k 140 size=6"] += ", with this answer and parameter"
    replies["k @5"] = "the same, with block 5 as the answer (a picture)"
    if found.examples:
        name = found.examples[0].name
        replies[f"k:{name} 140"] = f"correct example {name}; `p:{name}` pastes its input anew"
        replies[f"x {name}"] = f"remove example {name}"
    replies["Enter"] = "change nothing"
    say()
    for reply, meaning in replies.items():
        say(f"{reply:13} {meaning}", "dim", 2)


def _understood(ledger: Ledger, reply: str, found: ExampleList) -> Events | None:
    """Return the change that a reply asks for, which is not yet made."""
    if not reply:
        return None
    if reply.lower() == "y" and found.proposal:
        return take_proposal(ledger, found.proposal)
    match = _REPLY.fullmatch(reply)
    if not match or not match["source"].strip("0"):
        raise UserError("Start with a block's number, p, k or x. Press e to try again.")
    source, name, rest = match["source"].lower(), None, match["named"] or match["rest"].strip()
    if source == "x":
        if not rest:
            raise UserError("Name the example to remove, as in `x 2`. Press e to try again.")
        return remove(ledger, rest)
    if match["named"]:
        names = [each.name for each in found.examples if f"{rest} ".startswith(f"{each.name} ")]
        name = max(names, key=len, default=rest.split()[0])
        example_named(name, found.examples)  # refused now, and not after a paste
        rest = rest.removeprefix(name)
    choice = _with_words(Choice(found.part, name=name), rest.split())
    if source == "p":
        say(f"Paste the example's input, then press Enter and {_END_OF_FILE}.", indent=2)
        await_line()
        choice = choice._replace(text=input_of(sys.stdin.buffer.read(), "What you pasted"))
    elif source != "k":
        choice = choice._replace(block=(block := int(source)))
        if not (choice.answer or choice.answer_block) and choice.part == found.part:
            choice = choice._replace(answer=found.gives.get(block), answer_block=found.draws.get(block))
    return take(ledger, choice)


def _with_words(choice: Choice, words: list[str]) -> Choice:
    """`size=6` is a parameter, `part_1=18` the answer for that part, and `@5` a block; the rest is the answer."""
    answer = []
    for word in words:
        if match := re.fullmatch(r"part_([12])=(.+)", word):
            choice = choice._replace(part=int(match[1]))
            answer.append(match[2])
        elif match := re.fullmatch(r"([A-Za-z_]\w*)=(.*)", word):
            choice = choice._replace(params={**choice.params, match[1]: param_value(match[2])})
        else:
            answer.append(word)
    text = " ".join(answer)
    if re.fullmatch(r"@[1-9][0-9]{0,5}", text):
        return choice._replace(answer_block=int(text[1:]))
    return choice._replace(answer=text or None)
