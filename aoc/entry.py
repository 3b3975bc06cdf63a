"""Ways into a day that are not our command line: an editor's Run button, and a REPL."""

import os
import sys
from typing import Any, NoReturn


def main(file: str) -> NoReturn:
    """For the last line of a day's file: what `run --no-submit` does, in this process."""
    from aoc.cli import dispatch

    sys.exit(dispatch.main(["run", file, "--no-submit", *sys.argv[1:]]))


def load(year: int, day: int, *, example: str | int | None = None) -> Any:
    """The day's instance, with the code as last saved: on your input, or on the example of that name."""
    from aoc.run.instance import instance

    return instance(year, day, None if example is None else str(example))


def adopt_running_day() -> None:
    """Where a day's file is the program, give it the path and package that the runner would, for its imports."""
    for module in filter(None, map(sys.modules.get, ("__main__", "__mp_main__"))):  # the second is a Pool's child
        folder, name = os.path.split(os.path.abspath(getattr(module, "__file__", None) or "."))  # noqa: PTH100
        days, year = os.path.split(folder)
        root, last = os.path.split(days)
        package = getattr(module, "__package__", None)  # pdb empties the module before it runs a file there
        if (last, year[:1], name[:3]) == ("days", "y", "day") and not package:
            sys.path.insert(0, root)
            module.__package__ = f"days.{year}"
