"""What a spawned process of a script's `Pool` runs in the script's place: the script, fed as its parent was."""

import os
import pickle
from pathlib import Path

from aoc.features.scripts import redirecting

if __name__ == "__mp_main__":
    _facts = pickle.loads(Path(os.environ["AOC_SCRATCH"], "facts").read_bytes())
    __file__, redirecting.feed = _facts["script"], pickle.loads(_facts["feed"])
    redirecting.install()
    exec(compile(Path(__file__).read_bytes(), __file__, "exec"), globals())
