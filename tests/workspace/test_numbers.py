"""Numbers in `--param` and in an example's `params`."""

import pytest

from aoc.workspace.schema import param_value


@pytest.mark.parametrize(("typed", "meant"), [("1e6", "1000000"), ("010", "10")])
def test_an_option_and_an_example_read_a_number_alike(user, typed, meant):
    examples = f"input: x\nparams: {{steps: {typed}}}\npart_1: {meant}"
    user.day("steps = 1\ndef part_1(self): return repr(self.steps)", examples=examples, input="x")
    assert user("run --examples --json").rows("answer") == [meant]
    assert user(f"run --offline --part 1 --json --param steps={typed}").rows("answer", source="input") == [meant]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1e23", 10**23),
        ("-2.5E3", -2500),
        ("1e-3", 0.001),
        ("2.0", 2.0),
        (".5", 0.5),
        ("089", 89),
        ("1_000", 1000),
        ("0x1e", 30),
        ("0o17", 15),
        ("-0b11", -3),
        ("[1e3, {a: 010}]", [1000, {"a": 10}]),
        ("'010'", "010"),
        ("!!str 1e6", "1e6"),
        ("1:30", "1:30"),
        ("1e999999999", "1e999999999"),
        ("true", True),
    ],
)
def test_the_forms_of_a_number(typed, meant):
    assert repr(param_value(typed)) == repr(meant)
