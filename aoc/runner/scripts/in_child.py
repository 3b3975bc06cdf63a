"""What a spawned process of a script's `Pool` runs in the script's place: the script, fed as its parent was."""

import json
import os
from pathlib import Path

from aoc.runner.scripts.feeding import VARIABLE, Feed, redirect_to

if __name__ == "__mp_main__":
    _told = json.loads(os.environ[VARIABLE])
    redirect_to(Feed(_told["input"], _told["names"]))
    __file__ = _told["script"]
    exec(compile(Path(__file__).read_bytes(), __file__, "exec"), globals())
