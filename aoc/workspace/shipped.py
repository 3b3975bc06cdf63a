"""The days that come with us. Their answers are not the user's to be given stars for unasked."""

from contextlib import suppress

from aoc import files
from aoc.errors import UserError
from aoc.puzzle import Puzzle
from aoc.text import fingerprint, normalise
from aoc.workspace.layout import Workspace

SAMPLE = Puzzle(2021, 4)  # the one that `init` writes
NOT_SENT = "This is a day that we shipped, unedited, so its answers are not sent by themselves."

_FINGERPRINTS = {
    "1373-6711e047",  # 2015/4
    "530-96f53226",  # 2021/1
    "906-3c642438",  # 2021/2
    "1128-01736257",  # 2021/3
    "6190-57682f94",  # 2021/4
    "1533-d0f64203",  # 2021/11
    "1403-56513791",  # 2021/15
    "1029-d6cd932c",  # 2022/5
    "930-d03a8853",  # 2022/10
    "565-6b864c33",  # 2022/25
    "905-6eb96ae9",  # 2023/1
    "1307-9502115a",  # 2024/18
    "6158-92f16ca8",  # 2021/4, as an earlier `init` wrote it
    "651-408d898a",  # 2015/4, as earlier clones have it
    "1081-72a90f77",
}


def is_unedited(workspace: Workspace, puzzle: Puzzle) -> bool:
    with suppress(UserError):
        return fingerprint(normalise(files.read_text(workspace.day_file(puzzle)))) in _FINGERPRINTS
    return False


def is_sample_left_behind(workspace: Workspace, written: list[Puzzle]) -> bool:
    """It is unedited and has no input, beside days of the user's own."""
    is_our_repository = (workspace.root / "aoc/workspace/shipped.py").is_file()
    if is_our_repository or workspace.input_files(SAMPLE) or not is_unedited(workspace, SAMPLE):
        return False
    return not all(is_unedited(workspace, puzzle) for puzzle in written)
