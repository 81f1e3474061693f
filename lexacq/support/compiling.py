"""The one way in which lexacq compiles an inner loop."""

import logging
import os
import sys
import zlib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

if sys.platform == "win32" and (_local := os.environ.get("LOCALAPPDATA")):
    # numba would first try the package's own folder with tempfile, which hangs if that is barred.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(_local, "numba", "Cache")))

import numba
from numba.core import event
from numba.extending import overload

Function = TypeVar("Function", bound=Callable[..., Any])
Array = TypeVar("Array")

_INLINED: dict[str, Any] = {"error_model": "numpy", "forceinline": True}


class _Notice(event.Listener):  # type: ignore[misc]
    """Says once that lexacq is compiling. Loading stored code raises no such event."""

    given = False

    def on_start(self, compiling: event.Event) -> None:
        if not self.given and compiling.data["dispatcher"].__module__.startswith("lexacq."):
            self.given = True
            notice = "Compiling a step for this machine. Later runs reuse it."
            logging.getLogger(__name__).info(notice)

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Notice())


@cache
def _checksum(folder: Path) -> int:
    sources = [Path(__file__), *sorted(folder.glob("*.py"))]
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))


def compiled(function: Function) -> Function:
    """Compile `function` with numba on first call, and keep the result on disk if possible.

    Both Python and other compiled functions may call it. It may use compiled functions and
    constants from its own folder only, since a change elsewhere would not compile it anew.
    """
    # numba watches the function's own file alone, but it stores the code under this name.
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename).parent):08x}"

    @cache
    def dispatcher(*, stored: bool) -> Any:
        try:
            return numba.njit(nogil=True, error_model="numpy", cache=stored)(function)
        except RuntimeError:  # no folder can be written
            return dispatcher(stored=False)

    stored = True

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        nonlocal stored
        try:
            return dispatcher(stored=stored)(*arguments, **named)
        except OSError:  # the disk is full, and the function has not yet run
            stored = False
            return dispatcher(stored=stored)(*arguments, **named)

    overload(call, jit_options=_INLINED, strict=False)(lambda *_, **__: function)
    return cast(Function, call)


def borrowed(array: Array) -> Array:
    """In compiled code, view a C-ordered argument without counting references to it.

    numba counts them at every call that passes an array on, which can be most of a loop's time.
    """
    return array


_POINTER = {"locals": {"start": numba.types.voidptr}}


@overload(borrowed, jit_options=_INLINED | _POINTER)  # type: ignore[untyped-decorator]
def _compile_borrowed(array: Any) -> Any:
    def view(array: Any) -> Any:
        start = array.ctypes
        return numba.carray(start, array.shape, array.dtype)

    return view if array.layout == "C" else None
