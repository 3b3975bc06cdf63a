import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))  # so that a `numbers.py` in the current folder hides no standard module
    from aoc.cli import main

    sys.exit(main(sys.argv[1:]))
