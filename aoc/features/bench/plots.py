"""The pictures of `bench --plot`."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from aoc.cli.terminal import duration
from aoc.features.bench.timing import Growth, Timing


def plot_timings(timings: Sequence[Timing], suffix: str) -> bytes:
    """A row for each day and variant. Dots, since a bar's length means nothing on a log scale."""
    results = [timing.result for timing in timings if timing.samples]
    names = [f"{result.puzzle} {result.variant}".removesuffix(" default") for result in results]
    rows = list(dict.fromkeys(names))
    figure = Figure(figsize=(8, 1.6 + 0.3 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for part, marker, shift in (1, "o", -0.14), (2, "D", 0.14):
        dots = [(r.seconds, rows.index(name) + shift) for r, name in zip(results, names, strict=True) if r.part == part]
        if dots:
            axes.plot(*zip(*dots, strict=True), marker, markersize=5, label=f"part {part}")
    axes.set_yticks(range(len(rows)), rows, parse_math=False)
    axes.set(xscale="log", ylim=(len(rows) - 0.5, -0.5), xlabel="median time", title="Time by day")
    return _finish(figure, axes, axes.xaxis, suffix)


def plot_growths(growths: Sequence[Growth], suffix: str) -> bytes:
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.subplots()
    puzzles = {growth.result.puzzle for growth in growths}
    colours = list(dict.fromkeys((growth.result.puzzle, growth.result.variant) for growth in growths))
    for growth in (growth for growth in growths if growth.points):
        result = growth.result
        label = f"{result.puzzle} " * (len(puzzles) > 1) + f"{result.variant}, part {result.part}"
        label += "" if growth.exponent is None else f": $n^{{{growth.exponent:.2f}}}$"
        colour = f"C{colours.index((result.puzzle, result.variant))}"
        style = "o-" if result.part == 1 else "D--"
        axes.plot(*zip(*growth.points, strict=True), style, color=colour, markersize=3, label=label)
    title = f"Growth of {min(puzzles)}" if len(puzzles) == 1 else "Growth"
    axes.set(xscale="log", yscale="log", xlabel="input length n (characters)", ylabel="least time", title=title)
    return _finish(figure, axes, axes.yaxis, suffix)


def _finish(figure: Figure, axes: Axes, time_axis: Axis, suffix: str) -> bytes:
    labels = FuncFormatter(lambda seconds, _: duration(seconds))
    low, high = time_axis.get_view_interval()
    time_axis.set_major_formatter(labels)
    time_axis.set_minor_formatter(labels if high < 10 * low else NullFormatter())
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    picture = BytesIO()
    figure.savefig(picture, format=suffix.removeprefix(".").lower(), dpi=110)
    return picture.getvalue()
