import signal
from textwrap import dedent

import pytest

from aoc.features.why.explaining import is_small_enough
from tests.support.stand_in import ALICE
from tests.support.user import eventually, posix

NUMBERS = [1000 + 37 * index for index in range(60)]
NUMBERS[41] = -555
INPUT, SECRET = "\n".join(map(str, NUMBERS)), str(sum(NUMBERS))
WRONG = "def part_1(self): return sum(abs(int(line)) for line in self.text.split())"
EXAMPLE = '- input: "1\\n2"\n  part_1: 3\n'
CUT = {"part": 1, "input": "-555", "answers": {"yours": "555", "theirs.py": "-555"}}
CLASS = """
from aoc import Solution
class Theirs(Solution):
    def part_1(self):
        total = sum(map(int, self.text.split()))
        print("chatter", total)
        return total
"""
SCRIPT = """
import os, sys, time
numbers = [int(line) for line in open("input.txt")]
total = sum(numbers)
{}
print("Part 1:", total)
"""


@pytest.fixture
def theirs(user):
    """Writes a second solution outside the workspace, for a day that drops a minus sign."""
    user.day(WRONG, examples=EXAMPLE, input=INPUT)

    def write(source, name="theirs.py"):
        path = user.home / "friend" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(source), encoding="utf-8")
        return path

    return write


def stored(user):
    return b"".join(path.read_bytes() for path in user.root.parent.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    "source", [CLASS, SCRIPT.format("os.write(2, b'chatter %d' % total)")], ids=["class", "script"]
)
def test_the_input_is_cut_and_the_answer_is_kept_secret(user, site, theirs, source):
    file = theirs(source)
    done, shown = user("why --json --against", file), user("why --save --against", file)
    assert (done.code, done.json["counterexample"], done.json["agree"], done.json["findings"]) == (1, CUT, False, [])
    assert "may break a promise" in shown.out and "piece of your input: think" in shown.out
    assert SECRET not in done.text + shown.text and "chatter" not in done.text + shown.text
    assert SECRET.encode() not in stored(user)
    assert [path.name for path in file.parent.iterdir()] == ["theirs.py"]
    assert (site.requests, {path.name for path in user.root.glob("inputs/.aoc/*/")}) == ([], {"cache", "examples"})
    assert user("run --examples --part 1 --json").rows("name", "answer")[-1] == ("why 2", "555")
    assert "has this input already" in user("why --save --against", file).out


@pytest.mark.parametrize("name", ["days/y2021/day01.py", "days/y2021/other.py", "a.b c.py"])
def test_a_class_finds_its_own_modules(user, theirs, name):
    theirs("", "config.yaml")
    theirs("add = sum", "days/shared.py")
    file = theirs("from days.shared import add\n" + CLASS.replace("sum(", "add("), name)
    assert user("why --json --against", file).json["counterexample"]["input"] == "-555"


@pytest.mark.parametrize("ending", ["raise ValueError(total)", "sys.exit(total)", "raise KeyboardInterrupt(total)"])
def test_its_errors_are_hidden(user, theirs, ending):
    done = user("why --json --against", theirs(SCRIPT.format(ending)))
    assert (done.code, SECRET in done.text, "hidden" in done.json["error"]) == (2, False, True)


def test_its_source_is_hidden_when_it_does_not_load(user, theirs):
    done = user("why --against", theirs(f"{CLASS}\nanswer = {SECRET} +"))
    assert (done.code, SECRET in done.text, "SyntaxError" in done.err) == (2, False, True)


def test_a_cut_with_the_same_answer_is_never_shown(user, theirs):
    user.day(
        "def part_1(self): return min(self.text.split())", input="\n".join(["20", "30", "3", "40", "7", "50", "60"])
    )
    file = theirs(CLASS.replace("sum(", "min("))
    answers = user("why --json --against", file).json["counterexample"]["answers"]
    assert answers["theirs.py"] == "7"

    user.write("inputs/2021/01.txt", "20\n3\n40")
    done = user("why --json --save --against", file)
    assert (done.code, done.json["counterexample"], done.json["agree"]) == (1, None, False)
    assert user.read("days/y2021/day01.yaml") == EXAMPLE


