"""The ignore files that keep `inputs/` out of git, even in a folder that only becomes a repository later."""

from pathlib import Path

from aoc import files

YEAR = "[0-9][0-9][0-9][0-9]"
# In a year's folder: the inputs, their answers, and the draft of an atomic write.
PRIVATE_NAMES = [f"[0-9][0-9]{more}.{kind}" for more in ("", "-*") for kind in ("txt", "yaml")] + [".*.tmp"]
PRIVATE_PATHS = [".aoc/", *(f"{YEAR}/{name}" for name in PRIVATE_NAMES)]  # from `inputs/`

_EVERYTHING = "*\n!/.gitignore\n!/README.md\n"
_README = """\
# Inputs

Advent of Code asks that inputs and puzzle text stay out of public repositories, so git ignores
what is in this folder: your inputs, their answers, and the runner's own notes in `.aoc/`.
"""


def write(inputs: Path, folder: Path) -> None:
    """Call this before writing in a folder of `inputs/`. An ignore file that is there already stays as it is."""
    if inputs.exists():  # it may hold files of the user's that are meant for git
        files.create(inputs / ".gitignore", _lines(PRIVATE_PATHS))
    else:
        files.create(inputs / ".gitignore", _EVERYTHING.encode())
        files.create(inputs / "README.md", _README.encode())
    # The nearest ignore file outranks all others. These ignore themselves too, so no stash or checkout takes them.
    for each in {folder, *filter(Path.is_dir, inputs.glob(YEAR))}:
        files.create(each / ".gitignore", b"*\n" if each.name == ".aoc" else _lines([*PRIVATE_NAMES, ".gitignore"]))


def _lines(patterns: list[str]) -> bytes:
    return "".join(f"/{pattern}\n" for pattern in patterns).encode()
