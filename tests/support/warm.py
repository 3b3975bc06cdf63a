"""Python commands forked from a process that has done their imports, which spares most of their start-up.

A copy has its own arguments, folder, environment, streams and clock, and exits in the usual way. It shares the hash
seed and the imported modules with other copies: where that matters, mark the test `real_processes`. Setting
TEST_REAL_PROCESSES does so for all tests.
"""

import json
import os
import re
import select
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import trustme

_HERE = Path(__file__).parent
START_UP = {"PYTHONPATH": str(_HERE / "clock"), "PYTHONIOENCODING": "utf-8"}
# macOS's system libraries are not safe after a fork, Windows has none, and the server is written for CPython.
_CAN_FORK = (sys.platform, sys.implementation.name) == ("linux", "cpython") and hasattr(os, "pidfd_open")
IS_AVAILABLE = _CAN_FORK and not os.environ.get("TEST_REAL_PROCESSES")

_PROGRAMS = [str(Path(sysconfig.get_path("scripts"), name)) for name in ("pytest", "aoc")]
_READ_LATER = {"PYTHONBREAKPOINT"}
_FOLDER = "TEST_WARM_FOLDER"  # tells the workers where the sockets are


def can_run(command, env):
    is_this_python = command[:2] in ([sys.executable, "-m"], [sys.executable, "-c"]) or command[0] in _PROGRAMS
    if not (IS_AVAILABLE and is_this_python):
        return False
    first, *added = env["PYTHONPATH"].split(os.pathsep)
    starts_alike = _read_at_start(env | {"PYTHONPATH": first}) == _read_at_start(os.environ | START_UP)
    return starts_alike and not any(map(_hides_a_module, added))


def _read_at_start(env):
    names = {name for name in env if name.startswith(("PYTHON", "LANG", "LC_"))} - _READ_LATER
    return {name: env[name] for name in names}


def _hides_a_module(folder):
    names = {path.name.partition(".")[0] for path in Path(folder).glob("*")}
    return any(find_spec(name) for name in names if name.isidentifier())


def _may_mind_aocd(folder, env):
    """It reads its folder and the proxy as it is imported. We use neither, but an odd proxy could break the import."""
    if not all(re.fullmatch(r"http://127\.0\.0\.1:\d+", env.get(name, "")) for name in ("http_proxy", "https_proxy")):
        return True
    return any(path.is_file() and b"aocd" in path.read_bytes() for path in python_files(folder))


def python_files(folder):
    """`rglob` is slow enough to show in the suite's time."""
    return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names if name.endswith(".py"))


@contextmanager
def servers(folder, env):
    """One of each kind, for all of xdist's workers. They warm up when first asked, and end with their input."""
    authority, pem = trustme.CA(), folder / "warm.pem"
    pem.write_bytes(authority.issue_cert("warm").private_key_and_cert_chain_pem.bytes() + authority.cert_pem.bytes())
    # Its frames stay on each worker's stack, where under the file's name they would be taken for the user's.
    source = (_HERE / "warm_server.py").read_text(encoding="utf-8")
    command = [sys.executable, "-c", f"exec(compile({source!r}, '<warm>', 'exec'))"]
    # Python notes at its start what kind of file each stream is, so these are pipes too.
    options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"env": env | START_UP, "cwd": _HERE}
    (tracked := folder / "tracked").touch()
    doors = [_door(folder / kind) for kind in ("plain", "terminal", "pytest", "stress")]
    first = subprocess.Popen([*command, pem, *map(str, doors)], pass_fds=doors, **options)
    for door in doors:
        os.close(door)
    os.environ[_FOLDER] = str(folder)
    try:
        yield
    finally:
        del os.environ[_FOLDER]
        error = first.communicate()[1]
        if first.returncode >= 0:  # and did not end by Ctrl-C
            sys.stderr.write(error.decode())
        _release(tracked.read_bytes())


def _release(tracked):
    """One resource tracker for all the commands, to remove the semaphores of the pools that were killed."""
    code = "from multiprocessing.resource_tracker import main; main(0)"
    if tracked:
        subprocess.run([sys.executable, "-W", "ignore", "-c", code], input=tracked, check=False)


def _door(path):
    door = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    door.bind(str(path))
    door.listen()
    return door.detach()


def _kind_for(command, terminal):
    """A fork costs by the size of the process, so the testing and full-screen libraries are kept apart."""
    if any(word.endswith("pytest") for word in command):
        return "pytest"
    if "stress" in command:
        return "stress"
    return "terminal" if terminal else "plain"


class Process:
    """The part of `subprocess.Popen` that tests use. Its streams are pipes, or else all the one terminal."""

    def __init__(self, command, cwd, env, terminal=None):
        self.args, self.returncode = command, None
        theirs = [terminal] * 3
        if terminal is None:
            (theirs[0], keys), (out, theirs[1]), (err, theirs[2]) = os.pipe(), os.pipe(), os.pipe()
            self.stdin, self.stdout, self.stderr = map(os.fdopen, (keys, out, err), ("wb", "rb", "rb"), (0, 0, 0))
        self._line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._line.connect(str(Path(os.environ[_FOLDER], _kind_for(command, terminal))))
        request = {"argv": command, "cwd": str(cwd), "env": env, "minds_aocd": _may_mind_aocd(cwd, env)}
        socket.send_fds(self._line, [json.dumps(request).encode()], theirs)
        for descriptor in {*theirs} - {terminal}:
            os.close(descriptor)
        self.pid = self._receive()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for stream in self.stdin, self.stdout, self.stderr:
            stream.close()
        self.wait()

    def _receive(self):
        with suppress(ConnectionError, ValueError):
            return int(self._line.recv(16))
        raise RuntimeError("The warm process has ended. Its error follows the summary.")

    def communicate(self, input=b"", timeout=None):
        """The input must fit in a pipe."""
        with suppress(BrokenPipeError), self.stdin:
            self.stdin.write(input)
        with self.stdout, self.stderr:
            outputs = _read_to_the_end([self.stdout, self.stderr], self, timeout)
        self.wait(timeout)
        return outputs

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._line], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            self.returncode = self._receive()
            self._line.close()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run(command, *, cwd, env, input, timeout):
    """As `subprocess.run` with `capture_output`, for an input that fits in a pipe."""
    process = Process(command, cwd, env)
    try:
        outputs = process.communicate(input, timeout)
        return subprocess.CompletedProcess(command, process.returncode, *outputs)
    finally:
        process.kill()


def _read_to_the_end(pipes, process, timeout):
    chunks = {pipe: [] for pipe in pipes}
    deadline = time.monotonic() + timeout
    while pipes:
        if (left := deadline - time.monotonic()) < 0:
            raise subprocess.TimeoutExpired(process.args, timeout)
        for pipe in select.select(pipes, [], [], left)[0]:
            chunks[pipe].append(pipe.read(2**16))
            if not chunks[pipe][-1]:
                pipes.remove(pipe)
    return [b"".join(parts) for parts in chunks.values()]
