"""The known traps, the likeliest first. A trap belongs here only if it finds nothing in correct code."""

from collections.abc import Callable
from typing import Any, NamedTuple

from aoc.features.why.traps import containers, patterns, sizes, syntax, texts


class Trap(NamedTuple):
    """`notice` and `otherwise` are given the operation, then its operands. `notice` must change nothing."""

    forms: str  # the names of functions and methods where it lies, or the forms that `rewriting.py` gives to syntax
    notice: Callable[..., str | None]  # a sentence with the values, if it happens
    otherwise: Callable[..., Any] | None = None  # the other reading, which must pass the examples and change the answer
    where: Callable[[Any, syntax.Source], bool] = lambda node, source: True
    on_examples: bool = False  # it counts even if it happens on an example too


TRAPS = [
    Trap("< sorted sort min max", texts.text_order, texts.as_numbers, on_examples=True),
    Trap("findall finditer search match fullmatch", patterns.cuts_number),
    Trap("[]", texts.place_cuts_number, where=texts.is_read_as_number),
    Trap("<number>", sizes.example_size, lambda _, number, size: size.value, sizes.is_size),
    Trap("[]", containers.wraps, containers.index_error, containers.may_fall_off, on_examples=True),
    Trap("findall finditer", patterns.misses_overlap, patterns.with_overlaps, on_examples=True),
    Trap("match search", patterns.accepts_longer, lambda _, pattern, text: pattern.fullmatch(text), on_examples=True),
    Trap("index find", containers.takes_first, containers.take_last, containers.seeks_loop_item, on_examples=True),
    Trap("index find", containers.takes_first, containers.take_last, containers.seeks_variable),
    Trap("replace", texts.replaces_all, lambda replace, *given: replace(*given, 1), texts.replaces_found_text),
    Trap("{:} dict", containers.repeats_key, lambda _, pairs: dict(pairs) | dict(reversed(pairs))),
    Trap("[]=", containers.overwrites, lambda *_: None, containers.writes_blindly),
    Trap("[]=", containers.counts_once, containers.count_again, containers.writes_blindly),
    Trap("round", texts.rounds_up, lambda _, number: int(number // 1)),
]
