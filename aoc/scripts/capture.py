"""A script's standard output, passed on and kept with the time of each line."""

import io
from collections.abc import Callable
from typing import Any

from aoc.scripts.printed import Line


class Capture(io.BufferedIOBase):
    """At the level of bytes, so that `sys.stdout.buffer` and a new wrapper around it are heard too."""

    name = "<stdout>"

    def __init__(self, screen: Any, elapsed: Callable[[], float]) -> None:
        self._screen, self._elapsed = screen, elapsed
        self._chunks: list[tuple[bytes, float]] = []

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n", write_through=True)

    def lines(self) -> list[Line]:
        lines, rest, at = [], b"", 0.0
        for chunk, at in self._chunks:
            *whole, rest = (rest + chunk).split(b"\n")
            lines += [Line(line.decode(errors="replace"), at) for line in whole]
        return [*lines, Line(rest.decode(errors="replace"), at)]

    def write(self, data: Any) -> int:
        self._chunks.append((chunk := bytes(data), self._elapsed()))
        self._screen.write(chunk.decode(errors="replace"))
        return len(chunk)

    def writable(self) -> bool:
        return True

    def flush(self) -> None:
        if not self._screen.closed:
            self._screen.flush()

    def fileno(self) -> int:
        return 1
