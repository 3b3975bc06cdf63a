"""The known traps, the likeliest first."""

from collections.abc import Callable
from typing import Any, NamedTuple

from aoc.traps import containers, numbers, patterns, syntax


class Trap(NamedTuple):
    """`notice` and `otherwise` are given the operation, then its operands. `notice` must change nothing."""

    forms: str  # the operators, and the names of functions and methods, where it lies
    notice: Callable[..., str | None]  # a sentence with the values, if it happens
    otherwise: Callable[..., Any] | None = None  # the other reading, which must pass the examples and change the answer
    where: Callable[[Any, syntax.Source], bool] = syntax.anywhere
    on_examples: bool = False  # it counts even if it happens on an example too


_SEARCH = "findall finditer search match fullmatch"
_TWIN = "No example takes this branch, and it does just the same as another in this choice."

TRAPS = [
    Trap("<", numbers.text_order, numbers.as_numbers, on_examples=True),
    Trap(_SEARCH, patterns.skips_minus, patterns.with_minus, on_examples=True),
    Trap(_SEARCH, patterns.cuts_number),
    Trap("[]", numbers.place_cuts_number, where=syntax.is_read_as_number),
    Trap("isdigit isnumeric isdecimal", numbers.minus_is_no_digit, lambda *_: True),
    Trap("number", numbers.example_size, numbers.own_size, syntax.is_size),
    Trap("[]", containers.wraps, containers.index_error, syntax.is_grid_cell, on_examples=True),
    Trap("[]", containers.wraps, containers.nothing_there, syntax.is_grid_cell, on_examples=True),
    Trap("[]", containers.window_wraps, containers.from_the_edge, syntax.is_window, on_examples=True),
    Trap("findall finditer", patterns.misses_overlap, patterns.with_overlaps, on_examples=True),
    Trap("match search", patterns.accepts_longer, patterns.to_the_end, on_examples=True),
    Trap(f"{_SEARCH} sub split", patterns.dot_stops, patterns.across_lines),
    Trap("/ float pow", numbers.float_rounds, numbers.exactly),
    Trap("strip lstrip rstrip", containers.strips_more, containers.strip_once),
    Trap("index find remove", containers.takes_first, containers.take_last, syntax.seeks_loop_item, on_examples=True),
    Trap("index find remove", containers.takes_first, containers.take_last, syntax.seeks_any_item),
    Trap("replace", containers.replaces_all, containers.replace_first, syntax.replaces_found_text),
    Trap("{:} dict", containers.repeats_key, containers.keep_first),
    Trap("[]=", containers.overwrites, lambda *_: None, syntax.writes_blindly),
    Trap("match", patterns.leaves_rest),
    Trap("add", containers.swallows, where=syntax.fills_summed_set),
    Trap("statement", lambda _: _TWIN, where=syntax.is_twin_branch),
]
