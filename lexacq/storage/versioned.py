"""Stored JSON: its format version, and the typed values that it stands for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from lexacq.errors import InputError, StrPath

T = TypeVar("T")


@contextmanager
def refusing_damage(problem: str, remedy: str, path: StrPath) -> Iterator[None]:
    """Report JSON that is broken or of the wrong shape. `{}` in `problem` stands for the cause."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        raise InputError(problem.format(str(error)[:100]), remedy, path) from None


def revive(fields: Any, kind: type[T], latest: int, path: StrPath) -> T:
    """The `kind` that a file's parsed JSON stands for."""
    if (version := fields["format_version"]) > latest:
        problem = f"This is format version {version}, from a later lexacq; this one reads {latest}."
        raise InputError(problem, "Upgrade lexacq.", path)
    return msgspec.convert(fields, kind)
