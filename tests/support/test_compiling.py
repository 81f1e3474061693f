"""Compiled code is kept where it can be, never stale, and runs where it cannot be kept."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from lexacq.support.compiling import borrowed
from tests.conftest import ROOT

CALLED = """
from lexacq.support.compiling import compiled

@compiled
def factor():
    return {}
"""
CALLER = """
import logging, sys
from called import factor
from lexacq.support.compiling import compiled

__name__ = "lexacq.caller"
sys.modules[__name__] = sys.modules["__main__"]
logging.basicConfig(level="INFO")

@compiled
def scale(number):
    return factor() * number

if "full" in sys.argv:
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(scale(21))
"""


@pytest.fixture
def scale(tmp_path):
    """Run a compiled function in a new process. Return its result, and how many notices it gave."""
    (tmp_path / "caller.py").write_text(CALLER)
    home = str(tmp_path / "home")
    env = {name: value for name, value in os.environ.items() if "CACHE" not in name}
    env |= {"HOME": home, "LOCALAPPDATA": home, "PYTHONPATH": str(ROOT)}

    def run(factor, *trouble):
        (tmp_path / "called.py").write_text(CALLED.format(factor))
        command = [sys.executable, "-B", tmp_path / "caller.py", *trouble]
        done = subprocess.run(command, env=env, capture_output=True, check=True)
        return int(done.stdout), done.stderr.count(b"Compiling")

    return run


def test_code_is_kept_until_a_file_that_it_calls_into_changes(scale):
    assert [scale(2), scale(2), scale(3)] == [(42, 1), (42, 0), (63, 1)]


def test_a_read_only_install_runs(scale, tmp_path):
    # Files in the folders' places, since root ignores permissions.
    (tmp_path / "__pycache__").touch()
    (tmp_path / "home").touch()
    assert scale(2) == (42, 1)
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit a file's size")
def test_a_full_disk_is_no_error(scale, tmp_path):
    assert scale(2, "full") == (42, 1)
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_borrowed_array_is_the_same_memory_and_must_be_in_c_order():
    @numba.njit
    def mark(array):
        borrowed(array)[1, 0] = 7

    mark(array := np.zeros((2, 3), np.uint16))
    assert array.tolist() == [[0, 0, 0], [7, 0, 0]]
    with pytest.raises(numba.TypingError):
        mark(array.T)
