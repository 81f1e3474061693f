"""What the benchmarks share: clocks, and Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

LEXACQ = sys.executable, "-m", "lexacq"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int | None  # the peak


def measure(folder, *command, **variables):
    """Run `command` in `folder`, with these environment `variables`, and return what it cost."""
    # An installed package has its bytecode, so let a checkout keep that too.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | variables
    with tempfile.NamedTemporaryFile("r") as report:
        # By GNU time, because the peak of a child of this process would start from its own.
        timed = ["time", "-f", "%e %U %S %M", "-o", report.name, *map(str, command)]
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        finished = subprocess.run(timed, cwd=folder, env=environment, **streams)
        if finished.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{finished.stderr}")
        seconds, user, system, kilobytes = map(float, report.read().split())
    return Cost(seconds, user + system, round(kilobytes / 1024))


def median_cost(rounds, folder, *command):
    """The middle one of several runs."""
    return sorted(measure(folder, *command) for _ in range(rounds))[rounds // 2]


def cpu_time(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*columns):
    print(f"\n| {' | '.join(map(str, columns))} |\n|{'---|' * len(columns)}")