@pytest.mark.parametrize("source", [CLASS, SCRIPT.format("")], ids=["class", "script"])
def test_it_has_no_token(user, theirs, source):
    user.log_in()
    seen = user.home / "seen.txt"
    look = f"""
import os, pathlib
from aoc.site import token
pathlib.Path({str(seen)!r}).write_text(ascii([token.find(), dict(os.environ)]), encoding="ascii")
"""
    assert user("why --against", theirs(look + source), AOC_SESSION=ALICE, MY_COOKIE=ALICE).code == 1
    assert seen.read_text(encoding="ascii").startswith("[None") and ALICE not in seen.read_text(encoding="ascii")


@pytest.mark.parametrize("fault", ["time.sleep(999)", "1 / 0", "os._exit(3)"])
def test_a_cut_that_hangs_or_raises_is_only_rejected(user, theirs, fault):
    file = theirs(SCRIPT.format(f"if -555 in numbers and 1000 not in numbers: {fault}"))
    assert user("why --json --budget 60 --against", file).json["counterexample"]["input"] == "1000\n-555"


def test_the_budget_stops_a_second_that_never_ends(user, theirs):
    done = user("why --budget 0.5 --json --against", theirs(SCRIPT.format("if total > 3: time.sleep(999)")))
    assert (done.code, done.json["agree"], done.json["complete"], "time ran out" in done.err) == (0, None, False, True)


@posix
def test_ctrl_c_gives_the_smallest_so_far(user, theirs):
    mark = user.home / "mark"
    stall = f"if total > 3: time.sleep(0.5)\nif 2 < len(numbers) < 20: open({str(mark)!r}, 'w'); time.sleep(999)"
    with user.terminal(f"why --budget 80 --against {theirs(SCRIPT.format(stall))}") as terminal:
        terminal.expect("Cutting: 30 lines")
        eventually(mark.exists)
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.exit_code() == 1
    assert "smallest so far" in terminal.text and "-555" in terminal.text
    assert SECRET not in terminal.text and "sleep" not in terminal.text


def test_a_large_cut_is_not_saved(user, theirs):
    # It is large by its bytes, since a cut of many lines is tried again in many ways.
    user.write("inputs/2021/01.txt", "\n".join("-" + "1" * (1100 + index) for index in range(6)))
    done = user("why --save --against", theirs(CLASS.replace("return total", "return total % 997")))
    assert (done.code, "Not saved" in done.out, user.read("days/y2021/day01.yaml")) == (1, True, EXAMPLE)
    assert "over 20 lines or 1 KB" in done.out
    assert [is_small_enough("\n".join("1" * lines)) for lines in (20, 21)] == [True, False]


def test_five_codes_are_cut_to_a_whole_code(user, theirs):
    codes = ["508A", "129A", "973A", "670A", "341A"]
    user.day("def part_1(self): return sum(int(code[:3].replace('0', '')) for code in self.input)")
    user.write("inputs/2021/01.txt", "\n".join(codes))
    file = theirs(CLASS.replace("map(int, self.text.split())", "int(code[:3]) for code in self.text.split()"))
    assert user("why --json --against", file).json["counterexample"]["input"] == "508A"


def test_a_variant_that_disagrees_is_the_second(user):
    variants = """
@part(1, "same")
def same(self): return self.part_1()
@part(1, "signed", slow=True)
def signed(self): return sum(map(int, self.text.split()))
"""
    user.day(WRONG + variants, input=INPUT)
    done = user("why --json")
    assert (done.json["counterexample"]["answers"], SECRET in done.text) == (
        {"default": "555", "signed": "-555"},
        False,
    )


