"""The name by which the user has started us.

Every message is written, passed between processes and stored with `python -m aoc`. `as_started` renames it when shown.
"""

MODULE = "python -m aoc"
SCRIPT = "aoc-evening"

command = MODULE


def as_started(text: str, after: str = "`") -> str:
    """Return the text with each command in it, which follows `after`, as the user would type it."""
    return text.replace(after + MODULE, after + command)
