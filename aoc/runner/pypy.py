"""Making PyPy give back a finished part's memory, which would count towards the next part's limit."""

import ctypes
import gc
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from types import ModuleType

import psutil

_TOO_MUCH_BYTES = 250_000_000


def give_back_memory(spent: Iterable[ModuleType]) -> None:
    """Call it after a collection."""
    _trim()
    if psutil.Process().memory_info().rss > _TOO_MUCH_BYTES:  # only then: a thread of the day's may need its globals
        _forget_globals(spent)
        gc.collect()  # frees the machine code
        gc.collect()  # and then what that held
        _trim()


def _forget_globals(modules: Iterable[ModuleType]) -> None:
    """PyPy's code keeps the globals that it ran with, and so does the machine code that was made from it."""
    for names in map(vars, modules):
        for name in list(names):  # `clear` does not let go of their values
            names.pop(name, None)
    with suppress(ImportError):  # it was built without the JIT
        import_module("pypyjit").releaseall()


def _trim() -> None:
    """What PyPy has freed stays with the C library."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)
