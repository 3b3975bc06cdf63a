"""Someone with a workspace, a home folder and a command line."""

import json
import os
import re
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from textwrap import dedent, indent

import psutil
import pytest

from tests.support import warm
from tests.support.stand_in import ALICE

REPOSITORY = Path(__file__).parents[2]
REAL = REPOSITORY.parent / "shared" / "real"
# Seconds before a test gives up on a process; never a measure of speed. A day that sleeps for 99 must outlast it.
PATIENCE = int(os.environ.get("TEST_PATIENCE", 90))
LONG_PATIENCE = 7 * PATIENCE  # for real work, which a slow and busy machine stretches many times over

NAP = "__import__('time').sleep(0.01)"  # for the body of an endless loop, which would take a core from other tests
IDLE = "q quit"  # ends the key line of a loop that is waiting
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, terminals or file modes")
real_data = pytest.mark.skipif(not REAL.is_dir(), reason="../shared/real is absent")


class Finished:
    def __init__(self, code, out, err):
        self.code, self.out, self.err, self.text = code, out, err, out + err

    def __repr__(self):
        return f"exit {self.code}\n{self.text}"

    @property
    def json(self):
        return json.loads(self.out)

    def rows(self, *keys, source=None):
        rows = [row for row in self.json["results"] if source in (None, row["source"])]
        return [tuple(row[key] for key in keys) if len(keys) > 1 else row[keys[0]] for row in rows]

    @property
    def verdicts(self):
        return [submission and submission["verdict"] for submission in self.rows("submission", source="input")]


class User:
    def __init__(self, folder):
        self.root, self.home, self._clock = folder / "my café", folder / "home", folder / "clock"
        self.aocd = self.home / "aocd"
        self.python = sys.executable
        self.needs_real_processes = False
        self.patience = PATIENCE
        self.aocd.mkdir(parents=True)
        self._clock.write_text("0", encoding="ascii")
        self.write("config.yaml", "")
        self.env = os.environ | {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "AOCD_DIR": str(self.aocd),
            "PYTEST_DEBUG_TEMPROOT": str(self.home),  # or their pytest would clear away our earlier runs' folders
            "PYTEST_ADDOPTS": "-p no:hypothesispytest -p no:anyio",  # each is slow to start, and none of ours
            "OPENBLAS_THREAD_TIMEOUT": "4",  # NumPy's idle threads would spin
            "TERM": "xterm",
            "TEST_CLOCK": str(self._clock),
            **warm.START_UP,
        }

    def now(self):
        return time.time() + float(self._clock.read_bytes())

    def set_clock(self, moment):
        moment = datetime.fromisoformat(moment).timestamp() if isinstance(moment, str) else moment
        draft = self._clock.with_suffix(".set")  # a running command may be reading the clock
        draft.write_text(str(moment - time.time()), encoding="ascii")
        draft.replace(self._clock)

    def wait(self, seconds):
        self.set_clock(self.now() + seconds)

    def log_in(self, token=ALICE):
        (self.aocd / "token").write_text(token, encoding="utf-8")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def day(self, body, *, above="", examples=None, input=None, year=2021, day=1):
        """A day whose class has this body."""
        head = f"from aoc import Solution, part\n{dedent(above)}\nclass Day(Solution):\n"
        self.write(f"days/y{year}/day{day:02}.py", head + indent(dedent(body), "    ") + "\n")
        if examples is not None:
            self.write(f"days/y{year}/day{day:02}.yaml", dedent(examples))
        if input is not None:
            self.write(f"inputs/{year}/{day:02}.txt", input)

    def copy_days(self, pattern="y*/day*.*"):
        for path in (REPOSITORY / "days").glob(pattern):
            (self.root / "days" / path.parent.name).mkdir(parents=True, exist_ok=True)
            shutil.copy(path, self.root / "days" / path.parent.name)

    def _may_fork(self, command, env):
        if self.needs_real_processes or not warm.can_run(command, env):
            return False
        # A file can hide a standard module only while that is not yet imported.
        return not any(path.stem in sys.stdlib_module_names for path in warm.python_files(self.root))

    def execute(self, *command, stdin=b"", cwd=None, **env):
        command, env = list(map(str, command)), self.env | env
        is_forked = self._may_fork(command, env) and len(stdin) <= select.PIPE_BUF
        run = warm.run if is_forked else partial(subprocess.run, capture_output=True)
        done = run(command, cwd=cwd or self.root, env=env, input=stdin, timeout=self.patience)
        out, err = (data.decode(errors="replace").replace("\r\n", "\n") for data in (done.stdout, done.stderr))
        return Finished(done.returncode, out, err)

    def __call__(self, words, *more, **options):
        done = self.execute(self.python, "-m", "aoc", *words.split(), *more, **options)
        assert not re.search(r'File "[^"]*[/\\]aoc[/\\]', done.text), done  # never a frame of ours
        return done

    def start(self, words, **options):
        command = [self.python, "-m", "aoc", *words.split()]
        if not options and self._may_fork(command, self.env):
            return warm.Process(command, self.root, self.env)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=self.root, env=self.env, **streams | options)

    @contextmanager
    def terminal(self, words):
        import fcntl
        import pty
        import termios

        near, far = pty.openpty()
        termios.tcsetwinsize(far, (40, 120))
        if self._may_fork(command := [self.python, "-m", "aoc", *words.split()], self.env):
            process = warm.Process(command, self.root, self.env, far)
        else:
            streams = dict.fromkeys(("stdin", "stdout", "stderr"), far)
            process = self.start(
                words, **streams, start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            )
        os.close(far)
        try:
            yield Terminal(process, near)
        finally:
            process.terminate()
            try:
                Terminal(process, near).exit_code()
            finally:
                process.kill()
                os.close(near)


class Terminal:
    def __init__(self, process, descriptor):
        self.process, self.descriptor = process, descriptor
        self._data, self._seen = b"", 0

    @property
    def text(self):
        return self._data.decode(errors="replace")

    def expect(self, words):
        """Read until these words appear, after whatever was expected before."""
        while (at := self._data.find(words.encode(), self._seen)) < 0:
            assert self._read(), f"no {words!r} in:\n{self.text}"
        self._seen = at + len(words.encode())

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def await_whole_lines(self, is_wanted):
        """Until the terminal is in its line mode, or has left it."""
        import termios

        eventually(lambda: bool(termios.tcgetattr(self.descriptor)[3] & termios.ICANON) == is_wanted)

    def exit_code(self):
        while self._read():
            pass
        return self.process.wait(PATIENCE)

    def _read(self):
        with suppress(OSError):  # the far end has closed
            if select.select([self.descriptor], [], [], PATIENCE)[0]:
                self._data += (chunk := os.read(self.descriptor, 4096))
                return bool(chunk)
        return False


def eventually(condition):
    deadline = time.monotonic() + PATIENCE / 3
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
