"""What a spawned process of a script's `Pool` runs in the script's place: the script, fed as its parent was."""

import os
import pickle
from pathlib import Path

from aoc.features.scripts import redirecting
from aoc.features.scripts.feeding import VARIABLE

if __name__ == "__mp_main__":
    __file__, redirecting.feed = pickle.loads(Path(os.environ[VARIABLE]).read_bytes())
    redirecting.install()
    exec(compile(Path(__file__).read_bytes(), __file__, "exec"), globals())
