"""What a spawned process of a script's `Pool` runs in the script's place: the script, fed as its parent was."""

import json
import os
from pathlib import Path

from aoc.features.scripts.feeding import VARIABLE, AsInParent
from aoc.features.scripts.redirecting import redirect_to

if __name__ == "__mp_main__":
    __file__ = json.loads(os.environ[VARIABLE])["script"]
    redirect_to(AsInParent())
    exec(compile(Path(__file__).read_bytes(), __file__, "exec"), globals())
