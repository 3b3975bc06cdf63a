"""What the warm process does once, so that none of its copies has to."""

import ctypes
import gc
import importlib.metadata
import os
import pkgutil
import re
import ssl
import sys
import warnings
from contextlib import suppress
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from types import CodeType

LIBRARIES = """
    aocd aocd.examples bs4 markdownify psutil rich.table rich.status truststore urllib3 yaml watchdog.observers
    concurrent.futures.thread encodings.ascii encodings.idna encodings.utf_8_sig pdb
    multiprocessing.forkserver multiprocessing.popen_forkserver multiprocessing.resource_tracker
    multiprocessing.sharedctypes statistics urllib.request importlib.readers
"""
BY_KIND = {
    "plain": "",
    "terminal": "prompt_toolkit.input.vt100 rich.markdown rich._emoji_codes PIL.Image",
    "pytest": "pytest",
    "stress": "hypothesis",
}
GLOBS = "* *.*.* [0-9][0-9][0-9][0-9] y* day*.py 01-*.txt"
START_PATH = os.environ["PYTHONPATH"]


def warm_up(pem):
    re._MAXCACHE = 10_000  # the patterns that are compiled here must not push each other out
    sys.modules["readline"] = None  # from 3.13 pdb would import it, and it would take over each command's `input`
    remember_metadata()
    import_the_libraries()
    use_the_libraries()
    shake_hands(pem)
    spare_the_system()
    import_our_modules()
    compile_our_patterns()
    sys.modules["aoc.site.token"].clean("a", "")  # its pattern is put together as it runs
    sys.modules["aoc.hooks"].hooks()


def finish_for(kind):
    for name in BY_KIND[kind].split():
        importlib.import_module(name)
    for name in getattr(sys.modules.get("_pytest.config"), "default_plugins", ()):
        importlib.import_module(f"_pytest.{name}")
    import_our_modules()
    del sys.modules["readline"]
    keep_the_pages_shared()
    # Or each command would look into every module, to see if it is the user's.
    sys.modules["aoc.runner.loader"]._KEPT.update(sys.modules)
    if providers := sys.modules.get("hypothesis.internal.conjecture.providers"):
        getattr(providers, "_seen_modules", set()).update(map(id, sys.modules.values()))
    gc.freeze()


def import_the_libraries():
    for name in LIBRARIES.split():
        importlib.import_module(name)
    # Its hooks would slow every fork, though few commands import it and none forks while it holds a lock.
    register, os.register_at_fork = os.register_at_fork, lambda **_: None
    importlib.import_module("filelock")
    os.register_at_fork = register


def use_the_libraries():
    """Each compiles patterns or looks things up at its first use."""
    page = sys.modules["bs4"].BeautifulSoup("<main><p>Text</p></main>", "html.parser")
    page.select("main > p.a, #b [c], d:not(e) + f")
    page.decode(formatter="html")
    parser = sys.modules["argparse"].ArgumentParser()
    parser.add_argument("words", nargs="*")
    parser.add_argument("--value")
    parser.add_argument("--flag", action="store_true")
    parser.parse_args(["word", "--value", "word", "--flag"])
    sys.modules["yaml"].safe_load("a: [1, b]")
    sys.modules["filelock"].FileLock(os.devnull)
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


def spare_the_system():
    """No test can cut the power, and a command looks for no processes but its own descendants."""
    os.fsync = lambda descriptor: None
    linux = sys.modules["psutil._pslinux"]
    all_pids = linux.pids

    def newer_pids():
        first, last = os.getpid(), int(Path("/proc/loadavg").read_bytes().split()[-1])
        return [pid for pid in all_pids() if (pid - first) % 2**32 <= (last - first) % 2**32]  # they wrap round

    linux.pids = newer_pids


def remember_metadata():
    """A forked command can have no other packages than ours and those that it adds to PYTHONPATH."""
    metadata = importlib.metadata
    metadata.version, metadata.metadata = cache(metadata.version), cache(metadata.metadata)
    find, known = metadata.entry_points, metadata.entry_points()
    metadata.entry_points = lambda **which: find(**which) if added_folders() else known.select(**which)
    metadata.version("advent-of-code-data")
    metadata.metadata("aoc-evening")


def added_folders():
    """Those that a test has put on PYTHONPATH after ours."""
    return os.getenv("PYTHONPATH", "").partition(START_PATH)[2].split(os.pathsep)[1:]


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


def keep_the_pages_shared():
    """A copy pays for each page that it writes to, if only to count a reference. So keep what it touches together."""
    gc.collect()
    sys._clear_type_cache()
    for size in 4096, 1024, *range(512, 0, -16):
        fill_the_gaps("PyObject_Malloc", size)
        fill_the_gaps("PyMem_RawMalloc", size)
    # Every run goes through these names, and new copies of them lie side by side.
    modules = {name.encode().decode(): module for name, module in sys.modules.items()}
    sys.modules.clear()
    sys.modules.update(modules)


def fill_the_gaps(allocator, size):
    """New objects would go between old ones. Take memory until it comes in one run."""
    allocate = ctypes.pythonapi[allocator]
    allocate.restype = ctypes.c_size_t
    last = run = 0
    for _ in range(2**20 // size):
        address = allocate(size)
        run = run + size if 0 < address - last <= size + 16 else 0
        last = address
        if run > 8000:
            return
