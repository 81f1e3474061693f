"""`jobs` bounds every kind of thread."""

import json
import os
import subprocess
import sys
import threading

import pytest

from lexacq.support import threads
from tests.conftest import ROOT

# A new process, so that a library which a command loads late comes with its own pool of threads.
WATCH = """
import json, sys, threading
import numba, threadpoolctl
import lexacq

def look(stage=None, *_):
    seen["workers"] = max(seen["workers"], threading.active_count() - 1)
    if stage != "Tagging":  # which is lazy, and so outside the limit, but has no dense algebra
        seen["native"] = max(seen["native"], *(pool["num_threads"] for pool in pools()))

def start(thread, start=threading.Thread.start):
    start(thread)
    look()

def watch(name, *inputs, **options):
    global seen
    seen = report[" ".join([name, *options.values()])] = {"workers": 0, "native": 0}
    return getattr(lexacq, name)(*inputs, **options, jobs=int(sys.argv[1]), progress=look)

pools, threading.Thread.start, report = threadpoolctl.threadpool_info, start, {}
text, seed = "corpora/sample.txt", "lexicons/sample-seed.tsv"
lexacq.cluster(text)  # compiling loads a BLAS that clustering never calls
watch("cluster", text)
lexicon = watch("build", text, seed)
list(watch("tag", lexicon, text))
watch("review", lexicon, text)
watch("suggest", text)
watch("build", text, seed, refine="cc")
try:
    sys.exit(f"numba started its {numba.threading_layer()} threads")
except ValueError:
    print(json.dumps(report))
"""


@pytest.mark.parametrize(("jobs", "most_workers"), [(1, 0), (3, 3)])
def test_no_command_has_more_threads_than_its_jobs(jobs, most_workers):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "2", "OMP_NUM_THREADS": "2"}
    script = [sys.executable, "-c", WATCH, str(jobs)]
    report = json.loads(subprocess.check_output(script, cwd=ROOT, env=environment))
    assert {name: seen["native"] for name, seen in report.items()} == dict.fromkeys(report, 1)
    assert max(seen["workers"] for seen in report.values()) == most_workers


def test_nested_work_stays_on_its_worker():
    def work(_):
        return threading.get_ident(), threads.parallel_map(lambda _: threading.get_ident(), "ab")

    with threads.limit(2):
        for worker, nested in threads.parallel_map(work, "abc"):
            assert nested == [worker, worker]
            assert worker != threading.get_ident()


def test_many_cores_do_not_multiply_the_memory_unasked(monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 64)
    for jobs, allowed in (None, 4), (9, 9):
        with threads.limit(jobs):
            assert threads.allowed() == allowed


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cores cannot be withheld here")
def test_the_default_counts_only_the_cores_that_the_process_may_use():
    code = """
import os
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from lexacq.support import threads
with threads.limit(None):
    print(threads.allowed())
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT) == b"1\n"
