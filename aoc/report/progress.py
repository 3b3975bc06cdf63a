"""A progress bar, on a terminal only."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aoc.report.terminal import is_terminal


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Yields the function that advances the bar. Print nothing until it has closed."""
    if not is_terminal():
        yield lambda: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    count = MofNCompleteColumn() if total else TextColumn("")
    with Progress(TextColumn(label), BarColumn(), count, TimeElapsedColumn(), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)
