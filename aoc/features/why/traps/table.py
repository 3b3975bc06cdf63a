"""The known traps, the likeliest first."""

from collections.abc import Callable
from typing import Any, NamedTuple

from aoc.features.why.traps import branches, containers, grids, loops, numbers, patterns, sizes, syntax, texts


class Trap(NamedTuple):
    """`notice` and `otherwise` are given the operation, then its operands. `notice` must change nothing."""

    forms: str  # the operators, and the names of functions and methods, where it lies
    notice: Callable[..., str | None]  # a sentence with the values, if it happens
    otherwise: Callable[..., Any] | None = None  # the other reading, which must pass the examples and change the answer
    where: Callable[[Any, syntax.Source], bool] = syntax.anywhere
    on_examples: bool = False  # it counts even if it happens on an example too


def _opposite(compare: syntax.Operation, left: object, right: object) -> bool:
    return not compare(left, right)


_FIND = "index find remove"
_SEARCH = "findall finditer search match fullmatch"

TRAPS = [
    Trap("<", numbers.text_order, numbers.as_numbers, on_examples=True),
    Trap(_SEARCH, patterns.skips_minus, patterns.with_minus, on_examples=True),
    Trap(f"{_SEARCH} sub", patterns.too_strict, patterns.loosely),
    Trap(_SEARCH, patterns.cuts_number),
    Trap("[]", texts.place_cuts_number, where=texts.is_read_as_number),
    Trap("isdigit isnumeric isdecimal", numbers.minus_is_no_digit, lambda *_: True),
    Trap("<number>", sizes.example_size, sizes.own_size, sizes.is_size),
    Trap("[]", grids.wraps, grids.index_error, grids.is_grid_cell, on_examples=True),
    Trap("[]", grids.wraps, grids.nothing_there, grids.is_grid_cell, on_examples=True),
    Trap("[]", grids.window_wraps, grids.from_the_edge, grids.is_window, on_examples=True),
    Trap("for", loops.skips_items, loops.over_a_copy, loops.shrinks_its_list, on_examples=True),
    Trap("=", loops.moves_back, loops.keep_old, loops.is_running_end),
    Trap("<after>", loops.left_over, where=loops.gathers, on_examples=True),
    Trap("findall finditer", patterns.misses_overlap, patterns.with_overlaps, on_examples=True),
    Trap("match search", patterns.accepts_longer, patterns.to_the_end, on_examples=True),
    Trap(f"{_SEARCH} sub split", patterns.dot_stops, patterns.across_lines),
    Trap("/ float pow", numbers.float_rounds, numbers.exactly),
    Trap("sum", numbers.cancels_out, lambda *_: 1, numbers.is_tested_for_zero, on_examples=True),
    Trap("get", containers.zero_is_false, containers.zero_is_true, containers.is_taken_as_found, on_examples=True),
    Trap("split", texts.splits_on_one_space, texts.split_on_any_space, on_examples=True),
    Trap("in not-in", texts.inside_longer, _opposite, texts.seeks_variable, on_examples=True),
    Trap("str", texts.fills_several_places, where=texts.is_repeated),
    Trap("== !=", texts.letter_is_no_word, where=texts.compares_one_place),
    Trap("strip lstrip rstrip", texts.strips_more, texts.strip_once),
    Trap(_FIND, containers.takes_first, containers.take_last, containers.seeks_loop_item, on_examples=True),
    Trap(_FIND, containers.takes_first, containers.take_last, containers.seeks_any_item),
    Trap("replace", texts.replaces_all, texts.replace_first, texts.replaces_found_text),
    Trap("{:} dict", containers.repeats_key, containers.keep_first),
    Trap("[]=", containers.overwrites, lambda *_: None, containers.writes_blindly),
    Trap("[]=", containers.counts_once, containers.count_again, containers.writes_blindly),
    Trap("=", loops.found_again, loops.keep_old, loops.is_found_in_inner_loop),
    Trap("=", loops.forgets_switch, loops.keep_old, loops.is_switch_set_for_each_line),
    Trap("==", numbers.passes_two, _opposite, numbers.counts_exact_tallies),
    Trap("> >=", numbers.passes_two, _opposite, numbers.counts_as_it_tallies),
    Trap("in not-in", texts.unlisted_symbol, _opposite, texts.has_listed_items),
    Trap("match", patterns.leaves_rest),
    Trap("[]", texts.place_cuts_word, where=texts.is_fixed_field),
    Trap("[]", containers.ignores_others, containers.take_another, containers.takes_the_only),
    Trap("len", containers.counts_copies, lambda *_: 1, containers.asks_for_just_one),
    Trap("index", containers.takes_first, containers.take_last, containers.seeks_the_best),
    Trap("add", containers.swallows, where=containers.fills_summed_set),
    Trap("round", numbers.rounds_up, numbers.round_down),
    Trap("<statement>", branches.repeats_another, where=branches.is_twin_branch),
    Trap("[]", branches.entry_repeats_another, where=branches.reads_table_with_twin),
    Trap("for", loops.out_of_order, loops.in_order),
    Trap("join", texts.glues, texts.join_with_spaces, texts.may_be_searched, on_examples=True),
    Trap("<number>", sizes.too_small, sizes.doubled, sizes.is_limit, on_examples=True),
]
