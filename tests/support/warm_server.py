"""Warms up, then forks a copy of itself for each Python command that `warm.py` asks for."""

import atexit
import gc
import json
import os
import re
import runpy
import select
import signal
import socket
import sys
import time
import warnings
from contextlib import suppress
from types import ModuleType

from warm_up import added_folders, finish_for, warm_up

HELPER = re.compile(r"from multiprocessing\.\w+ import main")
START_ENVIRONMENT = dict(os.environ)


def forget(package):
    for name in list(sys.modules):
        if name.partition(".")[0] == package:
            del sys.modules[name]


def await_any(descriptors):
    """Return one that is ready, or exit once the tests have closed our input."""
    ready = select.select([0, *descriptors], [], [])[0][0]
    return ready or sys.exit()


def one_process_each(doors):
    """Returns once for each door, in a process that has that door alone."""
    while len(doors) > 1 and os.fork():
        doors.pop().close()
    *others, door = doors
    for other in others:
        other.close()
    return door


def serve(door):
    """Reports each command's pid, and then its exit code, on the command's own line. Returns only in a command."""
    running = {}  # by a descriptor that is ready once the process has ended
    while True:
        if (ready := await_any([*running, door])) is not door:
            pid, line = running.pop(ready)
            with suppress(ConnectionError):  # the test has ended without waiting
                os.write(line, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
            os.close(line)
            os.close(ready)
            continue
        caller = door.accept()[0]
        request, streams, *_ = socket.recv_fds(caller, 2**18, 3)
        line = caller.detach()
        if not (pid := os.fork()):
            for number, descriptor in enumerate(streams):
                os.dup2(descriptor, number)
            for descriptor in door.detach(), line, *streams, *running, *(line for _, line in running.values()):
                os.close(descriptor)
            return json.loads(request)
        for descriptor in streams:
            os.close(descriptor)
        running[os.pidfd_open(pid)] = pid, line
        os.write(line, b"%d" % pid)


def become(argv, cwd, env, minds_aocd):
    """Do what a new interpreter would, for `python -m MODULE ...`, `python -c CODE ...` or an installed program."""
    os.chdir(cwd)
    for name in START_ENVIRONMENT.keys() - env:
        del os.environ[name]
    os.environ.update(env.items() - START_ENVIRONMENT.items())
    time.tzset()
    sys.path[1:1] = added_folders()
    if os.isatty(0):
        os.login_tty(os.dup(0))
        sys.stdout.reconfigure(line_buffering=True)
    sys.modules["sitecustomize"].take_clock()
    fork_the_helpers()
    sys.orig_argv = argv if argv[0] == sys.executable else [sys.executable, *argv]
    sys.argv = sys.orig_argv[1:]
    if sys.argv[:2] != ["-m", "aoc"] or {"aoc", "aoc.py"} & set(os.listdir()):  # noqa: PTH208
        forget("aoc")  # another program must import it for itself, and the user's own would be found first
    if "aoc" not in sys.modules or minds_aocd:
        forget("aocd")
    main = sys.modules["__main__"] = ModuleType("__main__")
    if sys.argv[0] == "-m":
        sys.path.insert(0, os.getcwd())  # noqa: PTH109
        runpy._run_module_as_main(sys.argv.pop(1))  # what the interpreter itself calls
    elif sys.argv[0] == "-c":
        sys.path.insert(0, "")
        exec(sys.argv.pop(1), vars(main))
    else:
        sys.path.insert(0, os.path.dirname(sys.argv[0]))  # noqa: PTH120
        runpy.run_path(sys.argv[0], run_name="__main__")


def fork_the_helpers():
    """multiprocessing's fork server would be a new interpreter, which is slow. Its resource tracker comes last."""
    from multiprocessing import forkserver, resource_tracker, util

    resource_tracker.ResourceTracker.ensure_running = track_in_a_file
    resource_tracker.ensure_running = resource_tracker._resource_tracker.ensure_running
    spawn, owner = util.spawnv_passfds, os.getpid()

    def fork_or_spawn(path, arguments, kept):
        if os.getpid() != owner or not HELPER.match(arguments[-1]):
            return spawn(path, arguments, kept)
        with warnings.catch_warnings(action="ignore"):  # of a fork beside a thread
            if pid := os.fork():
                return pid
        try:
            nothing = os.open(os.devnull, os.O_RDONLY)
            for descriptor in set(map(int, os.listdir("/proc/self/fd"))) - {0, 1, 2, *kept}:  # noqa: PTH208
                os.dup2(nothing, descriptor)  # the objects that own them are still here, so the numbers stay taken
            for number in signal.SIGTERM, signal.SIGHUP, signal.SIGTSTP, signal.SIGCONT:
                signal.signal(number, signal.SIG_DFL)
            forkserver._forkserver.__init__()  # the parent holds their locks
            resource_tracker._resource_tracker.__init__()
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
            gc.freeze()
            exec(arguments[-1], {})
        finally:
            os._exit(0)

    util.spawnv_passfds = fork_or_spawn


def track_in_a_file(tracker):
    tracker._fd = tracker._fd or os.open(f"{START_ENVIRONMENT['TMPDIR']}/tracked", os.O_WRONLY | os.O_APPEND)


def leave():
    """After the threads and the other exit functions. To take every library apart would cost more than a command."""
    if isinstance(exit_code, int):  # Python reports any other ending itself
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_code)


if __name__ == "__main__":
    del sys.path[0], sys.modules["warm_up"]  # this folder
    exit_code = None
    atexit.register(leave)
    doors = [socket.socket(fileno=int(number)) for number in sys.argv[2:]]
    await_any(doors)
    warm_up(pem=sys.argv[1])
    door = await_any([one_process_each(doors)])
    finish_for(os.path.basename(door.getsockname()))  # noqa: PTH119
    try:
        become(**serve(door))
        exit_code = 0
    except SystemExit as ending:
        exit_code = ending.code or 0
        raise
