"""Setting the interpreter up for a day: deep recursion on a stack that can take it, and a quiet collector."""

import gc
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

if sys.platform != "win32":
    import resource

IS_PYPY = hasattr(sys, "pypy_version_info")
IS_FREE_THREADED = not getattr(sys, "_is_gil_enabled", lambda: True)()
_STACK_BYTES = 120 * 2**20  # what Linux leaves free below a running program's stack


@cache
def recursion_limit() -> int:
    """The one at which runaway recursion still raises, rather than crashes. Enlarges the stack where it can."""
    if sys.platform == "linux":
        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        with suppress(ValueError, OSError):
            if 0 <= soft < _STACK_BYTES:
                resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
            if sys.version_info >= (3, 14):
                _announce_stack()
            return 50_000
    return 11_000


def freeze_imports() -> None:
    """What is imported by now stays, so the collector need not look through it during a timed part."""
    if hasattr(gc, "freeze"):  # PyPy has none
        gc.freeze()
    gc.enable()


def keep_forking() -> None:
    """From 3.14 a Pool's workers come from a fork server, with a small stack and the default limit. Not a day's."""
    context = vars(sys.modules.get("multiprocessing.context", sys)).get("_default_context")
    if context and sys.platform == "linux" and sys.version_info >= (3, 14):
        context._default_context = context.get_context("fork")  # only the default: `set_start_method` still works


def _announce_stack() -> None:
    """From 3.14 Python measures the stack as it starts, and stops recursion through C by that."""
    with suppress(ImportError, AttributeError, TypeError):  # 3.14.0 cannot be told
        from ctypes import c_size_t, c_void_p, pythonapi

        [top] = re.findall(rb"-(\w+) .*\[stack\]", Path("/proc/self/maps").read_bytes())
        size = _STACK_BYTES - 8 * 2**20
        pythonapi.PyThreadState_Get.restype = c_void_p
        state, start = c_void_p(pythonapi.PyThreadState_Get()), c_void_p(int(top, 16) - size)
        pythonapi.PyUnstable_ThreadState_SetStackProtection(state, start, c_size_t(size))
