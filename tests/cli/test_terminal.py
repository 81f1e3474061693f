import subprocess
import sys
from pathlib import Path

import pytest


def test_an_option_with_an_equals_sign_takes_several_values(run, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(f"{name}\n", "utf-8")
    assert run("tokenize", "--corpus=a", "b").stdout == "a\nb\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("command", ["evaluate --tagged a --gold a", "tokenize --corpus a"])
def test_a_full_disk_under_standard_output(tmp_path, command):
    (tmp_path / "a").write_text("a/DET dog/NOUN\n", "utf-8")
    with Path("/dev/full").open("wb") as full:
        arguments = [sys.executable, "-m", "lexacq", *command.split()]
        done = subprocess.run(arguments, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1), done.stderr
    assert b"No space left" in done.stderr
