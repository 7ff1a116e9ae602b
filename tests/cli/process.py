"""The program in a process of its own, to be interrupted."""

import signal
import subprocess
import sys

from tests.conftest import ROOT


def start(*arguments):
    """Ctrl+C works in it even if a shell started the tests in the background, and so told them to ignore that."""
    return subprocess.Popen(
        [sys.executable, "-m", "game", *arguments],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
