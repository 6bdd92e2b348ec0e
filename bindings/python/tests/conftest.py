"""The tests need the module installed, and the `tromino` command on the PATH."""

import subprocess

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
