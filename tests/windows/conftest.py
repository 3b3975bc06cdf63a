"""The same user and stand-in as elsewhere, with Windows CPython under Wine. `.ci/windows` sets it up."""

import os
import shlex
import subprocess

import pytest

from tests.support.user import Finished, User


@pytest.fixture(scope="session", autouse=True)
def windows_python(tmp_path_factory):
    if not (python := os.environ.get("WINDOWS_PYTHON")):
        pytest.skip("run by .ci/windows")
    launcher = tmp_path_factory.mktemp("wine") / "python"
    # Windows has one name for both cases, so no proxy of this machine's may stand beside the stand-in's.
    launcher.write_text(
        f"""#!/bin/sh
        export HTTP_PROXY="${{http_proxy:?}}" HTTPS_PROXY="${{https_proxy:?}}"
        unset http_proxy https_proxy no_proxy NO_PROXY all_proxy ALL_PROXY
        exec wine {shlex.quote(python)} "$@"
        """,
        encoding="utf-8",
    )
    launcher.chmod(0o755)
    return str(launcher)


class WindowsUser(User):
    def __init__(self, folder, python):
        super().__init__(folder)
        self.python = python
        del self.env["PYTHONIOENCODING"], self.env["TERM"]
        for name in "AOCD_DIR", "PYTHONPATH", "TEST_CLOCK":
            self.env[name] = f"Z:{self.env[name]}"

    def start(self, words, **options):
        """On a terminal. A redirection such as `2>err.txt` is left to cmd.exe."""
        import termios

        # Wine sets the terminal up only as it first reads, and until then Enter would be turned into Ctrl-J.
        modes = termios.tcgetattr(options["stdin"])
        modes[0] &= ~termios.ICRNL
        termios.tcsetattr(options["stdin"], termios.TCSANOW, modes)
        if ">" not in words:
            return super().start(words, **options)
        shell = f"import os, sys; sys.exit(os.system('python -m aoc {words}'))"
        return subprocess.Popen([self.python, "-c", shell], cwd=self.root, env=self.env, **options)


@pytest.fixture
def user(tmp_path, windows_python):
    return WindowsUser(tmp_path, windows_python)


@pytest.fixture
def site(site, user):
    """Nothing that could make a request runs until Windows is seen to have the stand-in's settings."""
    code = "import os, urllib.request as u; print(u.getproxies()['https'], os.path.isfile(os.environ['SSL_CERT_FILE']))"
    assert user.execute(user.python, "-c", code).out.split() == [user.env["https_proxy"], "True"]
    return site


@pytest.fixture
def console(user):
    """Runs a command to its end, on a console."""

    def run(words):
        with user.terminal(words) as terminal:
            done = Finished(terminal.exit_code(), terminal.text, "")
        assert "Traceback" not in done.out, done
        return done

    return run
