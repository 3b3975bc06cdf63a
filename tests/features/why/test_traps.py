import ast
import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from shutil import copytree
from textwrap import dedent, indent

import pytest

from aoc.features.scripts.finding import ScriptWorkspace
from aoc.features.why.trap_search import find_traps
from aoc.features.why.traps import rewriting, table, watching
from aoc.features.why.traps.watching import Lookout, Watch, Watcher
from aoc.puzzle import Puzzle
from aoc.results import Case
from aoc.run.day import Day
from aoc.runner.messages import Settings
from aoc.runner.worker import Worker
from aoc.workspace.day_files import DayFiles
from aoc.workspace.layout import Config, Workspace

PUZZLE = Puzzle(2021, 1)
HEAD = "import collections, heapq, math, re\nfrom aoc import Solution\nclass Day(Solution):\n  def part_1(self):\n"
HEAD += "    text, lines = self.text, self.text.splitlines()\n"
FIRST = HEAD.count("\n") + 1


def day(root, body, example, answer, config=Config()):  # noqa: B008
    workspace = ScriptWorkspace(root, config)
    workspace.class_file(PUZZLE).parent.mkdir(parents=True, exist_ok=True)
    if body:
        workspace.class_file(PUZZLE).write_text(HEAD + indent(dedent(body).strip(), "    "), encoding="utf-8")
    workspace.examples_file(PUZZLE).write_text(json.dumps([{"input": example, "part_1": answer}]), encoding="utf-8")
    return DayFiles(workspace, PUZZLE)


def search(day_files, text, seconds=60, **options):
    return find_traps(day_files, 1, Case("input", "01.txt", text), seconds, **options)


PAIRS = r"return sum(a * b for a, b in [map(int, m) for m in re.findall(r'(\d) of (\d)', text)])"
ABOVE = """
    def above(y):
        try: return lines[y - 1][0]  # here
        except IndexError: return "."
    return sum(above(y) == "#" for y in range(len(lines)))"""
WRITES = """
    table = {}
    for line in lines: table[line[0]] = int(line[1])  # here
    return sum(table.values())"""
COUNTS = "tally = collections.Counter()\nfor c in text: tally[c] = 1  # here\nreturn tally.total()"
ROTATES = "row, shift = lines[0], int(lines[1])\nreturn [row[x - shift] for x in range(len(row))].count('#')"

# The code, an example with its answer, an input, and words of the finding.
TRAPS = [
    ("return max(lines)", "1\n2", 2, "9\n10", "'10' comes before '9'"),
    ("lines.sort()  # here\nreturn lines[0]", "1\n2", 1, "9\n10", "as text"),
    ("return min(lines, key=lambda line: line.split()[1])[0]", "a 1\nb 2", "a", "a 9\nb 10", "as text"),
    ("return sorted(line.split() for line in lines)[0][1]", "1 a\n2 b", "a", "9 a\n10 b", "as text"),
    ("return sum('3' <= line <= '7' for line in lines)", "4\n8", 1, "4\n50", "as text"),
    (r"return sum(int(m[0]) for m in re.compile('[0-9]+').finditer(text))", "x=1", 1, "x=-4", "4 from -4"),
    (PAIRS, "2 of 3", 6, "12 of 3", "2 out of the number 12"),
    ("return sum(int(line[2]) for line in lines)", "R 4", 4, "R 17", "'1' of the number 17"),
    ("return sum(int(lines[0][x]) for x in range(4))", "1111", 4, "111111", "4 is the width"),
    ("width = 4  # here\nreturn lines[0][5 % width]", "abcd", "b", "abcdefg", "4 is the width"),
    ("w, h = 4, 1  # here\nreturn lines[0][5 % w]", "abcd", "b", "abcdefg", "4 is the width"),
    (ABOVE, "#.\n..", 1, "..\n#.", "index -1"),
    ("return re.findall('one|eight', text)[-1]", "eightone", "one", "oneight", "misses 'eight'"),
    (r"return sum(bool(re.match(r'\d{3}', line)) for line in lines)", "123", 1, "1234", "123"),
    ("return sum(lines.index(line) for line in lines)", "a\nb", 1, "a\na", "'a' occurs 2 times"),
    ("return text.replace(text[:2], 'x')", "abc", "xc", "abcab", "changes them all"),
    ("return sum({line[0]: int(line[1]) for line in lines}.values())", "a1\nb2", 3, "a1\na2", "1 is lost to 2"),
    ("return max(dict(line.split() for line in lines).values())", "a x", "x", "a y\na x", "written twice"),
    (WRITES, "a1\nb2", 3, "a1\na2", "written twice"),
    (COUNTS, "ab", 2, "abaa", "set to 1 instead"),
    ("return sorted(lines)[0]", "1-2\n3-4", "1-2", "9-12\n10-11", "'10-11' comes before '9-12'"),
    ("return lines.index(max(lines))", "a\nb", 1, "b\nb", "'b' occurs 2 times"),
    ("return round(int(text) / 3)", "12", 4, "14", "rounded up to 5"),
]
SOUND = [
    ("return max(lines, key=int)", "1\n2", 2, "9\n10"),
    ("return len(sorted(lines))", "1\n2", 2, "9\n10"),  # the answer is the same
    ("return max(lines)", "9\n10", 9, "8\n11"),  # the example wants text
    ("return sum(lines[y - 1][0] == '#' for y in range(len(lines)))", "..\n#.", 1, ".#\n#."),  # and to wrap
    (r"return sum(map(int, re.findall(r'\d+', text)))", "1 2", 3, "1-2"),
    (r"return sum(map(int, re.findall(r'\d+', text)))", "...1.", 1, "=...-2"),
    (r"return sum(map(int, re.findall(r'\d', text)))", "a1b2", 3, "a12b"),
    ("return lines.index(max(lines))", "a\nb\nb", 1, "b\nb"),  # the example shows which of a tie is meant
    ("digits: list[int] = [int(c) % 4 for c in text]\nreturn sum(digits)", "1235", 7, "123555"),
    ("return sum(len(text) for _ in range(4))", "abcd", 16, "abcdef"),
    (ROTATES, "#..\n1", 1, "..#\n1"),
    ("x = 0\nreturn ord(text[x]) % 10", "abcdefghij", 7, "abcdefghijkl"),
    ("return round(int(text) * 0.1 * 10)", "1", 1, "3"),
]


