"""What the user is told of how a script was fed: the file's name, a doubt, or why it has failed."""

from collections.abc import Set
from pathlib import Path

from aoc.errors import DayError
from aoc.features.scripts.input_name import InputNames, text_of
from aoc.features.scripts.script_file import Outcome
from aoc.results import Case
from aoc.runner.messages import Attempt
from aoc.workspace.layout import Workspace

_NAME_IT = "If that is its input, name it with `script_input` in config.yaml."
_WHERE_IT_RUNS = "A script runs in its own folder, or in one above it from which its paths lead somewhere."

Attempts = dict[int, Attempt]  # by part


class NotFed(DayError):
    """The day never took our input, so its answers are not for the case."""


class Account:
    def __init__(self, workspace: Workspace, names: InputNames, script: str) -> None:
        self._name_of, self._names, self._script = workspace.name_of, names, script

    def doubt(self, case: Case, did: Outcome, handed_on: Set[Path]) -> str | None:
        """Return why the script may not have answered for our text as its author would have it, if there is cause."""
        if case.source == "example":
            return None
        for path in did.leftovers:
            advice = "Remove that file. Have the script read input.txt by default, and strip the text."
            return f"the script read {self._name_of(path)}, which a failed try had written\n{advice}"
        for path in did.displaced:
            if text_of(path) not in ("", case.text) and not self._names.is_sure(path):
                return f"our input stood in for {self._name_of(path)}, which holds something else\n{_NAME_IT}"
        for path in sorted(did.left - did.written - handed_on):
            if "input" in path.name.lower() and text_of(path) and self._names.is_possible(path, ()):
                advice = "Name its input with `script_input` in config.yaml."
                return f"the script also read {self._name_of(path)}, which may be its input\n{advice}"
        return None

    def error(self, did: Outcome) -> DayError:
        advice = (
            f"We feed standard input, sys.argv[1], aocd and any file named {' or '.join(self._names.known)}. "
            "With no `script_input`, we also feed the first data file that is not plainly an example. "
            'For another name, put one such as `script_input: "day{day}.in"` in config.yaml.'
        )
        if not did.failure:
            return NotFed(f"{self._script} never took our input, so its answers are not for this case. {advice}")
        if did.missed and not did.is_taken:
            return NotFed(did.failure._replace(kind="NotFed", hint=advice))
        fed = self.fed_as(did)
        guess = fed and f"{fed} If its input is another file, name that with `script_input` in config.yaml."
        hints = did.failure.hint, did.missed and _WHERE_IT_RUNS, guess
        return DayError(did.failure._replace(hint="\n".join(filter(None, hints))))

    def fed_as(self, did: Outcome) -> str:
        guessed = " and ".join(self._name_of(path) for path in did.displaced if path.name not in self._names.known)
        return guessed and f"Fed as {guessed}."
