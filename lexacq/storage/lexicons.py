"""Saving a lexicon with its run record."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from lexacq.errors import InputError, StrPath
from lexacq.lexicon import Lexicon
from lexacq.storage import files
from lexacq.storage.lexicon_rows import format_lines
from lexacq.storage.run_record import (
    current_path,
    format_record,
    pending_path,
    read_record,
    record_path,
)

LOCK = ".lexacq-lock"


def lexicon_files(source: object) -> list[Path]:
    """The files that loading `source` reads, which no output may replace."""
    return [Path(source), record_path(source)] if isinstance(source, str | os.PathLike) else []


def _is_recorded(target: Path) -> bool:
    stored = read_record(target)
    return stored is not None and stored.lexicon_sha256 == files.checksum(target)


def check_lexicon_output(
    path: StrPath, *, inputs: Iterable[object] = (), force: bool = False
) -> None:
    """Refuse to build over an input, or over any file but a lexicon that is as it was built."""
    if Path(path).suffix.lower() in files.MISLEADING_SUFFIXES:
        remedy = "End its name in .tsv. `lexacq export` writes other formats."
        raise InputError("A lexicon is tab-separated text.", remedy, path)
    # Another build may be putting its pair in place.
    is_shared = not files.is_stream(path) and os.access(
        files.target_of(path).parent / LOCK, os.W_OK
    )
    with _lock(files.target_of(path)) if is_shared else nullcontext():
        _check_pair(path, list(inputs), force)


def _check_pair(path: StrPath, inputs: list[object], force: bool) -> None:
    files.check_output(path, inputs=inputs, force=force, untouched=_is_recorded)
    if not files.is_stream(path):
        # Reading the record refuses one that is damaged, another program's or a later version's.
        files.check_output(
            record_path(path),
            inputs=inputs,
            force=force,
            untouched=lambda _: bool(read_record(path)),
        )


def save(lexicon: Lexicon, path: StrPath) -> None:
    """Write a lexicon and its run record. However this ends, `load` finds a matching pair."""
    if files.is_stream(path):
        with files.atomic(path) as file:
            file.writelines(format_lines(lexicon))
        return
    target, record, pending = files.target_of(path), record_path(path), pending_path(path)
    with files.drafting(target) as draft, files.drafting(record) as record_draft:
        with files.durable(draft, target) as file:
            file.writelines(format_lines(lexicon))
        with files.durable(record_draft, record) as file:
            file.write(format_record(lexicon, files.checksum(draft)))
        # Two files cannot be replaced in one step. The pending record counts from the moment
        # that its lexicon is in place, which makes that the only step that matters.
        with _lock(target):
            files.require_no_new_edit(target, _is_recorded)
            _settle(target)
            try:
                record_draft.replace(pending)
                draft.replace(target)
            finally:
                _settle(target)


def _lock(target: Path) -> AbstractContextManager[object]:
    """Keep another build to the same output waiting. A killed process holds no lock."""
    from filelock import FileLock

    return FileLock(target.with_name(LOCK), mode=0o666)


def _settle(target: Path) -> None:
    """Put a pending record in place if its lexicon is, and drop it if not."""
    pending = pending_path(target)
    if current_path(target) == pending:
        pending.replace(record_path(target))
    pending.unlink(missing_ok=True)
