import gc
import sys

if __name__ == "__main__":
    gc.disable()  # imports make no garbage; it is back on before a command starts
    if not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))  # so that a `numbers.py` in the current folder hides no standard module
    from aoc.cli import main

    sys.exit(main(sys.argv[1:]))
