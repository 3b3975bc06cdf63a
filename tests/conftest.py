import gc
import os
import ssl
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random
from shutil import disk_usage, rmtree
from tempfile import TemporaryDirectory, mkdtemp
from unittest.mock import patch

import pytest
import trustme

from tests.support import stand_in, warm
from tests.support.user import LONG_PATIENCE, User

NOWHERE = "http://127.0.0.1:9"
SHARED_MEMORY = "/dev/shm"
PERSONAL = {"NO_COLOR", "FORCE_COLOR", "LINES", "COLUMNS", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"}


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than the cores, since many tests wait for a timeout or a pause between requests."""
    cores = yield
    spare = 4 if warm.IS_AVAILABLE else 2  # new interpreters keep the cores busier
    return cores if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else cores + spare


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """Leave no folder behind, unless `--basetemp` names one to keep."""
    if hasattr(config, "workerinput"):
        return
    stack = ExitStack()
    config.add_cleanup(stack.close)
    folder = Path(stack.enter_context(TemporaryDirectory(dir=in_memory(), ignore_cleanup_errors=True)))
    config.option.basetemp = config.option.basetemp or folder / "tests"
    if warm.IS_AVAILABLE:
        stack.enter_context(warm.servers(folder, closed_environment(folder)))


def in_memory():
    """Linux's folder in memory, which is quicker than a disk, if it can take large inputs and programs."""
    if sys.platform != "linux" or "TMPDIR" in os.environ or not os.access(SHARED_MEMORY, os.W_OK):
        return None
    is_fit = disk_usage(SHARED_MEMORY).free > 1e9 and not os.statvfs(SHARED_MEMORY).f_flag & os.ST_NOEXEC
    return SHARED_MEMORY if is_fit else None


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The tests and their libraries stay, so the garbage collector need never look through them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Each worker takes the files in an order of its own, so on a first run it finds most compiled by another."""
    report = yield
    if isinstance(collector, pytest.Directory) and (worker := os.getenv("PYTEST_XDIST_WORKER")):
        Random(worker).shuffle(report.result)
    return report


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: (not item.get_closest_marker("long"), item.path))


def closed_environment(folder):
    """No test can reach the real site or the real token, whatever it forgets."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not (name.startswith(("AOC", "PYTEST_")) or name.lower().endswith("_proxy") or name in PERSONAL)
    }
    (aocd := folder / "aocd").mkdir()
    return kept | {"TMPDIR": str(folder), "AOCD_DIR": str(aocd), "http_proxy": NOWHERE, "https_proxy": NOWHERE}


@pytest.fixture(scope="session", autouse=True)
def no_way_out():
    # A command that is killed leaves its folders, so they go in one of ours. A socket's path in it must be short.
    with (
        TemporaryDirectory(dir=in_memory(), ignore_cleanup_errors=True) as folder,
        patch.dict(os.environ, closed_environment(Path(folder)), clear=True),
    ):
        yield


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture(scope="session")
def tls(authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.num_tickets = 0  # no client resumes a session
    context.set_ecdh_curve("prime256v1")  # a system's first choice may cost three times as much
    authority.issue_cert("adventofcode.com").configure_cert(context)
    return context


@pytest.fixture
def tmp_path(tmp_path_factory, pytestconfig):
    """pytest's own lists all the earlier tests' folders to number this one, and is slow to remove them at the end."""
    keep = "--basetemp" in " ".join(pytestconfig.invocation_params.args)
    yield (folder := Path(mkdtemp(dir=tmp_path_factory.getbasetemp())))
    if not keep:
        rmtree(folder, ignore_errors=True)


@pytest.fixture
def user(tmp_path, request):
    user = User(tmp_path)
    user.needs_real_processes = bool(request.node.get_closest_marker("real_processes"))
    if request.node.get_closest_marker("long"):
        user.patience = LONG_PATIENCE
    return user


@pytest.fixture
def site(user, authority, tls):
    """The stand-in, with the user logged in to it as alice."""
    site = stand_in.StandIn(now=user.now)
    authority.cert_pem.write_to_path(user.home / "ca.pem")
    user.log_in()
    with stand_in.serving(site, tls) as proxy:
        user.env |= {"http_proxy": proxy, "https_proxy": proxy, "SSL_CERT_FILE": str(user.home / "ca.pem")}
        yield site
