"""How often `why --against` cuts an input to five lines or fewer: python -m benchmarks.cuts BUGS [CORPUS]

Each folder in BUGS has bug.py, its mended twin fix.py, and case.json with `year`, `day` and `example`.
The input is the folder's input.txt, or else YEAR-DD.txt in CORPUS.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from aoc.puzzle import Puzzle
from aoc.workspace.layout import CONFIG
from benchmarks.traps import workspace_with

FEW_LINES = 5


def why(bug: Path, corpus: Path, root: Path) -> Any:
    case = json.loads((bug / "case.json").read_bytes())
    puzzle, part = Puzzle(case["year"], case["day"]), case.get("part", 1)
    workspace = workspace_with(bug / "bug.py", case, part, root)
    given = bug / "input.txt" if (bug / "input.txt").exists() else corpus / f"{puzzle.year}-{puzzle.day:02}.txt"
    workspace.input_file(puzzle).parent.mkdir(parents=True)
    shutil.copyfile(given, workspace.input_file(puzzle))
    (root / CONFIG).touch()
    command = [sys.executable, "-m", "aoc", "why", "--part", str(part), "--against", str(bug / "fix.py"), "--json"]
    return json.loads(subprocess.run(command, cwd=root, capture_output=True, check=False).stdout)


def main(folder: Path, corpus: Path) -> None:
    bugs = sorted(path.parent for path in folder.glob("*/case.json"))
    small = 0
    for bug in bugs:
        started = time.monotonic()
        with tempfile.TemporaryDirectory() as root:
            told = why(bug, corpus, Path(root))
        if cut := told["counterexample"]:
            lines = len(cut["input"].splitlines())
            small += lines <= FEW_LINES
            outcome = f"{lines} lines, {len(cut['input'])} characters"
        else:
            outcome = told["error"] or ("the two agree" if told["agree"] else "no cut")
        print(f"{bug.name:24} {time.monotonic() - started:5.1f} s  {outcome}", flush=True)
    print(f"{small} of {len(bugs)} were cut to at most {FEW_LINES} lines")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    bugs = Path(sys.argv[1]).resolve()
    main(bugs, Path(sys.argv[2]).resolve() if sys.argv[2:] else bugs.parent / "real" / "corpus")
