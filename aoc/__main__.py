import gc
import os
import sys


def script() -> int:
    """The `aoc-evening` command, which from here on is no different from `python -m aoc`."""
    from aoc import installation

    installation.command = installation.SCRIPT
    sys.modules["__main__"].__spec__ = __spec__  # multiprocessing then does not run the script again in each child
    if not sys.flags.safe_path:
        sys.path[0] = os.getcwd()  # noqa: PTH109
    return _main()


def _main() -> int:
    if not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))  # so that a `numbers.py` in the current folder hides no standard module
    gc.disable()  # our imports make no garbage; `freeze_imports` turns it on again
    from aoc.cli.dispatch import main

    return main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(_main())
