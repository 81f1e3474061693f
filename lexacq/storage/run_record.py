"""The run record that is stored beside a lexicon, as JSON."""

import dataclasses
import json
from dataclasses import dataclass, field, replace
from pathlib import Path

from lexacq.errors import StrPath
from lexacq.evidence import SeedEntry
from lexacq.lexicon import Lexicon, Origin
from lexacq.record import RunRecord
from lexacq.storage.files import checksum, target_of
from lexacq.storage.packing import pack_lines
from lexacq.storage.version_1 import migrate_record
from lexacq.storage.versioned import refusing_damage, revive

FORMAT_VERSION = 2  # of the record, and of every other file that holds a lexicon or decisions


@dataclass(frozen=True)
class StoredRecord:
    lexicon_sha256: str
    record: RunRecord | None
    origin: Origin
    seed: dict[str, SeedEntry] = field(default_factory=dict)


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
        "origin": replace(lexicon.origin, untagged=()),
        "seed": lexicon.seed_entries(),
    }
    lines = (
        f' "{key}": {pack_lines(held, 1 if key == "seed" else 2, " ")}'
        for key, held in fields.items()
    )
    text = "{\n" + ",\n".join(lines) + "\n}"
    # A file's name may not be UTF-8, and Python's escape for its odd bytes is also JSON's.
    return text.encode(errors="backslashreplace").decode() + "\n"


def _read(path: Path) -> StoredRecord:
    remedy = "Build the lexicon again with --force, or move this file away to do without it."
    with refusing_damage("This run record is damaged.", remedy, path):
        fields = json.loads(path.read_bytes())
        if fields["format_version"] == 1:
            migrate_record(fields)
        fields["record"] = dict(fields) if "settings" in fields else None
        return revive(fields, StoredRecord, FORMAT_VERSION, path)


def read_record(lexicon: StrPath) -> StoredRecord | None:
    """The record beside a lexicon, if it has one."""
    path = current_path(lexicon)
    return _read(path) if path.is_file() else None
