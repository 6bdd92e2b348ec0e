"""The tests need the module installed, and the `tromino` command on the PATH."""

import signal
import subprocess

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts its background jobs with Ctrl-C ignored, and some tests end only by that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    def run(arguments):
        return subprocess.run(
            ["tromino", *arguments.split()], capture_output=True, check=False
        ).stdout

    return run
