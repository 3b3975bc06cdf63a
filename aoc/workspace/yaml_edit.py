"""Adding an answer, an example or a setting to a user's YAML file."""

import json
from pathlib import Path
from typing import Any

from aoc.workspace.example_edit import append_example
from aoc.workspace.yaml_text import append, contents, one_line, rewrite

__all__ = ["append_example", "record_answer", "set_scripts"]


def record_answer(path: Path, part: int, answer: str) -> None:
    """Fill in a part's answer. One that is there already stays."""
    key, value = f"part_{part}", one_line(answer)

    def edit(text: str, root: Any) -> str:
        for name, blank in root.value if root else ():
            if name.value == key:
                return f"{text[: blank.start_mark.index].rstrip(' ')} {value}{text[blank.end_mark.index :]}"
        return append(text, root, f"{key}: {value}\n", f"{key}: {json.dumps(answer)}")

    known = contents(path, "answers")
    if part not in known:
        rewrite(path, "answers", edit, lambda now: now == known | {part: answer}, f"{key}: {value}")


def set_scripts(path: Path, pattern: str) -> bool:
    """Add the setting to a config that has none, and say whether it was added."""
    line, known = f"scripts: {json.dumps(pattern, ensure_ascii=False)}", contents(path, "config")
    if "scripts" not in known:
        rewrite(
            path, "config", lambda text, root: append(text, root, f"{line}\n", line), lambda now: "scripts" in now, line
        )
    return "scripts" not in known
