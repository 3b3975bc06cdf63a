"""The tables of `bench`."""

from collections.abc import Iterable, Sequence
from statistics import median, quantiles

from aoc.cli.printer import Printer
from aoc.cli.tables import show_table
from aoc.cli.terminal import duration, say
from aoc.features.bench.timing import Growth, Timing
from aoc.results import Result
from aoc.text import amount

_NAMING = ("day", "part", "variant")


def show_timings(timings: Sequence[Timing], *, markdown: bool, compare: bool) -> None:
    header = [*_NAMING, "on", "runs", "min", "median", "spread", "ratio", "peak", "answer"] + ["vs baseline"] * compare
    if rows := [_row(timing, timings)[: len(header)] for timing in timings]:
        show_table(header, rows, "<><<>>>>>><" + ">" * compare, as_markdown=markdown)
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
        show_table(header, rows, "<><>>>", as_markdown=markdown)
    show_problems(growth.result for growth in growths if growth.result.failed)


def show_problems(results: Iterable[Result]) -> None:
    for result in results:
        say(f"\n{result.puzzle}", "bold")
        Printer().list_results([result])


def _naming(result: Result) -> list[str]:
    return [f"{result.puzzle.year}/{result.puzzle.day:02}", str(result.part), str(result.variant)]


def _row(timing: Timing, everyone: Sequence[Timing]) -> list[str]:
    result, samples = timing.result, timing.samples
    figures = [""] * 6
    if samples:
        spread = _spread(samples) if len(samples) > 1 else ""
        rivals = [other.result for other in everyone if other.min and other.result.puzzle == result.puzzle]
        medians = [rival.seconds for rival in rivals if rival.part == result.part and rival.seconds]
        ratio = f"{median(samples) / min(medians):.1f}×" if len(medians) > 1 else ""
        times = duration(min(samples)), duration(median(samples))
        figures = [str(len(samples)), *times, spread, ratio, amount(timing.peak or 0)]
    against = f"{timing.min / timing.baseline:.2f}×" if timing.min and timing.baseline else "none"
    return [*_naming(result), result.label, *figures, "disputed" if result.dispute else result.status, against]


def _spread(samples: list[float]) -> str:
    """The spread is half the interquartile range, as a share of the median."""
    low, middle, high = quantiles(samples, method="inclusive")
    return f"±{(high - low) / 2 / (middle or 1):.0%}"
