"""Bytes to text, for every reader."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import cast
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

_DOCUMENTS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word, Excel or OpenDocument file, or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "a Rich Text (RTF) document",
}
_SAVE_AS_TEXT = "Save its text as plain text in UTF-8."
# No decoded text holds a lone surrogate, so one can mark the place of a bad byte.
_BAD_BYTE = "\udc80"
codecs.register_error(__name__, lambda error: (_BAD_BYTE, cast(UnicodeDecodeError, error).end))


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
    name = display_name(path)
    blocks = _read_bytes(path)
    head = next(blocks, b"")
    for signature, document in _DOCUMENTS.items():
        if head.startswith(signature):
            raise InputError(f"This is {document}, not plain text.", _SAVE_AS_TEXT, name)
    decoder = webencodings.IncrementalDecoder(_codec(encoding), __name__)
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    line, all_ascii = 1, True
    for block in chain([head], blocks, [b""]):
        try:
            text = line_ends.decode(decoder.decode(block, final=not block), final=not block)
        except UnicodeError:  # a few codecs, such as UTF-32, refuse a whole file
            text = _BAD_BYTE
        if all_ascii and not (all_ascii := block.isascii()):
            _refuse_misnamed(block, decoder.encoding, name)
        if "\0" in text:
            raise InputError(
                "This is a binary file, not plain text: it holds a NUL character.",
                f"{_SAVE_AS_TEXT} For UTF-16 with no byte-order mark, give --encoding utf-16le.",
                name,
                line + text.count("\n", 0, text.index("\0")),
            )
        if _BAD_BYTE in text:
            raise InputError(
                f"The text is not valid {decoder.encoding.name.upper()}.",
                "Save it as UTF-8, or name its encoding, as in --encoding windows-1252.",
                name,
                line + text.count("\n", 0, text.index(_BAD_BYTE)),
            )
        line += text.count("\n")
        if text:
            yield text


def to_units(text: str) -> Ints:
    """Return `text` in UTF-16."""
    # A bytearray gives a writable array, so that a kernel is compiled for one kind only.
    return np.frombuffer(bytearray(text, "utf-16-le", "replace"), np.uint16)


def display_name(path: StrPath) -> str:
    """Return what a message calls the file."""
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def _codec(encoding: str | None) -> webencodings.Encoding:
    if encoding is None:
        return webencodings.UTF8
    try:
        "".encode(encoding, __name__)  # unlike a look-up, this refuses "hex" and "idna"
    except (LookupError, UnicodeError):
        raise InputError(
            f"There is no encoding called {encoding!r}.", "Use a name such as windows-1252."
        ) from None
    codec = codecs.lookup(encoding)
    # The web's names come first: what people call Latin-1 is nearly always Windows-1252.
    return webencodings.lookup(codec.name) or webencodings.Encoding(codec.name, codec)


def _refuse_misnamed(block: bytes, encoding: webencodings.Encoding | None, name: str) -> None:
    """One --encoding serves all of a command's inputs, and would garble any that is UTF-8."""
    if encoding is None or encoding.name.startswith("utf-8"):
        return
    text, _ = codecs.utf_8_decode(block, __name__)
    if not text.isascii() and _BAD_BYTE not in text:
        raise InputError(
            f"This is UTF-8, but --encoding says that every input is {encoding.name}.",
            "Save them all as UTF-8 and leave the option out, or save this one as UTF-8 with a "
            "byte-order mark (BOM).",
            name,
        )


def _read_bytes(path: StrPath) -> Iterator[bytes]:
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
