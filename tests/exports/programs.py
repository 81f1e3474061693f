"""Running the programs that exports are for."""

import os
import shutil
import subprocess

import pytest


def needs(program, package):
    reason = f"{program} is not installed; it is in Debian's package {package}"
    return pytest.mark.skipif(not shutil.which(program), reason=reason)


def call(*command, text=""):
    env = os.environ | {"LC_ALL": "C.UTF-8", "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
