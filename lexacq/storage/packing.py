"""Evidence and decisions as brief JSON, which `versioned.revive` turns back into them."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any


@cache
def _defaults(kind: Any) -> dict[str, object]:
    """A field that takes no part in comparisons, such as a line number, is not stored."""
    return {
        one.name: one.default if one.default_factory is MISSING else one.default_factory()
        for one in fields(kind)
        if one.compare
    }


def _plain(value: Any) -> object:
    if is_dataclass(value):
        pairs = _defaults(value.__class__).items()
        return {name: held for name, default in pairs if (held := getattr(value, name)) != default}
    return dict(value) if isinstance(value, Mapping) else value.item()  # one of numpy's scalars


pack = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def pack_lines(value: Any, depth: int, indent: str = "") -> str:
    """As `pack`, with a line for each member of the outermost `depth` levels."""
    value = _plain(value) if is_dataclass(value) else value
    if not depth or not value or not isinstance(value, Mapping | list | tuple):
        return pack(value)
    inner = f"{indent} "
    if isinstance(value, Mapping):
        members = (
            f"{pack(key)}: {pack_lines(held, depth - 1, inner)}" for key, held in value.items()
        )
        return f"{{\n{inner}" + f",\n{inner}".join(members) + f"\n{indent}}}"
    return f"[\n{inner}" + f",\n{inner}".join(map(pack, value)) + f"\n{indent}]"
