"""A branch, or a table's entry, that was copied and not changed."""

import ast
from collections import Counter
from functools import lru_cache
from reprlib import repr as brief
from typing import Any

from aoc.features.why.traps.syntax import Operation, Source, code_of, is_constant, names_in


def is_twin_branch(node: ast.stmt, source: Source) -> bool:
    """The first statement of the one branch, in a choice among constants, that repeats another word for word."""
    branch = source.parents[node]
    if isinstance(branch, ast.For | ast.While) and branch.body[0] is node:
        return is_twin_branch(branch, source)
    if not isinstance(branch, ast.If | ast.match_case) or branch.body[0] is not node or not names_in(node):
        return False
    return _only_twin([_body_of(each) for each in _choice(branch, source)]) == _body_of(branch)


@lru_cache(maxsize=1024)  # each branch of a choice asks for them all
def _body_of(branch: ast.If | ast.match_case) -> str:
    return "\n".join(map(code_of, branch.body))


def _only_twin(codes: list[str]) -> str | None:
    """The one that occurs twice, among four or more that are otherwise all different."""
    counts = Counter(codes)
    if len(codes) < 4 or len(counts) != len(codes) - 1:
        return None
    return max(counts, key=counts.__getitem__)


def _choice(branch: ast.If | ast.match_case, source: Source) -> list[ast.If] | list[ast.match_case]:
    parent = source.parents[branch]
    if isinstance(branch, ast.match_case):
        assert isinstance(parent, ast.Match)
        return parent.cases
    if isinstance(parent, ast.If) and parent.orelse == [branch]:
        return _choice(parent, source)
    chain = [branch]
    while len(chain[-1].orelse) == 1 and isinstance(chain[-1].orelse[0], ast.If):
        chain.append(chain[-1].orelse[0])
    tests = [each.test for each in chain]
    is_choice = all(isinstance(test, ast.Compare) and isinstance(test.comparators[0], ast.Constant) for test in tests)
    return chain if is_choice else []


def repeats_another(operation: Operation) -> str:
    return "No example takes this branch, and it does just the same as another in this choice."


def reads_table_with_twin(node: ast.Subscript, source: Source) -> bool:
    """Plain numbers and words may well repeat in a table. Steps and functions seldom do."""
    tables = [each for each in source.meanings_of(node.value) if isinstance(each, ast.Dict)]
    entries = [value for table in tables for value in table.values]
    return not any(map(is_constant, entries)) and _only_twin(list(map(code_of, entries))) is not None


def entry_repeats_another(get: Operation, table: dict[Any, Any], key: Any) -> str | None:
    for other, value in table.items():
        if other != key and _meaning(value) == _meaning(table[key]):
            return f"No example uses the entry {brief(key)}, and it is just the same as the entry {brief(other)}."
    return None


def _meaning(value: Any) -> Any:
    code = getattr(value, "__code__", None)
    return (code.co_code, code.co_consts, code.co_names) if code else value
