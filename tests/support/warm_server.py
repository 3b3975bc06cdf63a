"""Imports the slow libraries once, then forks a copy of itself for each Python command that `warm.py` asks for."""

import atexit
import gc
import importlib
import json
import os
import runpy
import socket
import sys
from types import ModuleType

LIBRARIES = """
    aocd aocd.examples bs4 filelock markdownify prompt_toolkit.input psutil pytest rich.markdown rich.status rich.table
    truststore urllib3 yaml concurrent.futures.thread ctypes encodings.idna multiprocessing.popen_forkserver pdb
    statistics urllib.request
"""


def warm_up():
    for name in LIBRARIES.split():
        importlib.import_module(name)
    page = sys.modules["bs4"].BeautifulSoup("<main><p>Text</p></main>", "html.parser")
    page.select("main > p.a, #b [c], d:not(e) + f")  # the first selector compiles slow patterns
    for name in list(sys.modules):
        if name.partition(".")[0] == "aocd":  # it reads the environment as it is imported; what it imports can stay
            del sys.modules[name]
    gc.collect()
    gc.freeze()  # or each copy would write to every page


def serve(requests):
    """Returns only in a command's process. A process in between reports its pid, and then its exit code."""
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        if os.fork() == 0:
            requests.close()
            return start(*descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        os.waitpid(-1, os.WNOHANG)  # an earlier one
    sys.exit()


def start(channel, *streams):
    with socket.socket(fileno=channel) as caller, caller.makefile("rb") as lines:
        command = json.loads(lines.readline())
        pid = os.fork()
        for number, descriptor in enumerate(streams):
            if pid == 0:
                os.dup2(descriptor, number)
            os.close(descriptor)
        if pid == 0:
            return command
        try:
            caller.sendall(b"%d\n" % pid)
            caller.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)


def become(argv, cwd, env):
    """Do what a new interpreter would, for `python -m MODULE ...` or `python -c CODE ...`."""
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    if os.isatty(0):
        os.login_tty(os.dup(0))
        sys.stdout.reconfigure(line_buffering=True)
    importlib.reload(sys.modules["sitecustomize"])  # this user's clock
    _, flag, target, *words = sys.orig_argv = argv
    sys.argv = [flag, *words]
    sys.path.insert(0, os.getcwd() if flag == "-m" else "")  # noqa: PTH109
    main = sys.modules["__main__"] = ModuleType("__main__")
    if flag == "-m":
        runpy._run_module_as_main(target)  # what the interpreter itself calls
    else:
        exec(target, vars(main))


def leave():
    """After the threads and the other exit functions. To take every library apart would cost more than a command."""
    if isinstance(exit_code, int):  # Python reports any other ending itself
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_code)


if __name__ == "__main__":
    del sys.path[0]  # this folder
    exit_code = None
    atexit.register(leave)
    warm_up()
    try:
        become(**serve(socket.socket(fileno=int(sys.argv[1]))))
        exit_code = 0
    except SystemExit as ending:
        exit_code = ending.code or 0
        raise
