"""What an error in a day calls for beyond its traceback: a hint, or the debugger."""

import sys
from pathlib import Path
from traceback import walk_tb
from types import FrameType, TracebackType

from aoc.day.solution import Solution
from aoc.errors import DebuggerQuit, Failure
from aoc.installation import as_started
from aoc.runner.tracebacks import describe
from aoc.workspace.layout import Workspace

_PACKAGES = {"cv2": "opencv-python", "skimage": "scikit-image", "sklearn": "scikit-learn", "z3": "z3-solver"}


def is_quit(error: BaseException) -> bool:
    """From Python 3.14 the debugger leaves by `sys.exit`."""
    is_exit = any(frame.f_code.co_name == "do_quit" for frame, _ in walk_tb(error.__traceback__))
    return type(error).__name__ == "BdbQuit" or (is_exit and isinstance(error, SystemExit))


def failure_of(error: BaseException, workspace: Workspace) -> Failure:
    failure = describe(error, workspace)
    return failure._replace(hint=failure.hint or _hint(error, workspace) or "")


def _hint(error: BaseException, workspace: Workspace) -> str | None:
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    if isinstance(error, ModuleNotFoundError) and error.name and frames:
        return _about_missing(error.name, frames[-1], workspace)
    if isinstance(error, AttributeError) and isinstance(error.obj, Solution):
        first = getattr(type(error.obj).part_1, "__code__", None)
        if first and error.name in first.co_names and all(frame.f_code is not first for frame in frames):
            return "Each part gets a new instance. To share work, write one `solve()` that yields both answers."
    return None


def _about_missing(module: str, importer: FrameType, workspace: Workspace) -> str | None:
    folder = Path(importer.f_code.co_filename).parent
    if importer.f_globals.get("__package__") and (folder / f"{module}.py").is_file():
        return f"For the file beside this one, write `from .{module} import ...`."
    own = (near / name for near in (folder, workspace.days, workspace.root) for name in (module, f"{module}.py"))
    if "." in module or module in sys.stdlib_module_names or any(path.exists() for path in own):
        return None
    package = _PACKAGES.get(module, module)
    return f"If `{module}` is a package, install `{package}` into the environment that runs your days: {sys.prefix}"


def post_mortem(error: BaseException, message: str, workspace: Workspace) -> None:
    """Open the debugger in the innermost of the user's own frames."""
    import pdb

    own, at = [], error.__traceback__
    while at:
        own += [at] * workspace.owns(Path(at.tb_frame.f_code.co_filename))
        at = at.tb_next
    trace = None
    for at in reversed(own):
        trace = TracebackType(trace, at.tb_frame, at.tb_lasti, at.tb_lineno)
    if trace is None:
        return

    class Debugger(pdb.Pdb):
        has_quit = False

        def set_quit(self) -> None:
            self.has_quit = True
            super().set_quit()

    print(as_started(message), file=sys.stderr)
    (debugger := Debugger(nosigint=True)).reset()
    debugger.interaction(None, trace)
    if debugger.has_quit:
        raise DebuggerQuit
