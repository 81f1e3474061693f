"""Stored JSON: its format version, and the typed values that it stands for."""

from typing import Any, TypeVar

import msgspec

from lexacq.errors import InputError, StrPath

T = TypeVar("T")
DAMAGE = (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError)


def revive(fields: Any, kind: type[T], latest: int, path: StrPath) -> T:
    """The `kind` that a file's parsed JSON stands for; else an InputError, or one of `DAMAGE`."""
    if (version := fields["format_version"]) > latest:
        problem = f"This is format version {version}, from a later lexacq; this one reads {latest}."
        raise InputError(problem, "Upgrade lexacq.", path)
    return msgspec.convert(fields, kind)
