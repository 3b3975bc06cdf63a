"""A forked command cannot be told from a real one by what the other tests rely on."""

import pytest

from tests.support import warm

pytestmark = pytest.mark.skipif(not warm.IS_AVAILABLE, reason="commands are not forked here")

IS_WARM = "import sys; print('bs4' in sys.modules)"


@pytest.mark.parametrize(
    "code",
    [
        "print(sys.argv, sys.path, os.getcwd(), sorted(os.environ.items()), __name__, input(), sys.stdout.encoding)",
        "print(time.gmtime(time.time()).tm_year, [name for name in sys.modules if name.startswith('aoc')])",
        "import tempfile; print(tempfile.gettempdir())",
        "import aocd.models; print(aocd.models.AOCD_DATA_DIR)",
        "print([signal.getsignal(number) for number in range(1, 32)], os.listdir('/proc/self/fd'))",
        "atexit.register(print, 'last'); threading.Timer(0.05, print, ['late']).start(); sys.exit(3)",
        "sys.exit('why')",
        "os.kill(os.getpid(), signal.SIGTERM)",
        "print('a' * 200_000); print('b' * 200_000, file=sys.stderr)",
    ],
)
def test_a_fork_does_as_a_new_interpreter_does(user, code):
    user.set_clock("2031-06-01T00:00:00Z")
    user.env["PYTHONPATH"] += f":{user.home / 'lib'}"
    command = user.python, "-c", f"import atexit, os, signal, sys, threading, time; {code}", "word"
    forked = user.execute(*command, stdin=b"typed", MORE="1")
    user.needs_real_processes = True
    assert vars(forked) == vars(user.execute(*command, stdin=b"typed", MORE="1"))
    assert "Traceback" not in forked.err


def test_an_uncaught_error_is_shown_and_fails(user):
    done = user.execute(user.python, "-c", "1 / 0")
    assert (done.code, "ZeroDivisionError" in done.err) == (1, True)


def test_a_command_is_forked_unless_its_start_could_differ(user):
    assert user.execute(user.python, "-c", IS_WARM).out == "True\n"
    assert user.execute(user.python, "-c", IS_WARM, PYTHONHASHSEED="1").out == "False\n"
    longer = f"{user.env['PYTHONPATH']}:{user.home / 'lib'}"
    assert user.execute(user.python, "-c", IS_WARM, PYTHONPATH=longer).out == "True\n"
    user.write(user.home / "lib/yaml.py", "")
    assert user.execute(user.python, "-c", IS_WARM, PYTHONPATH=longer).out == "False\n"
    user.write("days/numbers.py", "")
    assert user.execute(user.python, "-c", IS_WARM).out == "False\n"


@pytest.mark.real_processes
def test_the_mark_gives_real_processes(user):
    assert user.execute(user.python, "-c", IS_WARM).out == "False\n"
