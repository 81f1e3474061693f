"""Stored JSON: its format version, and the dataclasses that it stands for."""

import dataclasses
import types
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from lexacq.errors import InputError, StrPath

_field_types = cache(get_type_hints)


def require_version(version: int, latest: int, path: StrPath) -> None:
    if version > latest:
        problem = f"This is format version {version}, from a later lexacq; this one reads {latest}."
        raise InputError(problem, "Upgrade lexacq.", path)


def revive(kind: Any, value: Any) -> Any:
    """The value of type `kind` that JSON's `value` stands for; else a TypeError."""
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
        hints = _field_types(kind)
        return kind(**{name: revive(hints[name], value[name]) for name in hints if name in value})
    if origin is tuple and isinstance(value, list):
        return tuple(revive(inner[0], item) for item in value)
    if origin in (dict, Mapping) and isinstance(value, dict):
        return {name: revive(inner[1], item) for name, item in value.items()}
    if origin is types.UnionType:
        return None if value is None else revive(inner[0], value)
    if origin is Literal and value in inner:
        return value
    raise TypeError(f"{value!r:.40} is not of type {kind}")
