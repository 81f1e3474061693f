"""The run record that is stored beside a lexicon, as JSON."""

import dataclasses
import json
import types
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from lexacq.errors import InputError, StrPath
from lexacq.files import checksum, target_of
from lexacq.lexicon import Lexicon, Origin
from lexacq.record import RunRecord

FORMAT_VERSION = 1


@dataclass(frozen=True)
class StoredRecord:
    lexicon_sha256: str
    record: RunRecord | None
    origin: Origin


def record_path(lexicon: StrPath) -> Path:
    """`lexicon.run.json` for `lexicon.tsv`. Other suffixes are kept, so that no two share one."""
    target = target_of(lexicon)
    return target.parent / f"{target.name.removesuffix('.tsv')}.run.json"


def pending_path(lexicon: StrPath) -> Path:
    """Where a new record waits while its lexicon is put in place."""
    path = record_path(lexicon)
    return path.with_name(f".{path.name}.pending")


def current_path(lexicon: StrPath) -> Path:
    """Where this lexicon's record is: still pending, if the build was killed at its last step."""
    pending = pending_path(lexicon)
    if pending.is_file() and Path(lexicon).is_file():
        return (
            pending if _read(pending).lexicon_sha256 == checksum(lexicon) else record_path(lexicon)
        )
    return record_path(lexicon)


def format_record(lexicon: Lexicon, lexicon_sha256: str) -> str:
    fields = {
        "format_version": FORMAT_VERSION,
        "lexicon_sha256": lexicon_sha256,
        **(dataclasses.asdict(lexicon.record) if lexicon.record else {}),
        "origin": dataclasses.asdict(replace(lexicon.origin, untagged=())),
    }
    # `default` turns numpy's scalars into Python's.
    text = json.dumps(fields, ensure_ascii=False, indent=1, default=lambda x: x.item())
    # A file's name may not be UTF-8, and Python's escape for its odd bytes is also JSON's.
    return text.encode(errors="backslashreplace").decode() + "\n"


def _revive(kind: Any, value: Any) -> Any:
    """The value of type `kind` that JSON's `value` stands for; else a TypeError."""
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
        hints = get_type_hints(kind)
        return kind(**{name: _revive(hints[name], value[name]) for name in hints if name in value})
    if origin is tuple and isinstance(value, list):
        return tuple(_revive(inner[0], item) for item in value)
    if origin is types.UnionType:
        return None if value is None else _revive(inner[0], value)
    if origin is Literal and value in inner:
        return value
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    raise TypeError(f"{value!r} is not of type {kind}")


def _read(path: Path) -> StoredRecord:
    try:
        fields = json.loads(path.read_bytes())
        version = fields["format_version"]
        if version <= FORMAT_VERSION:
            return StoredRecord(
                _revive(str, fields["lexicon_sha256"]),
                _revive(RunRecord, fields) if "settings" in fields else None,
                _revive(Origin, fields["origin"]),
            )
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        remedy = "Build the lexicon again with --force, or move this file away to do without it."
        raise InputError("This run record is damaged.", remedy, path) from error
    raise InputError(
        f"This is format version {version}, from a later lexacq; this one reads {FORMAT_VERSION}.",
        "Upgrade lexacq.",
        path,
    )


def read_record(lexicon: StrPath) -> StoredRecord | None:
    """The record beside a lexicon, if it has one."""
    path = current_path(lexicon)
    return _read(path) if path.is_file() else None
