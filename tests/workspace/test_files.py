"""Inputs, examples, answers and config, however they are saved."""

import pytest

from aoc import files
from aoc.errors import UserError
from aoc.features.examples.yaml_writing import append_example
from aoc.results import Case
from aoc.workspace.schema import parse
from aoc.workspace.yaml_edit import record_answer
from tests.support.stand_in import ALICE, LOCKED, LOG_IN
from tests.support.user import posix

ECHO = "size = 70\ndef part_1(self): return repr(self.text)"
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "empty lines": lambda text: f"{text}\n\n\n".encode(),
}


def examples(text):
    return [fields for fields, _ in parse(text, "examples", "day.yaml")]


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_every_file_reads_the_same_however_it_is_saved(user, save):
    user.day(ECHO, input=save("    [D]    \n[N] é\n"))
    user.write("config.yaml", save("year: 2021\nsubmit: no\n"))
    user.write("days/y2021/day01.yaml", save("- input: |2\n      a\n    b\n  part_1: \"'  a\\\\nb'\"\n"))
    user.write("inputs/2021/01.yaml", save("part_1: \"'    [D]    \\\\n[N] é'\"\n"))
    assert user("run 1 --part 1 --json").rows("status") == ["correct", "correct"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"\n<!DOCTYPE html>\n<html>", "HTML"),
        (b"{\\rtf1\\ansi 12}", "RTF"),
        (LOG_IN.encode(), "log in"),
        (LOCKED.encode(), "locked"),
        (b"\x89PNG\r\n", "not UTF-8"),
        ("12\n".encode("utf-16-le"), "not text"),
    ],
)
def test_a_file_that_is_no_input_is_named_and_kept(user, site, data, cause):
    user.day(ECHO, input=data)
    done = user("run 2021 1")
    assert (done.code, site.requests) == (2, [])
    assert "01.txt" in done.err
    assert cause in done.err
    assert (user.root / "inputs/2021/01.txt").read_bytes() == data


@pytest.mark.parametrize("text", ["<x=1, y=2>", "<<>><"])
def test_an_input_may_open_with_an_angle_bracket(user, text):
    user.day(ECHO)
    assert user("run --part 1 --input - --json", stdin=text.encode()).rows("answer") == [repr(text)]


@posix
def test_huge_inputs_are_refused(user):
    user.day(ECHO)
    with user.write("huge.txt", "1").open("ab") as file:
        file.truncate(257 * 2**20)
    for name in "huge.txt", "/dev/zero":
        done = user("run --input", name)
        assert (done.code, "256 MB" in done.err) == (2, True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_printing_never_crashes(user, encoding):
    user.day("def part_1(self): print('█'); return '☃'\ndef part_2(self): raise ValueError('☃')", input="1")
    done = user("run", cwd=user.root / "days/y2021", PYTHONIOENCODING=encoding, LANG="C", LC_ALL="C", PYTHONUTF8="0")
    assert (done.code, done.err) == (1, "")
    assert "ValueError: \\u2603" in done.out


@pytest.mark.parametrize("typed", ["01100", "1:30", "NO", "1_000", "0x1F", "1e3", "2021-12-04", "="])
def test_text_stays_as_typed(typed):
    [example] = examples(f"input: {typed}\npart_1: {typed}\nparams: {{size: 6, on: [1.5, no]}}")
    assert (example["text"], example["expected"]) == (typed, {1: typed})
    assert example["params"] == {"size": 6, "on": [1.5, False]}


BOMB = "- input: x\n  params:\n    a0: &a0 [x, x]\n" + "".join(
    f"    a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("- input: x\n  part1: 1", 2, "`part_1`"),
        ("- input: x\n  part_1: 1\n  part_1: 2", 3, "repeated"),
        ("- input: x\n\tpart_1: 1", 2, "tab"),
        ("- input: |\n    a\n\tb\n  part_1: 1", 3, "tab"),
        ("- input:\n  part_1: 1", 1, "empty"),
        ("- name:\xa0a\n  input: x", 1, "no-break space"),
        ("```yaml\n- input: x\n```", 1, "Markdown"),
        ("- part_1: 1", 1, "no `input`"),
        ("- input: |\n        [D]\n    [N] [C]\n  part_1: 1", 3, "|2"),
        ("- input: |\n      .#\n    #..#\n    #...\n  part_1: 1", 3, "|2"),
        ("- input: |\n      .#\n    #..#\n      .#\n  part_1: 1", 4, "|2"),
        ("- input: |\n    ..#\n  #.#\n  part_1: 1", 3, "|2"),
        ("- input: >\n    a\n    b\n  part_1: 1", 1, "input: |"),
        ("- input: >\n    a\n    b\n\n    c\n  part_1: 1", 1, "input: |"),
        ("- input:\n    1\n    2\n\n    3\n  part_1: 1", 1, "input: |"),
        ("- input: |\n    #1 @ 1,3\n#2 @ 13,1\n  part_1: 1", 3, "|2"),
        ("- input: x\n  params: {size: !!int ''}", 2, "cannot read"),
        ("- input: ..# #.#", 1, "quotes"),
        ("- input: [1, 2]", 1, "quotes"),
        ("- input: x\n  unchecked: maybe", 2, "true or false"),
        ("- input: !!python/object/apply:os.mkdir [made]", 1, "tags"),
        ("- &a {input: x, params: {size: *a}}", 1, "aliases"),
        (BOMB, 8, "aliases"),
        ("[" * 100, 1, "too deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faulty_examples_give_line_and_cause(text, line, words):
    with pytest.raises(UserError, match=f"^day.yaml:{line}: ") as fault:
        examples(text)
    assert words in str(fault.value)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("- input: x\n  params: {sise: 6}", 2, "`size`"),
        ("- input: !!python/object/apply:os.mkdir [made]", 1, "tags"),
        ("[" * 200_000, 1, "day01.yaml"),
    ],
    ids=["params", "tags", "depth"],
)
def test_a_faulty_examples_file_is_exit_2(user, text, line, words):
    user.day(ECHO, examples=text)
    done = user("run --json")
    assert done.code == 2
    assert f"day01.yaml:{line}:" in done.json["error"]
    assert words in done.json["error"]
    assert not (user.root / "made").exists()


def test_comments_and_aliases_around_a_grid_are_fine():
    text = "- input: &g |\n    #.#\n    .#.\n  # why\n  #part_1: 4\n\n# next\n####\n- input: *g\n  part_2:\n"
    assert [(e["name"], e["text"], e["expected"]) for e in examples(text)] == [(n, "#.#\n.#.", {}) for n in "12"]


@pytest.mark.parametrize("word", ["no", "off", "false", "Never", "'no'", "False"])
def test_no_means_never(word):
    assert parse(f"submit: {word}", "config", "config.yaml") == {"submit": "never"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("submit: atuo", "`auto`"),
        ("submit:", "auto, ask, never"),
        ("yaer: 2021", "`year`"),
        ("year: 21", "2015"),
        ("timeout: -1", "seconds"),
        ("timeout: .nan", "seconds"),
        ("submit:never", "space after"),
        (f"token: {ALICE}", "login"),
        (f"session={ALICE}", "login"),
        (f"{ALICE}: [", "login"),
    ],
    ids=lambda value: value[:16],
)
def test_a_faulty_config_gives_line_and_cause(text, words):
    with pytest.raises(UserError, match=r"^config\.yaml:2: ") as fault:
        parse(f"# mine\n{text}", "config", "config.yaml")
    assert (words in str(fault.value), ALICE[:12] in str(fault.value)) == (True, False)


