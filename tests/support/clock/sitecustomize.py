"""Shifts the clock of a process under test by the seconds in a file, which the stand-in reads too."""

import os
import time
from pathlib import Path

_file, _time, _sleep = Path(os.environ["TEST_CLOCK"]), time.time, time.sleep


def _skip(seconds):
    draft = _file.with_suffix(".new")
    draft.write_text(str(float(_file.read_bytes()) + seconds), encoding="ascii")
    draft.replace(_file)


time.time = lambda: _time() + float(_file.read_bytes())
if os.environ.get("TEST_CLOCK_SKIPS_SLEEP"):
    time.sleep = _skip
