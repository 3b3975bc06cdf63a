"""The pictures of `bench --plot`."""

from collections.abc import Sequence
from io import BytesIO
from math import nan

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from aoc.cli.terminal import duration
from aoc.features.bench.timing import Growth
from aoc.results import Result


def plot_timings(results: Sequence[Result], suffix: str) -> bytes:
    """Draw a row for each day and variant. It has dots, since a bar's length means nothing on a log scale."""
    names = [f"{result.puzzle} {result.variant}".removesuffix(" default") for result in results]
    figure = Figure(figsize=(8, 1.6 + 0.3 * len(set(names))), layout="constrained")
    axes = figure.subplots()
    for part, marker in (1, "o"), (2, "x"):
        times = [result.seconds if result.part == part and result.seconds else nan for result in results]
        axes.plot(times, names, marker, label=f"part {part}")
    axes.invert_yaxis()
    axes.set(xscale="log", xlabel="median time", title="Time by day")
    return _finish(figure, axes, axes.xaxis, suffix)


def plot_growths(growths: Sequence[Growth], suffix: str) -> bytes:
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.subplots()
    for growth in growths:
        result = growth.result
        label = f"{result.puzzle} {result.variant}, part {result.part}"
        label += "" if growth.exponent is None else f": $n^{{{growth.exponent:.2f}}}$"
        style = "o-" if result.part == 1 else "D--"
        axes.plot(*zip(*growth.points, strict=True), style, markersize=3, label=label)
    axes.set(xscale="log", yscale="log", xlabel="input length n (characters)", ylabel="least time", title="Growth")
    return _finish(figure, axes, axes.yaxis, suffix)


def _finish(figure: Figure, axes: Axes, time_axis: Axis, suffix: str) -> bytes:
    labels = FuncFormatter(lambda seconds, _: duration(seconds))
    low, high = time_axis.get_view_interval()
    time_axis.set_major_formatter(labels)
    time_axis.set_minor_formatter(labels if high < 10 * low else NullFormatter())
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", frameon=False)
    picture = BytesIO()
    figure.savefig(picture, format=suffix[1:], dpi=110)
    return picture.getvalue()
