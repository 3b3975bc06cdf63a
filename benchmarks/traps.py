"""How often the first finding is on the faulty line, and how often mended code has one.

    python benchmarks/traps.py FOLDER [--inputs FOLDER] [--seconds 10]

Each subfolder has bug.py and fix.py, which answer in `part_1`, and case.json with `year`, `day`, `example` (`input`
and `answer`) and the faulty `lines`. The inputs are named YEAR-DD.txt.
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from aoc import files
from aoc.features.why.trap_search import TrapSearch, find_traps
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Config, Workspace


def workspace_with(code: Path, case: dict[str, Any], part: int, root: Path) -> Workspace:
    """With that code as the case's day, and its example."""
    puzzle, workspace = Puzzle(case["year"], case["day"]), Workspace(root, Config())
    workspace.class_file(puzzle).parent.mkdir(parents=True)
    workspace.class_file(puzzle).write_bytes(code.read_bytes())
    example = {"input": case["example"]["input"], f"part_{part}": case["example"]["answer"]}
    workspace.examples_file(puzzle).write_text(json.dumps([example]), encoding="utf-8")
    return workspace


def search(code: Path, case: dict[str, Any], inputs: Path, seconds: float) -> TrapSearch:
    puzzle = Puzzle(case["year"], case["day"])
    text = files.read_input(inputs / f"{puzzle.year}-{puzzle.day:02}.txt")
    with TemporaryDirectory() as folder:
        workspace = workspace_with(code, case, 1, Path(folder).resolve())
        return find_traps(DayFiles(workspace, puzzle), 1, Case("input", "input", text), seconds)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--inputs", type=Path, help="default: real/corpus, beside the folder")
    parser.add_argument("--seconds", type=float, default=10)
    args = parser.parse_args()
    inputs = args.inputs or args.folder.resolve().parent / "real/corpus"
    paths = sorted(args.folder.glob("*/case.json"))
    if not paths:
        parser.error(f"no folder in {args.folder} has a case.json")
    hits = alarms = 0
    for path in paths:
        case, started = json.loads(path.read_text(encoding="utf-8")), perf_counter()
        bug = search(path.with_name("bug.py"), case, inputs, args.seconds)
        seconds = perf_counter() - started
        fix = search(path.with_name("fix.py"), case, inputs, args.seconds)
        is_hit = bool(bug.findings) and bug.findings[0].line in case["lines"]
        hits, alarms = hits + is_hit, alarms + len(fix.findings)
        print(f"{path.parent.name:22} {'found' if is_hit else 'missed':6} {seconds:4.1f} s  {bug.gap or fix.gap or ''}")
        for name, result in ("bug", bug), ("fix", fix):
            for finding in result.findings:
                print(
                    f"    {name}.py:{finding.line} {finding.what} (lines of input: {len(finding.input.splitlines())})"
                )
    print(f"First finding on the faulty line: {hits} of {len(paths)}")
    print(f"Findings on the mended code: {alarms}")


if __name__ == "__main__":
    main()