@pytest.mark.parametrize(("body", "example", "answer", "text", "words"), TRAPS)
def test_a_trap_is_found_on_its_line(tmp_path, body, example, answer, text, words):
    lines = dedent(body).strip().split("\n")
    place = next((number for number, line in enumerate(lines) if "# here" in line), len(lines) - 1)
    (finding,), gap = search(day(tmp_path, body, example, answer), text)
    assert (finding.line, finding.code, gap) == (FIRST + place, lines[place].strip(), None)
    assert words in finding.what


@pytest.mark.parametrize(("body", "example", "answer", "text"), SOUND)
def test_sound_code_has_no_finding(tmp_path, body, example, answer, text):
    assert search(day(tmp_path, body, example, answer), text) == ([], None)


def test_a_script_and_its_shared_code_are_searched_and_leave_no_trace(tmp_path, capfd):
    day_files = day(tmp_path, "", "1\n2", 2, Config(scripts=("{year}-{day}.py",)))
    script = "import sys, tools\nprint(tools.best(sys.stdin.read().split()))"
    (tmp_path / "2021-1.py").write_text(script, encoding="utf-8")
    (tmp_path / "tools.py").write_text("def best(words):\n    return max(words)", encoding="utf-8")
    (finding,), _ = search(day_files, "1\n2\n9\n3\n12345\n4")
    assert (Path(finding.file).name, finding.line, len(finding.input.split())) == ("tools.py", 2, 2)
    assert capfd.readouterr() == ("", "")
    notes = [path for path in day_files.workspace.notes.glob("*/*") if path.is_file()]
    assert {path.parent.name for path in notes} == {"cache"}
    assert not any(b"__aoc_hooks__" in path.read_bytes() for path in notes)


def test_only_the_first_is_reported(tmp_path):
    body = "".join(f"{name} = max(lines)\n" for name in "abcd") + "return a + b + c + d"
    assert len(search(day(tmp_path, body, "1\n2", 2222), "9\n10").findings) == 1


@pytest.mark.parametrize(
    ("body", "gap"),
    [
        ("return 5", "No example passes"),
        ("return (", "could not be loaded"),
        ("return [2][len(text) - 1]", "no answer"),
    ],
)
def test_a_search_that_cannot_be_whole_says_why(tmp_path, body, gap):
    assert gap in search(day(tmp_path, body, "1", 2), "10").gap


def test_an_endless_input_is_given_up(tmp_path):
    assert "traps" in search(day(tmp_path, "while text == 'b': pass\nreturn 1", "a", 1), "b", seconds=0.5).gap


def test_poll_cancels_and_ctrl_c_gives_what_there_is(tmp_path):
    def raising(error):
        def poll():
            raise error

        return poll

    day_files = day(tmp_path, "return 1", "a", 1)
    assert "interrupted" in search(day_files, "b", poll=raising(KeyboardInterrupt)).gap
    with pytest.raises(LookupError):
        search(day_files, "b", poll=raising(LookupError))


