"""What a trap may ask of the code around an expression."""

import ast
import builtins
from collections.abc import Callable
from typing import Any

Operation = Callable[..., Any]  # what the user's line does, such as `str.replace` or `operator.lt`


class Source:
    """One file, as it was written."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.tree = ast.parse(text, file)
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        loops = [node.target for node in self.nodes if isinstance(node, ast.For | ast.comprehension)]
        self.loop_names = names_in(*loops)
        indices = [node.slice for node in self.nodes if isinstance(node, ast.Subscript)]
        self.index_names = names_in(*indices) - set(dir(builtins))  # not the `int` of `list[int]`


def names_in(*nodes: ast.AST) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}
