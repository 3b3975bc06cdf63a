"""Does the slow imports once, then forks a copy of itself for each Python command that `warm.py` asks for."""

import atexit
import gc
import importlib.metadata
import json
import os
import pkgutil
import re
import runpy
import select
import signal
import socket
import ssl
import sys
import time
import warnings
from contextlib import suppress
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType

LIBRARIES = """
    aocd aocd.examples bs4 filelock markdownify psutil rich.table rich.status truststore urllib3 yaml watchdog.observers
    concurrent.futures.thread ctypes encodings.ascii encodings.idna encodings.utf_8_sig pdb
    multiprocessing.forkserver multiprocessing.popen_forkserver multiprocessing.resource_tracker
    multiprocessing.sharedctypes statistics urllib.request importlib.readers
"""
BY_KIND = {"plain": "", "terminal": "prompt_toolkit.input.vt100 rich.markdown PIL.Image", "pytest": "pytest"}
GLOBS = "* *.*.* [0-9][0-9][0-9][0-9] y* day*.py 01-*.txt"
HELPER = re.compile(r"from multiprocessing\.\w+ import main")
START_ENVIRONMENT = dict(os.environ)


def warm_up(kind, pem):
    re._MAXCACHE = 10_000  # the patterns that are compiled here must not push each other out
    sys.modules["readline"] = None  # from 3.13 pdb would import it, and it would take over each command's `input`
    remember_metadata()
    for name in (LIBRARIES + BY_KIND[kind]).split():
        importlib.import_module(name)
    for name in getattr(sys.modules.get("_pytest.config"), "default_plugins", ()):
        importlib.import_module(f"_pytest.{name}")
    use_the_libraries()
    shake_hands(pem)
    os.fsync = lambda descriptor: None  # no test can cut the power
    import_our_modules()
    del sys.modules["readline"]
    compile_our_patterns()
    sys.modules["aoc.site.token"].clean("a", "")  # its pattern is put together as it runs
    sys.modules["aoc.runner.loader"]._KEPT.update(sys.modules)  # or each command would ask of each if it is the user's
    gc.collect()
    gc.freeze()  # or each copy would write to every page


def use_the_libraries():
    """Each compiles patterns at its first use."""
    page = sys.modules["bs4"].BeautifulSoup("<main><p>Text</p></main>", "html.parser")
    page.select("main > p.a, #b [c], d:not(e) + f")
    page.decode(formatter="html")
    parser = sys.modules["argparse"].ArgumentParser()
    parser.add_argument("words", nargs="*")
    parser.add_argument("--value")
    parser.add_argument("--flag", action="store_true")
    parser.parse_args(["word", "--value", "word", "--flag"])
    sys.modules["yaml"].safe_load("a: [1, b]")
    for pattern in GLOBS.split():
        list(Path(os.devnull).glob(pattern))
        fnmatch("", pattern)


def shake_hands(pem):
    """OpenSSL looks each algorithm up at its first use."""
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(pem)
    server.set_ecdh_curve("prime256v1")  # as the stand-in does
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    near = ssl.create_default_context(cafile=pem).wrap_bio(back, there, server_hostname="warm")
    far = server.wrap_bio(there, back, server_side=True)
    for end in near, far, near, far:
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()


def remember_metadata():
    """A forked command can have no other packages than ours and those that it adds to PYTHONPATH."""
    metadata = importlib.metadata
    metadata.version, metadata.metadata = cache(metadata.version), cache(metadata.metadata)
    find, known = metadata.entry_points, metadata.entry_points()
    metadata.entry_points = lambda **which: find(**which) if added_folders() else known.select(**which)
    metadata.version("advent-of-code-data")
    metadata.metadata("aoc-evening")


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


def compile_our_patterns():
    """Any text that looks like one, in a module that uses `re`."""
    ours = [module for name, module in sys.modules.items() if name.startswith("aoc.") and "re" in vars(module)]
    constants = [module.__loader__.get_code(module.__name__) for module in ours]
    constants += [value for module in ours for name, value in vars(module).items() if name.isupper()]
    for constant in constants:
        if isinstance(constant, CodeType):
            constants += constant.co_consts
        elif isinstance(constant, str | bytes) and re.search(r"[\\[|]", str(constant)):
            with suppress(re.error), warnings.catch_warnings(action="ignore"):
                re.compile(constant)


class NoOtherLibrary:
    @staticmethod
    def find_spec(name, *_):
        if name.partition(".")[0] not in {"aoc", *sys.stdlib_module_names}:
            raise RuntimeError(name)  # an ImportError could be taken to mean that it is not installed


def forget(package):
    for name in list(sys.modules):
        if name.partition(".")[0] == package:
            del sys.modules[name]


def await_any(descriptors):
    """Return one that is ready, or exit once the tests have closed our input."""
    ready = select.select([0, *descriptors], [], [])[0][0]
    return ready or sys.exit()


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


def added_folders():
    """Those that a test has put on PYTHONPATH after ours."""
    return os.getenv("PYTHONPATH", "").partition(START_ENVIRONMENT["PYTHONPATH"])[2].split(os.pathsep)[1:]


def fork_the_helpers():
    """multiprocessing's fork server would be a new interpreter, which is slow. Its resource tracker is left out."""
    from multiprocessing import forkserver, resource_tracker, util

    resource_tracker.ResourceTracker.ensure_running = track_nothing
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


def track_nothing(tracker):
    tracker._fd = tracker._fd or os.open(os.devnull, os.O_WRONLY)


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
    door = await_any([socket.socket(fileno=int(sys.argv[1]))])
    warm_up(*sys.argv[2:])
    try:
        become(**serve(door))
        exit_code = 0
    except SystemExit as ending:
        exit_code = ending.code or 0
        raise
