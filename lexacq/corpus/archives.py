"""Zip archives, such as FieldWorks exports and Word files, read within fixed limits."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Self

from lexacq.corpus.decoding import BLOCK_SIZE
from lexacq.corpus.documents import HEAD_LENGTH
from lexacq.errors import InputError, StrPath

ZIP_SIGNATURE = b"PK\x03\x04"
# A FieldWorks export has a file for each recording and picture.
MAX_MEMBERS = 200_000
# Of the members that are read, so recordings do not count. The largest dictionaries have a fifth.
MAX_UNPACKED = 1_000_000_000
_UNPACK_IT = "Unpack it, and name the files that are wanted."
# Python unpacks the other methods with no bound on memory.
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED


def is_archive(path: StrPath) -> bool:
    """Whether `path` is a file on disk that begins as a zip archive does."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE


@contextmanager
def on_disk(blocks: Iterator[bytes], name: str) -> Iterator[Path]:
    """Give a path to the archive called `name`. Its index is at its end, so a pipe's is copied."""
    if is_archive(name):
        yield Path(name)
        return
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "archive")).open("wb") as file:
            for block in blocks:
                if file.tell() > MAX_UNPACKED:
                    problem = (
                        f"The archive has more than {MAX_UNPACKED:,} bytes, which is the limit."
                    )
                    raise InputError(problem, _UNPACK_IT, name)
                file.write(block)
        yield path


class Archive:
    """An open archive. Nothing is ever unpacked onto the disk.

    Attributes:
        members: The names of its files in order, without those that macOS adds.
    """

    def __init__(self, file: StrPath | IO[bytes], name: StrPath | None = None) -> None:
        self.name = str(name or file)
        self._unpacked = 0
        try:
            self._zip = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
            raise self._damaged(error) from None
        names = self._zip.namelist()
        if len(names) > MAX_MEMBERS:
            self._zip.close()
            problem = f"The archive has more than {MAX_MEMBERS:,} files, which is the limit."
            raise InputError(problem, _UNPACK_IT, self.name)
        self.members = sorted({n for n in names if n[-1:] != "/" and "__MACOSX/" not in n})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def read(self, member: str) -> Iterator[bytes]:
        """Yield a member's bytes a block at a time."""
        about = self._zip.getinfo(member)
        if about.flag_bits & 1 or about.compress_type not in _METHODS:
            problem = "The archive has a password, or is packed by an unusual method."
            raise InputError(problem, _UNPACK_IT, self.name)
        blocks = self._blocks(about)
        # A look at its start, which shows a recording to be no text, costs only that much.
        first = next(blocks, b"")
        self._count(len(first))
        yield first
        self._count(about.file_size - len(first))  # zipfile never gives more than is declared
        yield from blocks

    def _count(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > MAX_UNPACKED:
            problem = (
                f"The archive unpacks to more than {MAX_UNPACKED:,} bytes, which is the limit."
            )
            raise InputError(problem, _UNPACK_IT, self.name)

    def _blocks(self, about: zipfile.ZipInfo) -> Iterator[bytes]:
        try:
            with self._zip.open(about) as file:
                size = HEAD_LENGTH
                while block := file.read(size):
                    yield block
                    size = BLOCK_SIZE
        except Exception as error:  # zipfile and zlib have many classes of error
            raise self._damaged(error) from None

    def _damaged(self, error: Exception) -> InputError:
        problem = f"The archive is damaged or cut short ({error})."
        return InputError(problem, "Copy or download it again.", self.name)