AWKWARD = """
from __future__ import annotations
import heapq, re
log = []
def seen(value):
    log.append(value)
    return value
class Own(list):
    size = 7
    cells = [[n] for n in range(size)]
    def index(self, item): return super().index(item) + len(locals())
    def max(self): return "own"
def typed(grid: list[Own][x]) -> dict[a][b]: ...
seen(typed.__annotations__)
seen("9") < seen("10") < seen("never")
seen(max((seen(word) for word in ["9", "10", "9"]), key=seen))
seen([min([], default="1"), sorted(["2", "10", "a"], reverse=True), heapq.nsmallest(2, ["2", "10", "2"], seen)])
seen([Own([1, 1]).index(item) for item in [1]] + [Own().max(), Own.cells[Own.size - 8][0]])
table = {seen(key): seen(value) for key, value in ["ab", "ac"]}
table[seen("a" + "")] = seen("d")
table["a"] += seen("e")
x, half = 0, 9
half /= seen(2)
seen([table, dict(["ab"], c=1), dict(table), half, "abcd"[x - 1 : x + 2], "abcd"[x::2]])
seen([re.sub("a", "b", "aa", count=1), re.findall(pattern="A", string="a", flags=re.I), re.split(b",", b"1,2")])
try: "1" < x
except TypeError as error: seen(str(error))
def walk(rows):
    digits, items = "", [3, 1, 2]
    for low, high in seen(rows):
        if low < 0 and low < end: break
        end = high
    for item in items:
        if item == 3: digits += str(item) * 2; items.remove(item)
        else: digits = ""
    else: seen("else")
    match end:
        case 12: seen([end, digits, items, sum(iter(items)) == 0, round(2.5), "".join(map(str, items))])
walk([(0, 20), (1, 12)])
seen([x in iter([1, 0, 2]), x not in {0: 1}, seen("1") in seen("12 3"), {"a": 0}.get("a") or "none"])
"""


@pytest.mark.parametrize("is_everywhere", [False, True], ids=["as the table has it", "wherever a new trap could lie"])
def test_rewriting_keeps_the_values_and_their_order(monkeypatch, is_everywhere):
    def anywhere(node, source):
        return not isinstance(source.parents[node], ast.AugAssign)  # a table that is added to is never watched

    if is_everywhere:
        for module in rewriting, watching:
            monkeypatch.setattr(module, "TRAPS", [trap._replace(where=anywhere) for trap in table.TRAPS])
    plain, watched, heard = {}, {}, []
    exec(AWKWARD, plain)
    exec(Watcher(heard.append).compile(AWKWARD.encode(), "awkward.py"), watched)
    assert watched["log"] == plain["log"]
    assert any(each.what for each in heard)


OWN = """
result = []
class Own:
    def __len__(self): result.append("len"); return 3
    def __getitem__(self, place): return 1
    def __lt__(self, other): return type(other).__name__
own, text, place, low = Own(), "12", 0, -1
"""
SAME = {
    "a class that compares itself with digits": OWN + "result = [own < text, text > own, own < text < '3']",
    "a class that is indexed": OWN + "int(own[0]), own[low:2], text[:place], text[place] == own",
    "a list's method named as a sort": "result = []\nmin = result.append\nmin(2)",
    "a function given to Numba": "def f(n): return round(n)\nnjit = id\nnjit(f)\nresult = f.__code__.co_names",
}
if sys.version_info >= (3, 15):
    SAME["unpacking in a comprehension"] = "result = {**table for table in [{1: 2}, {3: 4}]}"


@pytest.mark.parametrize("code", SAME.values(), ids=SAME)
def test_rewriting_keeps_the_result(code):
    plain, watched = {}, {}
    exec(code, plain)
    exec(Watcher(id).compile(code.encode(), "same.py"), watched)
    assert watched["result"] == plain["result"]


SHIPPED = Workspace(Path(__file__).parents[3], Config())


@pytest.mark.parametrize("puzzle", SHIPPED.written(), ids=str)
def test_rewriting_changes_no_shipped_answer(tmp_path, puzzle):
    copytree(SHIPPED.days, tmp_path / "days")
    workspace = Workspace(tmp_path, Config())
    with closing(Worker(workspace, puzzle, Settings(silent=True))) as worker:
        worker.listener = lambda job, noticed: None
        shipped = Day(worker, None)
        jobs = [job for jobs in shipped.jobs(DayFiles(workspace, puzzle).examples(), [1, 2], "all") for job in jobs]
        assert {shipped.result(job._replace(probes=(Lookout(Watch()),))).status for job in jobs} == {"correct"}


def test_the_runner_alone_imports_no_traps():
    code = "import sys, aoc.cli.run, aoc.runner.worker; print('aoc.features.why.traps' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
