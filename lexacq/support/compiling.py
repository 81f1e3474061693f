"""The one way in which lexacq compiles an inner loop."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _announce_once() -> None:
    logging.getLogger(__name__).info("Compiling a step for this machine. Later runs reuse it.")


@cache
def _stamp(folder: Path) -> list[int]:
    return sorted(source.stat().st_mtime_ns for source in folder.glob("*.py"))


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a miss is announced and a full disk is no error."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches only the kernel's own file, but a kernel calls into the files beside it.
        self._cache_file._source_stamp = _stamp(Path(function.__code__.co_filename).parent)

    def load_overload(self, signature: object, context: object) -> object:
        # numba would first load its whole compiler, for 0.3 s. Stored code needs only the runtime.
        rtsys.initialize(context)
        with suppress(OSError):
            if (compiled := self._load_overload(signature, context)) is not None:
                return compiled
        _announce_once()
        return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile `function` with numba on first call, and keep the result on disk if possible."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder can be written
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def subkernel(function: Function) -> Function:
    """Mark a function that only kernels call and that allocates nothing.

    It needs no Python wrapper and no reference counts, which halves the time to compile it.
    """
    options = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, register_jitable(**options)(function))
