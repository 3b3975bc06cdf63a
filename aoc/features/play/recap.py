"""The lines that end each run, so that the verdicts stay on screen however much the day prints."""

from collections.abc import Sequence

from aoc.cli.printer import mark
from aoc.cli.terminal import cut, emit, paint
from aoc.day.answer import is_picture
from aoc.results import Result

_RECAP_WIDTH = 48


def show_recap(results: Sequence[Result]) -> None:
    for part in sorted({result.part for result in results if result.part and result.status != "unsolved"}):
        examples = [result for result in results if result.part == part and result.source == "example"]
        examples = [result for result in examples if result.status != "unverified"] or examples  # drafts prove nothing
        inputs = [result for result in results if result.part == part and result.source != "example"]
        all_pass = examples and all(result.status == "correct" for result in examples)
        said = [f"examples {mark(examples[0])}"] if all_pass else [_worst(examples)] if examples else []
        emit(f"{paint(f'part {part}:', 'bold')} {', '.join(said + ([_worst(inputs)] if inputs else []))}")


def _worst(results: Sequence[Result]) -> str:
    result = max(results, key=lambda result: (result.failed, result.status != "correct"))
    answer = "(picture)" if result.answer and is_picture(result.answer) else result.answer
    verdict = mark(result)
    if result.status == "error" and result.failure:
        verdict = paint(f"✗ {cut(result.failure.headline, _RECAP_WIDTH)}", "red")
    elif result.outcome and result.outcome.verdict in ("too_high", "too_low"):
        verdict = paint(f"✗ {result.outcome.kind.replace('_', ' ')}", "red")
    elif result.outcome and result.status == "unverified":
        verdict = paint("held", "yellow")
    elif result.dispute:
        verdict = paint("✗ disputed", "red")
    return f"{paint(' '.join(filter(None, (result.label, answer and cut(answer, _RECAP_WIDTH)))))} {verdict}"
