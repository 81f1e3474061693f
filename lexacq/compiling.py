"""The one way in which lexacq compiles an inner loop."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _announce_once() -> None:
    logging.getLogger(__name__).info("Compiling for this machine. This happens only once.")


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a miss is announced and a full disk is no error."""

    def load_overload(self, signature: object, context: object) -> object:
        compiled = super().load_overload(signature, context)
        if compiled is None:
            _announce_once()
        return compiled

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile `function` with numba on first call, and keep the result on disk if possible."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder can be written
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)