def test_with_no_second_a_trap_is_named_and_its_input_saved(user):
    rises = "def part_1(self): return sum(a < b for a, b in pairwise(self.text.split()))"
    depths = "\n".join(map(str, range(970, 1030, 3)))
    user.day(rises, above="from itertools import pairwise", examples='- input: "1\\n2"\n  part_1: 1\n', input=depths)
    done = user("why --json --save")
    [finding] = done.json["findings"]
    assert (done.code, finding.keys(), done.json["counterexample"]) == (1, {"file", "line", "what", "input"}, None)
    assert (finding["line"], [len(depth) for depth in finding["input"].split()]) == (4, [3, 4])
    assert "why 2" in user.read("days/y2021/day01.yaml")


def test_a_piece_of_its_answer_is_not_shown_either(user, theirs):
    user.day("def part_1(self): return self.text.split()[0].upper()", input="secret\nword")
    file = theirs(
        CLASS.replace("sum(map(int, self.text.split()))", "self.text.split()[0] + 's' * ('word' in self.text)")
    )
    assert user("why --json --against", file).json["counterexample"]["input"] == "word"


def test_agreement_is_all_that_is_said(user, theirs):
    user.day("def part_1(self): return sum(map(int, self.text.split()))")
    done = user("why --against", theirs(CLASS))
    assert (done.code, "agrees" in done.out, SECRET in done.text) == (0, True, False)


def test_with_nothing_found_it_gives_the_bounds_and_shows_how_to_write_a_variant(user, site):
    site.add(2021, 1, "5\n6", 11, 30)
    user.day("def part_1(self): return len(self.text.split())", input="5\n6", examples='- input: "1"\n  part_1: 1\n')
    user("submit 2021 1 --answer 2")
    done = user("why")
    assert (done.code, "the answer is above 2" in done.out, "--against FILE" in done.out) == (0, True, True)
    assert "slow and simple" in done.out and '@part(1, "brute", slow=True)' in done.out


def test_it_takes_the_first_unsolved_part_else_the_last(user):
    user.day("def part_1(self): return 1\ndef part_2(self): return 2", input="x")
    chosen = []
    for answers in "", "part_1: 1", "part_1: 1\npart_2: 2":
        user.write("inputs/2021/01.yaml", answers)
        chosen.append(user("why --json").json["part"])
    assert [*chosen, user("why --part 1 --json").json["part"]] == [1, 2, 2, 1]


def test_what_is_missing_is_named(user, theirs):
    assert "Cannot read nowhere.py" in user("why --against nowhere.py").err
    assert "script_input" in user("why --against", theirs("print(open('sample.in').read())")).err
    assert "Part 2 gives no answer yet" in user("why --part 2 --against", theirs(CLASS)).err
    assert "python -m aoc why 2021 1" in user("stress").err
    (user.root / "inputs/2021/01.txt").unlink()
    assert "no input yet" in user("why").err


def test_a_draft_takes_no_name_that_is_in_use(user):
    examples = '- {name: why 2, input: "1\\n3", part_1: 3}'
    user.day("def part_1(self): return int(max(self.input))", input="4\n9\n12\n7\n1\n2", examples=examples)
    user("why 2021 1 --save")
    assert "name: why 3" in user.read("days/y2021/day01.yaml")


def test_the_next_correction_is_of_the_draft_that_was_saved(user):
    user.day("def part_1(self): return int(max(self.input))", input="4\n9\n12\n1\n2\n3")
    user.write("days/y2021/day01.yaml", "- input: 3\n  part_1: 3\n")
    user("why --save")
    assert user("example --answer 12").code == 0
    assert user("run --examples --json").rows("expected") == ["3", "12"]


def test_a_function_named_add_does_not_stop_the_search_for_traps(user):
    body = "def part_1(self): return add(*map(int, re.findall('[0-9]+', self.text)))"
    user.day(body, above="import re\ndef add(a, b): return a + b", examples=EXAMPLE, input="7\n-555")
    done = user("why --part 1")
    assert done.code == 1 and "leaves the minus sign" in done.out
