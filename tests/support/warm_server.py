"""Does the slow imports once, then forks a copy of itself for each Python command that `warm.py` asks for."""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import re
import runpy
import signal
import socket
import sys
import time
from contextlib import suppress
from types import ModuleType

LIBRARIES = """
    aocd aocd.examples bs4 filelock markdownify prompt_toolkit.input psutil pytest rich.markdown rich.status rich.table
    truststore urllib3 yaml concurrent.futures.thread ctypes encodings.idna multiprocessing.popen_forkserver pdb
    statistics urllib.request multiprocessing.forkserver multiprocessing.resource_tracker multiprocessing.sharedctypes
    rich.console importlib.metadata ssl
"""


def warm_up():
    re._MAXCACHE = 10_000  # the patterns that are compiled here must not push each other out
    for name in LIBRARIES.split():
        importlib.import_module(name)
    page = sys.modules["bs4"].BeautifulSoup("<main><p>Text</p></main>", "html.parser")
    page.select("main > p.a, #b [c], d:not(e) + f")  # the first selector compiles slow patterns
    sys.modules["argparse"].ArgumentParser().parse_args([])
    forget("aocd")  # it reads the environment as it is imported; what it imports can stay
    os.fsync = lambda descriptor: None  # no test can cut the power
    import_our_modules()
    sys.modules["aoc.runner.loader"]._KEPT.update(sys.modules)  # or each command would ask of each if it is the user's
    gc.collect()
    gc.freeze()  # or each copy would write to every page


def import_our_modules():
    """All that need neither the environment nor another library. The rest fail here, and are left to each command."""
    environment, os.environ = os.environ, None
    sys.meta_path.insert(0, NoOtherLibrary)
    for module in pkgutil.walk_packages(importlib.import_module("aoc").__path__, "aoc.", onerror=lambda _: None):
        if module.name != "aoc.__main__":
            with suppress(Exception):
                importlib.import_module(module.name)
    sys.meta_path.remove(NoOtherLibrary)
    os.environ = environment  # noqa: B003


class NoOtherLibrary:
    @staticmethod
    def find_spec(name, *_):
        if name.partition(".")[0] not in {"aoc", *sys.stdlib_module_names}:
            raise RuntimeError(name)  # an ImportError could be taken to mean that it is not installed


def forget(package):
    for name in list(sys.modules):
        if name.partition(".")[0] == package:
            del sys.modules[name]


def serve(caller):
    """One command at a time: reports its pid, and then its exit code. Returns only in a command's process."""
    while True:
        request, streams, *_ = socket.recv_fds(caller, 2**18, 3)
        if not request:
            sys.exit()
        pid = os.fork()
        for number, descriptor in enumerate(streams):
            if pid == 0:
                os.dup2(descriptor, number)
            os.close(descriptor)
        if pid == 0:
            caller.close()
            return json.loads(request)
        caller.send(b"%d" % pid)
        caller.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def become(argv, cwd, env):
    """Do what a new interpreter would, for `python -m MODULE ...` or `python -c CODE ...`."""
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    if os.isatty(0):
        os.login_tty(os.dup(0))
        sys.stdout.reconfigure(line_buffering=True)
    importlib.reload(sys.modules["sitecustomize"])  # this user's clock
    fork_the_helpers()
    _, flag, target, *words = sys.orig_argv = argv
    if target != "aoc":
        forget("aoc")  # another program must import it for itself
    sys.argv = [flag, *words]
    sys.path.insert(0, os.getcwd() if flag == "-m" else "")  # noqa: PTH109
    main = sys.modules["__main__"] = ModuleType("__main__")
    if flag == "-m":
        runpy._run_module_as_main(target)  # what the interpreter itself calls
    else:
        exec(target, vars(main))


def fork_the_helpers():
    """multiprocessing's fork server and resource tracker would each be a new interpreter, which is slow."""
    from multiprocessing import forkserver, resource_tracker, util

    spawn, owner = util.spawnv_passfds, os.getpid()

    def fork_or_spawn(path, arguments, kept):
        if os.getpid() != owner or not re.match(r"from multiprocessing\.\w+ import main", arguments[-1]):
            return spawn(path, arguments, kept)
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


def leave():
    """After the threads and the other exit functions. To take every library apart would cost more than a command."""
    if isinstance(exit_code, int):  # Python reports any other ending itself
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_code)


if __name__ == "__main__":
    del sys.path[0]  # the current folder
    exit_code = None
    atexit.register(leave)
    warm_up()
    try:
        become(**serve(socket.socket(fileno=int(sys.argv[1]))))
        exit_code = 0
    except SystemExit as ending:
        exit_code = ending.code or 0
        raise
