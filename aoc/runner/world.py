"""What a day may change in the interpreter, set up for it and put back after."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aoc.errors import DayError, Interrupted
from aoc.runner.loader import DayLoader, Modules

_STACK_BYTES = 120 * 2**20  # what Linux leaves free below a running program's stack


class World:
    """One import of a day. It can be left, and entered again to go on where it was."""

    def __init__(self, loader: DayLoader) -> None:
        self._loader = loader
        self._modules: Modules = {}

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Whatever the day raises becomes a DayError."""
        root = self._loader.workspace.root
        streams, limit, folder = (sys.stdin, sys.stdout, sys.stderr), sys.getrecursionlimit(), Path.cwd()
        outer_modules = self._loader.swap(self._modules)
        sys.meta_path.insert(0, self._loader)
        sys.setrecursionlimit(max(limit, _deepen_stack()))
        sys.set_int_max_str_digits(0)
        if sys.path[0] != str(root):
            sys.path.insert(0, str(root))  # for the processes that the day spawns
        try:
            yield
        except DayError:
            raise
        except BaseException as error:
            from aoc.runner import tracebacks

            if isinstance(error, KeyboardInterrupt):
                raise Interrupted(tracebacks.own_frames(error, root)) from None
            raise DayError(tracebacks.describe(error, root)) from error
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
            sys.setrecursionlimit(limit)
            os.chdir(folder)
            sys.meta_path.remove(self._loader)
            self._modules = self._loader.swap(outer_modules)


def _deepen_stack() -> int:
    """The recursion limit at which runaway recursion still raises, rather than crashes."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        with suppress(ValueError, OSError):
            if 0 <= soft < _STACK_BYTES:
                resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
            return 50_000
    return 11_000
