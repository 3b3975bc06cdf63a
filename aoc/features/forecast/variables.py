"""A few variables of a running frame, read so that the others gain no reference.

The part can tell: NumPy refuses to resize an array that has one too many, and a file closes with its last.
"""

import sys
from collections.abc import Collection, Iterator
from itertools import chain, compress, repeat
from operator import attrgetter, le
from types import FrameType
from typing import Any

Names = tuple[dict[str, Any], ...]  # innermost scope first

_HAS_LIVE_LOCALS = sys.version_info >= (3, 13)
_COUNTS_REFERENCES = hasattr(sys, "getrefcount")  # PyPy does not, so there a part cannot tell
_IS_FUNCTION = 1  # a flag of a code object
_OUR_REFERENCES = 3  # to a snapshot: the frame's, that of `compress`, and the argument of `getrefcount`
_UNBOUND = object()

if _COUNTS_REFERENCES and not _HAS_LIVE_LOCALS:
    import ctypes


def names_of(frame: FrameType, wanted: Collection[str]) -> Names | None:
    """None where reading would disturb the frame."""
    if _HAS_LIVE_LOCALS or not frame.f_code.co_flags & _IS_FUNCTION:
        values = [frame.f_locals.get(name, _UNBOUND) for name in wanted]
    elif frame.f_trace or not {"locals", "vars", "exec"}.isdisjoint(frame.f_code.co_names):
        return None  # they write to the snapshot
    elif _COUNTS_REFERENCES:
        values = _from_snapshot(frame, wanted)
    else:
        values = [frame.f_locals.get(name, _UNBOUND) for name in wanted]
    bound = {name: value for name, value in zip(wanted, values, strict=True) if value is not _UNBOUND}
    return bound, frame.f_globals, frame.f_builtins


def _from_snapshot(frame: FrameType, wanted: Collection[str]) -> list[Any]:
    """Before Python 3.13, `f_locals` copies every variable into a dict that the frame keeps.

    The steps are lazy, and all run inside one call into C, so the part gets no turn while that dict is full.
    """

    def snapshots(count: int) -> Iterator[dict[str, Any]]:
        return map(attrgetter("f_locals"), repeat(frame, count))

    read = map(dict.get, snapshots(len(wanted)), wanted, repeat(_UNBOUND))
    is_unshared = map(le, map(sys.getrefcount, snapshots(1)), [_OUR_REFERENCES])
    empty = map(dict.clear, compress(snapshots(1), is_unshared))
    # Or the return of a `sys.setprofile` function would write the empty dict back, and unbind every variable.
    mark_as_written = map(ctypes.pythonapi.PyFrame_LocalsToFast, [ctypes.py_object(frame)], [0])
    return list(chain(read, empty, mark_as_written))[: len(wanted)]
