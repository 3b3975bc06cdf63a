"""What `why` has found, on the screen."""

import shlex
from collections.abc import Sequence

from aoc import files
from aoc.cli.terminal import say
from aoc.features.why.counterexample import Counterexample
from aoc.features.why.explaining import Explanation, is_small_enough, size_of_cut
from aoc.features.why.trap_search import Finding

_MOST_LINES, _MOST_COLUMNS = 40, 1000


def how_to_vary(part: int) -> str:
    return f"""Add a slow and simple way to the same answer:

    from aoc import part

    @part({part}, "brute", slow=True)
    def try_everything(self) -> int: ..."""


def show_explanation(explanation: Explanation, *, has_keys: bool, is_saving: bool = False) -> None:
    if explanation.agree is False:
        _show_disagreement(explanation)
    elif explanation.agree:
        say(f"Part {explanation.part}: {explanation.second} agrees with your answer on the whole input.", indent=2)
    show_findings(explanation.findings)
    for gap in explanation.gaps:
        say(gap, "yellow", indent=2)
    if not explanation.is_found:
        _show_nothing(explanation)
    if explanation.bounds and not (explanation.counterexample or explanation.findings):
        say(f"From the site's verdicts, {explanation.bounds}.", indent=2)
    if not explanation.is_found and not explanation.against:
        command = explanation.puzzle.command("why", f"--part {explanation.part} --against FILE")
        say(f"Next: give `why` a variant to compare with. {how_to_vary(explanation.part)}\n", indent=2)
        say(f"Or {command} compares with another solution, and never shows its answer.", indent=2)
    if explanation.cut and is_small_enough(explanation.cut.input) and not is_saving:
        say("Press k to keep it as a draft example." if has_keys else _how_to_save(explanation), indent=2)


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        say(f"✗ {finding.file}, line {finding.line}: {finding.what}", "red", indent=2)
        say(finding.code.strip(), indent=6)
        if finding.input:
            say("It happens on this piece of your input:", indent=4)
            _show_input(finding.input, indent=6)
        say()


def show_answers(found: Counterexample) -> None:
    width = max(len(str(result.variant)) for result in found.results)
    for result in found.results:
        answer = (result.answer or result.status).replace("\n", "\n" + " " * (width + 2))
        say(f"{result.variant:{width}}  {answer}", indent=2)
        if result.detail:
            say(result.detail, indent=4)


def _show_disagreement(explanation: Explanation) -> None:
    found, stop = explanation.counterexample, _early_stop(explanation)
    say(f"✗ Part {explanation.part}: {explanation.second} disagrees with your answer.", "red", indent=2)
    if found is None:
        say("No smaller input was found on which they disagree without giving its answer away.", indent=2)
        if stop:
            say(stop, indent=2)
        return
    say(f"They also disagree on this piece of your input ({size_of_cut(found.input)}):\n", indent=2)
    _show_input(found.input, indent=4)
    say()
    show_answers(found)
    say()
    if stop:
        say(f"This is the smallest so far. {stop}", indent=2)
    say("Work it out by hand. A cut input may break a promise of the puzzle, so check that first.", indent=2)


def _show_nothing(explanation: Explanation) -> None:
    if stop := _early_stop(explanation):
        say(f"Nothing was found in part {explanation.part} so far. {stop}", indent=2)
    elif explanation.gaps:
        say(f"Nothing was found in part {explanation.part}, but the search was not complete.", indent=2)
    else:
        say(f"No known trap was found in part {explanation.part}. That does not make it right:", indent=2)
        say("most bugs, and every misreading of the puzzle, are beyond this search.", indent=2)


def _early_stop(explanation: Explanation) -> str | None:
    if explanation.is_interrupted:
        return "The search was interrupted."
    return "The time ran out: `why --budget SECONDS` gives it more." if explanation.is_out_of_time else None


def _show_input(text: str, indent: int) -> None:
    lines = text.split("\n")
    shown = "\n".join(line[:_MOST_COLUMNS] for line in lines[:_MOST_LINES])
    say(shown, indent=indent)
    if shown != text:
        say("… and more: `why --json` gives all of it.", "dim", indent=indent)


def _how_to_save(explanation: Explanation) -> str:
    against = f" --against {shlex.quote(files.shown(explanation.against))}" if explanation.against else ""
    command = explanation.puzzle.command("why", f"--part {explanation.part}{against} --save")
    return f"Next: {command} keeps it as a draft example."
