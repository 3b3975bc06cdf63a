"""What a command has to show for itself: its exit code and, under `--json`, its one object."""

import json
import os
import sys
from typing import Any

from aoc.errors import AocError
from aoc.report import terminal
from aoc.results import Result


class Output:
    def __init__(self, *, as_json: bool) -> None:
        self.as_json = as_json
        self.exit_code = 0
        self.fields: dict[str, Any] = {}
        self._errors: list[str] = []
        if as_json:
            # By descriptor, so that a day's C code and subprocesses cannot reach standard output either.
            self._json_descriptor = os.dup(1)
            os.dup2(2, 1)

    @property
    def attended(self) -> bool:
        """Whether there is someone to ask."""
        return not self.as_json and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    def add(self, *results: Result, **extra: object) -> None:
        for result in results:
            row: dict[str, Any] = result._asdict() | {"source": result.source, "name": result.case and result.case.name}
            row["submission"] = result.submission._asdict() if result.submission else None
            del row["disputed"], row["case"]
            self.fields.setdefault("results", []).append(row.pop("puzzle")._asdict() | row | extra)
            self.raise_code(int(result.failed))

    def fail(self, error: AocError) -> None:
        if str(error) not in self._errors:
            self._errors.append(str(error))
            terminal.complain(str(error))
        self.raise_code(error.exit_code)

    def raise_code(self, code: int) -> None:
        self.exit_code = max(self.exit_code, code)

    def finish(self) -> int:
        if self.as_json:
            with os.fdopen(self._json_descriptor, "w", encoding="ascii") as stream:
                print(json.dumps(self.fields | {"error": "\n".join(self._errors) or None}), file=stream)
        return self.exit_code
