"""The keys w and k in `play` and `watch`, and the search for traps that follows a wrong verdict."""

from contextlib import suppress

from aoc.cli.terminal import show_status
from aoc.day.registry import DEFAULT
from aoc.events import Events, Noted
from aoc.features.play.screen import Acts, Cancelled, Screen, Then
from aoc.features.why.explaining import explain, save_cut
from aoc.features.why.report import show_explanation, show_findings
from aoc.features.why.trap_search import find_traps
from aoc.results import Step

_TRAP_SECONDS, _WHY_SECONDS = 5, 10


def why(screen: Screen) -> Acts:
    yield Then.WAIT  # even if this key has stopped a run, as what it finds must stay on screen
    if screen.plan.given or screen.plan.params:
        yield Noted("The key w is for your own input as it is: leave out `--input` and `--param`.", "warning")
        return
    try:
        with show_status() as status:
            found = explain(screen.files, screen.plan.part, screen.args.against, _WHY_SECONDS, status, screen.poll)
    except Cancelled:
        yield Noted("The search is cancelled.", "aside")
    else:
        screen.state["explanation"] = found
        show_explanation(found, has_keys=True)


def is_answer_wrong(screen: Screen) -> bool:
    return any(row.source == "input" and (row.status == "wrong" or row.dispute) for row in screen.results)


def keep_cut(screen: Screen) -> Events:
    if found := screen.state.get("explanation"):
        yield from save_cut(screen.files, found)
    else:
        yield Noted("There is nothing to keep. The key w looks for a small input that shows the fault.", "warning")


def has_cut(screen: Screen) -> object:
    found = screen.state.get("explanation")
    return found and found.cut


def look_for_traps(screen: Screen) -> Events:
    """Search once after each wrong verdict, during the cooldown. Nobody has asked, so it says little."""
    wrong = (row for row in screen.results if row.outcome and row.outcome.verdict in ("wrong", "too_high", "too_low"))
    row = next(wrong, None)
    if not (row and row.part and row.case) or row is screen.state.get("searched_for_traps"):
        return
    screen.state["searched_for_traps"] = row
    with suppress(Cancelled):
        with show_status() as status:
            status("looking for known traps")
            found = find_traps(screen.files, row.part, row.case, _TRAP_SECONDS, screen.poll, row.variant or DEFAULT)
        if found.findings:
            show_findings(found.findings)
        else:
            command = screen.puzzle.command("why")
            yield Noted("", "plain", Step(f"{command} looks for the reason.", "Press w to look for the reason."))
