"""A day that is a program of any kind, which `command` in the config runs."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter

from aoc.errors import DayError, Failure
from aoc.features.scripts.account import Attempts, NotFed
from aoc.features.scripts.facts import hide_token
from aoc.features.scripts.input_name import content_of
from aoc.features.scripts.printed import Capture, Item, items
from aoc.features.scripts.reading import Reader
from aoc.features.scripts.script import attempts_of
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.runner import children
from aoc.runner.messages import Apart, Job, Settings
from aoc.workspace.layout import Workspace

_ERROR_LINES_SHOWN = 12


class Command:
    def __init__(self, workspace: Workspace, puzzle: Puzzle, by_part: Mapping[int | None, Path]) -> None:
        self._root, self._words, self._puzzle, self._by_part = workspace.root, workspace.config.command, puzzle, by_part
        self._reader = Reader(puzzle.parts)
        is_told_the_part = None in by_part and any("{part" in word for word in self._words)
        self.runs: Collection[int | None] = (1, 2) if is_told_the_part else by_part.keys()

    def attempts(self, part: int | None, job: Job, apart: Apart, settings: Settings) -> Attempts:
        return attempts_of(self._reader.answers(part, apart(lambda: self._run(job.case, part)), job.case.expected))

    def _run(self, case: Case, part: int | None) -> list[Item]:
        with TemporaryDirectory(prefix=children.SCRATCH, dir=children.scratch, ignore_cleanup_errors=True) as folder:
            copy, errors = Path(folder, "input.txt"), Path(folder, "errors.txt")
            copy.write_bytes(f"{case.text}\n".encode())
            shows_reading = _can_tell_reading(copy)
            words = self.words(copy, part)
            environment = os.environ | {"AOCD_EXTRA": json.dumps(case.params, default=str)}
            hide_token(environment, Path(mkdtemp(dir=folder)))
            with copy.open("rb") as stdin, errors.open("wb") as stderr:
                code, capture = self._execute(words, environment, stdin.fileno(), stderr.fileno())
                is_taken = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0
            if any("{input" in word for word in self._words):
                is_taken |= not shows_reading or not copy.exists() or copy.stat().st_atime > 1
            complaint = errors.read_text(encoding="utf-8", errors="replace").rstrip()
        name = Path(words[0]).name
        if code:
            last_lines = complaint.splitlines()[-_ERROR_LINES_SHOWN:]
            raise DayError(Failure("exit", f"{name} ended with exit code {code}", "\n".join(last_lines)))
        if complaint:
            print(complaint, file=sys.stderr)
        if not is_taken:
            raise NotFed(
                f"{name} never took our input, so its answers are not for this case. "
                "Have it read standard input, or the file that {input} names in `command`."
            )
        return items(capture.lines())

    def python_file(self, part: int | None) -> tuple[Path, int] | None:
        """Return the workspace's Python file that the command starts, if it does, and how many words that takes."""
        words = self.words("", part)
        count = 2 if words[0] in ("python", "python3") and words[1:] else 1
        file = Path(os.path.normpath(self._root / words[count - 1]))
        first_line = content_of(file).partition(b"\n")[0]
        is_python = re.match(rb"#!.*python", first_line) if first_line.startswith(b"#!") else file.suffix == ".py"
        return (file, count) if (is_python or count == 2) and file.is_file() and self._root in file.parents else None

    def words(self, copy: object, part: int | None) -> list[str]:
        file = self._by_part.get(part) or self._by_part[None]
        year, day = self._puzzle
        values = {"file": file, "input": copy, "year": year, "day": day, "part": part}
        return [word.format(**values) for word in self._words]

    def _execute(self, words: list[str], environment: dict[str, str], stdin: int, stderr: int) -> tuple[int, Capture]:
        started = perf_counter()
        capture = Capture(sys.stdout, lambda: perf_counter() - started)
        program, *arguments = words
        found = shutil.which(program if Path(program).name == program else self._root / program)
        try:
            process = subprocess.Popen(
                [
                    found or program,
                    *arguments,
                ],
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=stderr,
                cwd=self._root,
                env=environment,
            )
        except OSError as error:
            raise DayError(
                f"`command` in config.yaml names {program}, which is no program here: {error.strerror}. "
                "Install or mend it."
            ) from None
        with process:
            try:
                while process.stdout and (chunk := process.stdout.read(2**16)):
                    capture.write(chunk)
                return process.wait(), capture
            finally:
                process.kill()


def _can_tell_reading(file: Path) -> bool:
    """Whether the file's time of access shows that it has been read. If so, it is left as never read."""
    os.utime(file, (1, 2))
    file.read_bytes()
    can_tell = file.stat().st_atime > 1
    os.utime(file, (1, 2))
    return can_tell
