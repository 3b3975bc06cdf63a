"""Days that are classes, though `scripts` names them. The source alone tells which they are, so nothing is run."""

import re
from collections.abc import Iterator
from pathlib import Path

from aoc.features.scripts.input_name import text_of

_BASES = r"(?m)^class \w+[^(:\n]*\(([^)]*)"
_IMPORTS = r"(?m)^[ \t]*(?:from (\S+) )?import (\([^)]*|.*)"


def is_class_day(file: Path, root: Path, wanted: str = "", depth: int = 6) -> bool:
    """Whether a class of this file, or the name `wanted` in it, leads by the user's own modules to our `Solution`."""
    for module, name in _origins(text_of(file), wanted) if depth and file.suffix == ".py" else ():
        dots = len(module) - len(module.lstrip("."))
        folders = file.parents[dots - 1 : dots] if dots else [at for at in file.parents if at.is_relative_to(root)]
        stems = [folder.joinpath(*module.split(".")) for folder in folders]
        own = [path for stem in stems for path in (Path(f"{stem}.py"), stem / "__init__.py") if path.is_file()]
        if (module, name) == ("aoc", "Solution") and not any("class Solution" in text_of(path) for path in own):
            return True
        if own and is_class_day(own[0], root, name, depth - 1):
            return True
    return False


def _origins(source: str, wanted: str) -> Iterator[tuple[str, str]]:
    """Yield the module that each base class is imported from, and its name there."""
    for base in re.findall(r"[\w.]+", " ".join([wanted, *re.findall(_BASES, source)])):
        for module, listed in re.findall(_IMPORTS, source):
            for name, alias in re.findall(r"([\w.]+)(?: as (\w+))?", listed.replace("*", base)):
                if f"{base}.".startswith(f"{alias or name}."):
                    dotted = re.sub(r"\w$", r"\g<0>.", module) + name + base.removeprefix(alias or name)
                    yield from re.findall(r"(.*\w(?=\.)|\.+)\.?(\w+)$", dotted)
