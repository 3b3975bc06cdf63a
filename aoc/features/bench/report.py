"""The tables of `bench`."""

from collections.abc import Iterable, Sequence

from aoc.cli.printer import Printer
from aoc.cli.tables import show_markdown, show_table
from aoc.cli.terminal import duration, say
from aoc.features.bench.timing import Growth, Timing
from aoc.results import Result
from aoc.text import amount

_NAMING = ("day", "part", "variant")


def show_timings(timings: Sequence[Timing], *, markdown: bool, compare: bool) -> None:
    header = [*_NAMING, "on", "runs", "min", "median", "spread", "ratio", "peak", "answer"]
    rows = [[*_naming(t.result), t.result.label, *_figures(t, timings)] for t in timings]
    if compare:
        header.append("vs baseline")
        for row, timing in zip(rows, timings, strict=True):
            row.append(f"{timing.min / timing.baseline:.2f}×" if timing.min and timing.baseline else "none")
    if rows:
        (show_markdown if markdown else show_table)(header, rows, "<><<>>>>>><" + ">" * compare)
    show_problems(timing.result for timing in timings if timing.result.failed or timing.slower)


def show_growths(growths: Sequence[Growth], *, markdown: bool) -> None:
    rows = []
    for growth in growths:
        figures = ["", "", growth.result.status]
        if growth.points:
            (shortest, _), (longest, seconds) = growth.points[0], growth.points[-1]
            exponent = "none: the length does not grow" if growth.exponent is None else f"{growth.exponent:.2f}"
            figures = [f"{shortest:,} to {longest:,}", duration(seconds), exponent]
        rows.append([*_naming(growth.result), *figures])
    if rows:
        header = [*_NAMING, "characters", "longest", "exponent"]
        (show_markdown if markdown else show_table)(header, rows, "<><>>>")
    show_problems(growth.result for growth in growths if growth.result.failed)


def show_problems(results: Iterable[Result]) -> None:
    for result in results:
        say(f"\n{result.puzzle}", "bold")
        Printer().list_results([result])


def _naming(result: Result) -> list[str]:
    return [f"{result.puzzle.year}/{result.puzzle.day:02}", str(result.part), str(result.variant)]


def _figures(timing: Timing, everyone: Sequence[Timing]) -> list[str]:
    result = timing.result
    verdict = "disputed" if result.dispute else result.status
    if timing.min is None or not result.seconds:
        return [*[""] * 6, verdict]
    variants = [
        other.result.seconds
        for other in everyone
        if other.samples
        and other.result.seconds
        and (other.result.puzzle, other.result.part) == (result.puzzle, result.part)
    ]
    spread = "" if timing.spread is None else f"±{timing.spread:.0%}"
    ratio = f"{result.seconds / min(variants):.1f}×" if len(variants) > 1 else ""
    return [
        str(len(timing.samples)),
        duration(timing.min),
        duration(result.seconds),
        spread,
        ratio,
        amount(timing.peak or 0),
        verdict,
    ]
