"""Writing outputs so that nothing is lost: checked before the work, and replaced in one step."""

import codecs
import hashlib
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import IOBase
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, cast

from lexacq.errors import InputError, StrPath

# A hidden list, in each output folder, of the files written there, in sha256sum's format.
# A file that still has its listed checksum holds nobody's edits, so it may be replaced unasked.
LEDGER = ".lexacq-written"
STANDARD_OUTPUT = "-"
# Programs would fail to open tab-separated text under these names.
_BINARY_SUFFIXES = (".xlsx", ".xls", ".ods", ".gz", ".bz2", ".xz", ".zip")
MISLEADING_SUFFIXES = (*_BINARY_SUFFIXES, ".csv", ".lift", ".xml", ".json")

# The checksum that each output had when it was found fit to be replaced. Work takes time, and
# --force does not cover an edit that is saved meanwhile.
_approved: dict[Path, str] = {}


def checksum(path: StrPath) -> str:
    """The SHA-256 of a file, in hexadecimal."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_stream(path: StrPath) -> bool:
    """Whether `path` is -, a pipe or a device, which can be neither replaced nor read twice."""
    path = Path(path)
    return str(path) == STANDARD_OUTPUT or path.is_fifo() or path.is_char_device()


def target_of(path: StrPath) -> Path:
    """The file that writing to `path` replaces: a symbolic link is followed, and so kept."""
    return Path(os.path.realpath(path))


def paths_listed(source: Any) -> Any:
    """Paths from an iterator, such as a glob, are needed twice. Sentences stay a stream."""
    if not isinstance(source, Iterator) or isinstance(source, IOBase):
        return source
    first = list(islice(source, 1))
    is_paths = all(isinstance(item, str | os.PathLike) for item in first)
    return [*first, *source] if is_paths else chain(first, source)


def _ledger_line(target: Path, digest: str) -> bytes:
    return os.fsencode(f"{digest}  {target.name}\n")


def _in_ledger(target: Path, digest: str) -> bool:
    with suppress(OSError):
        return _ledger_line(target, digest) in target.with_name(LEDGER).read_bytes()
    return False


def is_own_output(path: Path) -> bool:
    """Whether lexacq wrote this file, and nobody has changed it since."""
    # An empty digest matches the name alone, which spares hashing a corpus beside the outputs.
    return _in_ledger(path, "") and _in_ledger(path, checksum(path))


def check_suffix(path: StrPath, *, is_workbook: bool = False) -> None:
    """Refuse a name under which other programs would fail to open what is written."""
    suffix = Path(path).suffix.lower()
    if is_workbook and suffix != ".xlsx" and suffix in (*MISLEADING_SUFFIXES, ".tsv"):
        raise InputError("This output is a workbook.", "End its name in .xlsx.", path)
    if not is_workbook and suffix in _BINARY_SUFFIXES:
        raise InputError("This output is text.", f"Do not end its name in {suffix}.", path)


def _draft_in(folder: Path) -> Path:
    return folder / f".lexacq-{secrets.token_hex(6)}.part"


def _in_use(path: StrPath) -> InputError:
    problem = "This file cannot be replaced. It may be open in another program, such as Excel."
    return InputError(problem, "Close it, or choose another --output.", path)


def _require_writable(folder: Path, path: StrPath) -> None:
    if not folder.exists():
        raise InputError("Its folder does not exist.", "Make the folder first.", path)
    try:
        # Not by tempfile, which on Windows meets each refusal by trying another name.
        (trial := _draft_in(folder)).touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        problem = f"This cannot be written: {error.strerror}."
        raise InputError(problem, "Choose another --output.", path) from None


def check_output(
    path: StrPath,
    *,
    inputs: Iterable[object] = (),
    force: bool = False,
    untouched: Callable[[Path], bool] = is_own_output,
) -> None:
    """Refuse an output that is unwritable, one of the inputs, or may hold a person's edits.

    Inputs that are not paths, such as None or values in memory, are passed over.
    """
    if is_stream(path):
        return
    target = target_of(path)
    if target.is_dir():
        raise InputError("This is a folder.", "Give --output the name of a file.", path)
    _require_writable(target.parent, path)
    try:
        target.touch(exist_ok=False)  # only this shows whether a file can have the name
    except FileExistsError:
        pass
    else:
        target.unlink()
        _approved[target] = ""
        return
    for given in inputs:
        if isinstance(given, str | os.PathLike) and Path(given).exists() and target.samefile(given):
            raise InputError("This is one of the inputs.", "Choose another --output.", path)
    if not os.access(target, os.W_OK):
        raise InputError("This file is read-only.", "Choose another --output.", path)
    try:
        target.rename(target)  # changes nothing, but Windows refuses it while the file is open
    except PermissionError:
        raise _in_use(path) from None
    digest = checksum(target)
    if not force and target.stat().st_size and not untouched(target):
        raise InputError(
            "This file is not as lexacq wrote it, so it may hold someone's edits.",
            "Choose another --output, or add --force to replace it.",
            path,
        )
    _approved[target] = digest


def require_no_new_edit(target: Path, untouched: Callable[[Path], bool] = is_own_output) -> None:
    """Refuse to replace an output that someone has saved since `check_output` saw it."""
    if target not in _approved or not target.is_file() or not target.stat().st_size:
        return
    if checksum(target) != _approved[target] and not untouched(target):
        raise InputError(
            "This file was changed while lexacq was working, so it has been left as it is.",
            "Choose another --output. To keep a lexicon's edits, give it as a --seed.",
            target,
        )


def check_folder(
    folder: StrPath, names: Iterable[str], *, inputs: Iterable[object] = (), force: bool = False
) -> None:
    """`check_output` for the named files of an output folder, which need not exist yet."""
    if str(folder) == STANDARD_OUTPUT:
        raise InputError("--output cannot be -.", "Give the name of a folder.")
    target, inputs = target_of(folder), list(inputs)
    _require_writable(next(p for p in (target, *target.parents) if p.exists()), folder)
    if target.exists():
        for name in names:
            check_output(Path(folder, name), inputs=inputs, force=force)


def _open(path: Path, mode: str, binary: bool) -> IO[Any]:
    return path.open(f"{mode}b") if binary else path.open(mode, encoding="utf-8", newline="\n")


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A hidden name beside `target` for its next version. What is left there is removed."""
    draft = _draft_in(target.parent)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
    except OSError as error:
        if isinstance(error, PermissionError) and error.filename2:  # opened during the work
            raise _in_use(error.filename2) from error
        # A full disk's error names no file, and the draft's name would mean nothing to the user.
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(target)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def durable(draft: Path, target: Path, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Create `draft` with the permissions of `target`, and see it onto the disk."""
    with _open(draft, "x", binary) as file:
        with suppress(OSError):  # there is no earlier file, or the disk has no permissions
            shutil.copymode(target, draft)
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def atomic(path: StrPath, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Open a file, UTF-8 unless `binary`, that takes the place of `path` only once it is whole."""
    if str(path) == STANDARD_OUTPUT:
        out = sys.stdout.buffer
        yield out if binary else cast(IO[str], codecs.getwriter("utf-8")(out))
        out.flush()
        return
    if is_stream(path):
        with _open(Path(path), "w", binary) as file:
            yield file
        return
    target = target_of(path)
    with drafting(target) as draft:
        with durable(draft, target, binary=binary) as file:
            yield file
        require_no_new_edit(target)
        # Listed before it is in place, so that a kill leaves either version recognised.
        if not _in_ledger(target, digest := checksum(draft)):
            # In a shared folder the list may be another user's; a rerun then asks for --force.
            with suppress(PermissionError), target.with_name(LEDGER).open("ab") as ledger:
                ledger.write(_ledger_line(target, digest))
        draft.replace(target)
