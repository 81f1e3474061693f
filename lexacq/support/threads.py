"""Parallel work whose result does not depend on the number of threads."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from threadpoolctl import threadpool_limits

from lexacq.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Other = TypeVar("Other")

# Each thread holds the arrays of a fold, and there are too few folds for more to gain much.
MOST_BY_DEFAULT = 4

# A worker thread starts from the default, so nested work adds no threads.
_jobs = ContextVar("jobs", default=1)


def cores() -> int:
    """Return how many cores this process may run on, which os.cpu_count can far overstate."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def allowed() -> int:
    """Return how many threads the caller may keep busy."""
    return _jobs.get()


@contextmanager
def limit(jobs: int | None) -> Iterator[None]:
    """Let `parallel_map` use `jobs` threads, or if that is None, one a core up to a few."""
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs cannot be {jobs}.", "Give 1 or more.")
    token = _jobs.set(jobs or min(cores(), MOST_BY_DEFAULT))
    try:
        # BLAS rounds differently with different numbers of threads.
        with threadpool_limits(1):
            yield
    finally:
        _jobs.reset(token)


def parallel_map(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Apply `work`, which should release the GIL, to each item, and keep the order."""
    if allowed() == 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(allowed()) as pool:
        return list(pool.map(work, items))


def both(first: Callable[[], Result], second: Callable[[], Other]) -> tuple[Result, Other]:
    """Do `first` here and, if another thread is allowed, `second` meanwhile with half the jobs."""
    if (jobs := allowed()) == 1:
        return first(), second()
    token = _jobs.set(jobs - jobs // 2)
    try:
        with ThreadPoolExecutor(1, initializer=_jobs.set, initargs=(jobs // 2,)) as pool:
            pending = pool.submit(second)
            return first(), pending.result()
    finally:
        _jobs.reset(token)


def parallel_values(work: Callable[[Item], Result], items: Mapping[str, Item]) -> dict[str, Result]:
    """Do as `parallel_map` does to the values of `items`, and keep their names."""
    return dict(zip(items, parallel_map(work, items.values()), strict=True))
