import sys

from tests.support.user import posix

# `interrupt_main` notes a signal and ends no system call, as when one comes just before the read.
ASKS = """
import _thread, os, threading
from aoc.cli.terminal import ask
os.dup2(os.pipe()[0], 0)
threading.Timer(0.2, _thread.interrupt_main).start()
try:
    ask("Which? ")
except KeyboardInterrupt:
    print("heard")
"""


@posix
def test_a_signal_that_came_just_before_a_question_needs_no_enter(user):
    assert user.execute(sys.executable, "-c", ASKS).text.strip() == "Which? heard"
