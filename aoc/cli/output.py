"""Where a command's events go: to the terminal, into its exit code and, under `--json`, into its one object."""

import os
from contextlib import closing
from typing import Any

from aoc.cli import terminal
from aoc.cli.printer import Printer
from aoc.errors import AocError
from aoc.events import Checked, Concluded, Event, Events, Revised
from aoc.installation import as_started
from aoc.results import Result

_JOB_KEYS = "year", "day", "part", "variant", "source", "name", "expected"


class Output:
    def __init__(self, *, as_json: bool) -> None:
        self.as_json = as_json
        self.exit_code = 0
        self.fields: dict[str, Any] = {}
        self.printer = Printer()
        self._errors: dict[str, None] = {}
        if as_json:
            self._json_descriptor = os.dup(1)
            terminal.divert_stdout()

    @property
    def person(self) -> terminal.Person | None:
        """Someone to ask, if there is anyone."""
        return terminal.Person() if terminal.is_attended() and not self.as_json else None

    def consume(self, events: Events) -> None:
        with closing(events):
            for event in events:
                self.take(event)

    def take(self, event: Event) -> None:
        if isinstance(event, Concluded | Checked):
            self.add(*event.results)
        elif isinstance(event, Revised):
            self._revise(event.result)
        elif isinstance(event, AocError):
            self.raise_code(event.exit_code)
            if str(event) in self._errors:
                return
            self._errors[str(event)] = None
        self.printer.show(event)

    def add(self, *results: Result, **extra: object) -> None:
        self.fields.setdefault("results", []).extend(_row(result) | extra for result in results)
        self.raise_code(max(map(_exit_code, results), default=0))

    def _revise(self, result: Result) -> None:
        revised = _row(result)
        for row in self.fields["results"]:
            if row["status"] == "unsolved" and all(row[key] == revised[key] for key in _JOB_KEYS):
                row.update(revised)
                break
        self.raise_code(_exit_code(result))

    def raise_code(self, code: int) -> None:
        self.exit_code = max(self.exit_code, code)

    def finish(self) -> int:
        if self.as_json:
            import json

            with os.fdopen(self._json_descriptor, "w", encoding="ascii") as stream:
                error = as_started("\n".join(self._errors))
                print(json.dumps(self.fields | {"error": error or None}), file=stream)
        return self.exit_code


def _exit_code(result: Result) -> int:
    return 2 if result.outcome and result.outcome.kind == "misrecorded" else int(result.failed)


def _row(result: Result) -> dict[str, object]:
    row: dict[str, object] = {**result.puzzle._asdict()}
    for key in "status", "part", "variant", "source", "answer", "expected", "seconds":
        row[key] = getattr(result, key)
    row["detail"] = (detail := result.told()) and as_started(detail)
    if result.status == "timeout":
        row["forecast"] = result.needed
    outcome = result.outcome
    submission = None
    if outcome and outcome.verdict:
        submission = {"verdict": outcome.verdict, "reason": (reason := outcome.told()) and as_started(reason)}
    return row | {"name": result.case and result.case.name, "submission": submission}
