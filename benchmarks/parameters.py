"""How often an example's parameters are found: python -m benchmarks.parameters [CORPUS]"""

import inspect
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from aoc import Solution
from aoc.features.examples.changing import tried
from aoc.features.examples.parameters import find_parameters
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.submit.ledger import open_ledger
from aoc.workspace.documents import open_workspace
from benchmarks import parameter_days as days
from benchmarks.examples import CORPUS

# The puzzle, its part, the solution, the example's answer, and the values that the page means.
PUZZLES: list[tuple[str, int, type[Solution], str, dict[str, int]]] = [
    ("2015-14", 1, days.Reindeer, "1120", {"seconds": 1000}),
    ("2015-17", 1, days.Containers, "4", {"litres": 25}),
    ("2016-18", 1, days.Traps, "38", {"rows": 10}),
    ("2017-10", 1, days.Knots, "12", {"size": 5}),
    ("2018-07", 2, days.Sleigh, "15", {"workers": 2, "delay": 0}),
    ("2019-12", 1, days.Moons, "1940", {"steps": 100}),
    ("2023-11", 2, days.Galaxies, "8410", {"growth": 100}),
    ("2023-21", 1, days.Garden, "16", {"steps": 6}),
    ("2023-24", 1, days.Hail, "2", {"low": 7, "high": 27}),
    ("2025-08", 1, days.Circuits, "40", {"connections": 10}),
]


def main(corpus: Path, root: Path) -> None:
    labels = json.loads((corpus / "index.json").read_bytes())["days"]
    imports = inspect.getsource(days).partition("\nclass ")[0]
    workspace = open_workspace(root)
    for name, part, solution, answer, meant in PUZZLES:
        puzzle = Puzzle(*map(int, name.split("-")))
        workspace.day_file(puzzle).parent.mkdir(parents=True, exist_ok=True)
        workspace.day_file(puzzle).write_text(imports + inspect.getsource(solution), encoding="utf-8")
        ledger = open_ledger(workspace, puzzle)
        ledger.files.save_page((corpus / f"{name}.html").read_text(encoding="utf-8"))
        text = next(pair["input"] for pair in labels[name]["examples"][str(part)] if pair["answer"] == answer)
        example = Case("example", "1", text, {part: answer}, unchecked=(part,))
        failed, passed = tried(ledger, [example, example._replace(params=meant)])
        assert failed.failed and passed.status == "correct", name
        started = time.monotonic()
        proposal = find_parameters(ledger, failed)
        verdict = "missed" if not proposal else "found" if proposal.params == meant else "other values"
        print(f"{name}  {verdict:12}  {time.monotonic() - started:.2f} s  {proposal.words if proposal else ''}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AOCD_DIR"] = folder
        Path(folder, "config.yaml").touch()
        main(Path(sys.argv[1]) if sys.argv[1:] else CORPUS, Path(folder))