def test_a_token_in_the_config_is_neither_shown_nor_cached(user):
    user.write("config.yaml", f"token: {ALICE}")
    done = user("run")
    assert (done.code, "config.yaml:1:" in done.err) == (2, True)
    assert ALICE[:12] not in done.text
    assert not (user.root / "inputs").exists()


def test_the_cache_never_changes_a_result(user):
    user.day("def part_1(self): return 11", examples="input: x\npart_1: 11")
    assert user("run").code == 0
    cache = user.root / "inputs/.aoc/cache"
    for damage in (lambda data: data[:-9] + data[-9:].swapcase(), lambda data: data[:20], lambda data: b""):
        for entry in cache.iterdir():
            entry.write_bytes(damage(entry.read_bytes()))
        assert user("run --json").rows("expected", "status") == [("11", "correct")]
    user.write("days/y2021/day01.yaml", "input: x\npart_1: 12")
    assert user("run").code == 1
    cache.rename(cache.with_name("moved"))
    cache.touch()  # a file in the folder's place: nothing can be written, even by root
    assert user("run --json").rows("expected") == ["12"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "part_2: 7\n"),
        ("# mine", "# mine\npart_2: 7\n"),
        ("part_1: 01  # hard\r\n", "part_1: 01  # hard\r\npart_2: 7\r\n"),
        ("part_2:  # soon\npart_1: 1\n", "part_2: 7  # soon\npart_1: 1\n"),
        ("\ufeffpart_2: null\n", "\ufeffpart_2: 7\n"),
        ("part_2: ''\n", "part_2: 7\n"),
        ("---\n  part_1: 1\n...\n", "---\n  part_1: 1\n  part_2: 7\n...\n"),
        ("{part_1: 1}", '{part_1: 1, part_2: "7"}'),
        ("part_2: 8\n", "part_2: 8\n"),
    ],
)
def test_recording_an_answer_keeps_the_rest(user, before, after):
    record_answer(user.write("a.yaml", before), 2, "7")
    assert user.read("a.yaml") == after


@pytest.mark.parametrize("answer", ["null", "~", "a: b", "#1", "-", "'", "é😀", "2=-1", "[1]", "1 #2", "9" * 5000])
def test_any_answer_can_be_recorded(user, answer):
    record_answer(user.root / "a.yaml", 1, answer)
    assert parse(user.read("a.yaml"), "answers", "") == {1: answer}


@pytest.mark.parametrize("text", ["x", "  a\n#b \n\n c", "\n\ta\n  ", "a\x85b\nc"])
@pytest.mark.parametrize(
    "before",
    [
        "",
        "# no end",
        "[]",
        "  - input: a # why",
        "# c\ninput: |2\n   a\n  b\npart_1: 1\n",
        "- input: |\n    a",
        "{input: a}",
    ],
)
def test_appending_an_example_keeps_the_others(user, before, text):
    append_example(user.write("e.yaml", before), Case("example", "new", text, {2: "01"}), ["a remark"])
    *old, new = examples(user.read("e.yaml"))
    assert (old, new["text"], new["expected"]) == (examples(before), text, {2: "01"})


def test_a_layout_that_cannot_be_extended_is_left_alone(user):
    with pytest.raises(UserError, match="part_1: 7"):
        record_answer(user.write("a.yaml", "!!null x\n"), 1, "7")
    assert user.read("a.yaml") == "!!null x\n"


def test_an_interrupted_write_leaves_the_old_file(user, monkeypatch):
    def die(_):
        raise KeyboardInterrupt

    path = user.write("folder/a.yaml", "old")
    monkeypatch.setattr("os.fsync", die)
    with pytest.raises(KeyboardInterrupt):
        files.replace(path, b"new")
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"old")
