"""What the loop's own keys do, and how all the keys are shown."""

from collections.abc import Iterable

from aoc.cli.terminal import emit, paint, say
from aoc.errors import SiteError
from aoc.events import Noted
from aoc.features.examples.changing import part_in_hand
from aoc.features.examples.parameters import take_proposal
from aoc.features.examples.prepare import current_page
from aoc.features.play import page
from aoc.features.play.input_look import look_at_input
from aoc.features.play.menu import run_menu
from aoc.features.play.round import Round
from aoc.features.play.screen import Acts, Again, Then
from aoc.hooks import hooks
from aoc.submit.sending import submit

# These only sort the table's keys. One that they do not name, such as a plugin's, comes last.
_MOST_USEFUL_FIRST = "spkwxavder"
_AS_LISTED = "speriwkvdxa?q"
_MOST_SHOWN = 4


def send(screen: Round) -> Acts:
    if screen.is_outdated():  # the answer on screen is not that of the code
        yield Again()
        return
    screen.send_at, row = None, screen.sendable
    if screen.plan.offline:
        yield Noted("Nothing is sent with `--offline`.", "warning")
    elif row and row.part:
        yield from submit(screen.ledger(), [row.part], None, None, shown=row.answer)
        if screen.run and screen.run.has_star:  # as if the run had won it
            for hook in hooks().after_run:
                hook(screen.run)
    else:
        yield Noted("Nothing to send: no answer to an open part, from your input, is on screen.", "warning")


def take_parameter(screen: Round) -> Acts:
    if screen.proposal:
        yield from take_proposal(screen.ledger(), screen.proposal)
    else:
        yield Noted("No parameter has been found for an example. Give one with the key e.", "warning")


def edit_examples(screen: Round) -> Acts:
    part = part_in_hand(ledger := screen.ledger())
    if screen.plan.offline and len(current_page(ledger, offline=True).articles) < part:
        raise SiteError("Part 2 is not on the cached page. Run without `--offline` to fetch it.")
    with screen.controls.keyboard.whole_lines():
        yield from run_menu(ledger, part)


def read(screen: Round) -> Acts:
    game, ledger = screen.controls.game, screen.ledger()
    if game and (part := game.unseen_part(ledger)):
        return game.open(ledger, part)
    return page.read(ledger, offline=screen.plan.offline)


def look(screen: Round) -> Acts:
    return look_at_input(screen.plan.given or screen.files.input(), screen.files)


def toggle_debug(screen: Round) -> Acts:
    screen.controls.debug_flipped ^= True
    say(f"`self.debug` is {'off' if screen.plan.debug else 'on'} for the input.")
    yield Again()


def toggle_input(screen: Round) -> Acts:
    screen.controls.examples_only ^= True
    say("Now examples only." if screen.controls.examples_only else "No longer examples only.")
    yield Again()


def run_all(screen: Round) -> Acts:
    yield Again(everything=True)


def leave(screen: Round) -> Acts:
    yield Then.QUIT


def list_keys(screen: Round) -> Acts:
    rows = [(letter, hooks().keys[letter].summary) for letter in _in_order(_AS_LISTED)]
    for name, summary in [*rows, ("Ctrl-C", "stop the running part, and show its line; with none running, quit")]:
        emit(f"  {paint(f'{name:8}', 'bold')}{summary}")
    yield from ()


def most_useful(screen: Round) -> list[str]:
    return [letter for letter in _in_order(_MOST_USEFUL_FIRST) if hooks().keys[letter].is_useful(screen)][:_MOST_SHOWN]


def show_key_line(screen: Round, state: str, letters: Iterable[str], last: str) -> None:
    renamed = {"x": screen.controls.examples_only and "input too", "d": screen.plan.debug and "debug off"}
    labels = (f"{letter} {renamed.get(letter) or hooks().keys[letter].label}" for letter in [*letters, "?"])
    say("  ".join([state, *labels, last]), "dim")


def _in_order(order: str) -> list[str]:
    return sorted(hooks().keys, key=lambda letter: (order + letter).index(letter))
