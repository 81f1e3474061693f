"""Bytes to text, for every reader."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

import numpy as np
import webencodings
from xopen import xopen

from lexacq.errors import InputError, StrPath
from lexacq.support.arrays import Ints

STANDARD_INPUT = "-"
BLOCK_SIZE = 1 << 18  # small enough that a block and its arrays stay in the processor's cache
# For files that are read a line at a time, as raw text is not. A million tagged tokens fit.
MAX_LINE_LENGTH = 20_000_000

DOCUMENTS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word, Excel or OpenDocument file, or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "a Rich Text (RTF) document",
}
_SAVE_AS_TEXT = "Save its text as plain text in UTF-8."
_NAME_THE_ENCODING = f"{_SAVE_AS_TEXT} Or give --encoding, such as windows-1252 or utf-16le."


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """Return a file's text in NFC, with `\\n` for every line end."""
    return normalize("NFC", "".join(read_blocks(path, encoding)))


def read_lines(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Yield a file's lines in NFC, without their line ends."""
    return split_lines(read_blocks(path, encoding), display_name(path))


def split_lines(blocks: Iterable[str], name: str) -> Iterator[str]:
    """Yield the lines of a text that comes in blocks, in NFC."""
    unfinished: list[str] = []
    for block in blocks:
        finished, line_end, rest = block.rpartition("\n")
        if line_end:
            yield from map(partial(normalize, "NFC"), "".join([*unfinished, finished]).split("\n"))
            unfinished.clear()
        unfinished.append(rest)
        if sum(map(len, unfinished)) > MAX_LINE_LENGTH:
            problem = f"A line has more than {MAX_LINE_LENGTH:,} characters, which is the limit."
            raise InputError(problem, "Put each entry or sentence on a line of its own.", name)
    if last := "".join(unfinished):
        yield normalize("NFC", last)


def read_blocks(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Yield a file's text a block at a time, with `\\n` for every line end, not normalised."""
    return decode(read_bytes(path), display_name(path), encoding)


def decode(blocks: Iterator[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Do as `read_blocks` does, for the bytes of a file or of an archive's member."""
    head = next(blocks, b"")
    for signature, document in DOCUMENTS.items():
        if head.startswith(signature):
            raise InputError(f"This is {document}, not plain text.", _SAVE_AS_TEXT, name)
    codec, line = _codec(encoding), 1
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        decoded, codec = _iter_decode(chain([head], blocks), codec, "strict")
        for piece in chain(decoded, [""]):
            if "\0" in (text := line_ends.decode(piece, final=not piece)):
                line += text.count("\n", 0, text.index("\0"))
                problem = "This is a binary file, not plain text: it holds a NUL character."
                raise InputError(problem, _NAME_THE_ENCODING, name, line)
            line += text.count("\n")
            if text:
                yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += len((error.object[: error.start] + b".").splitlines()) - 1
        problem = f"The text is not valid {codec.name.upper()}, or this is a binary file."
        raise InputError(problem, _NAME_THE_ENCODING, name, line) from None


def preview(start: bytes, encoding: str | None) -> str:
    """Return the text at the `start` of a file of any kind, by which to recognise it."""
    text = "".join(islice(_iter_decode([start], _codec(encoding), "replace")[0], 1))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def to_units(text: str) -> Ints:
    """Return `text` in UTF-16."""
    # A bytearray gives a writable array, so that a kernel is compiled for one kind only.
    return np.frombuffer(bytearray(text, "utf-16-le", "replace"), np.uint16)


def display_name(path: StrPath) -> str:
    """Return what a message calls the file."""
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def _iter_decode(
    blocks: Iterable[bytes], codec: webencodings.Encoding, errors: str
) -> tuple[Iterator[str], webencodings.Encoding]:
    if codec.name.startswith("utf-32"):  # which the web lacks, taking its mark for UTF-16's
        return codecs.iterdecode(blocks, codec.name, errors), codec
    return webencodings.iter_decode(blocks, codec, errors)  # type: ignore[no-any-return]


def _codec(encoding: str | None) -> webencodings.Encoding:
    if encoding is None:
        return webencodings.UTF8
    try:
        "".encode(encoding, "replace")  # unlike a look-up, this refuses "hex" and "idna"
    except (LookupError, UnicodeError):
        raise InputError(
            f"There is no encoding called {encoding!r}.", "Use a name such as windows-1252."
        ) from None
    codec = codecs.lookup(encoding)
    # The web's names come first: what people call Latin-1 is nearly always Windows-1252.
    return webencodings.lookup(codec.name) or webencodings.Encoding(codec.name, codec)


def read_bytes(path: StrPath) -> Iterator[bytes]:
    """Yield a file's bytes a block at a time, unpacked if it is gzip, bzip2 or xz."""
    piped = str(path) == STANDARD_INPUT
    try:
        file = nullcontext(sys.stdin.buffer) if piped else Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{error.strerror}.", "Check the path.", path) from None
    try:
        with file as packed:
            unpacked = xopen(packed, "rb", threads=0)
            while block := unpacked.read(BLOCK_SIZE):
                yield block
    except Exception as error:  # each decompressor has error classes of its own
        raise InputError(
            f"The file is damaged or cut short ({error}).",
            "Copy or download it again.",
            display_name(path),
        ) from error
