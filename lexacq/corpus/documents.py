"""What a format's reader is given, and what it yields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from os.path import splitext
from typing import NamedTuple, Self, TextIO

from lexacq.corpus.decoding import BLOCK_SIZE, decode, preview, split_lines
from lexacq.errors import InputError

HEAD_LENGTH = 1 << 16  # so much of its start shows what a file is
# The source of an example that an export copied from a corpus, where it counts already.
OWN_EXAMPLE = "lexacq"
_HEAD_LINES = 300
_PACKED = ".gz", ".bz2", ".xz"


class NotTextError(InputError):
    """A file holds no running text that lexacq can find. In a folder it is left out."""


class Record(NamedTuple):
    """A verse, row, example or other piece of a document."""

    id: str  # empty if it has none of its own
    text: str | Sequence[str]  # prose, or else tokens; all of a document's records are alike
    end: str = "\n"  # a space or nothing, if its last sentence may run on


@dataclass(frozen=True)
class Document:
    """A file, a member of an archive or a stream. Read `raw` or `blocks`, but not both."""

    name: str | None
    head: str  # its start, with any bytes that are not text replaced
    raw: Iterator[bytes]
    blocks: Iterator[str]
    field: str | None  # that holds the text, if the user has named one
    is_member: bool = False  # of an archive

    @classmethod
    def of_bytes(
        cls, raw: Iterator[bytes], name: str, encoding: str | None, field: str | None
    ) -> Self:
        first = next(raw, b"")
        raw = chain([first], raw)
        return cls(
            name, preview(first[:HEAD_LENGTH], encoding), raw, decode(raw, name, encoding), field
        )

    @classmethod
    def of_stream(cls, stream: TextIO, field: str | None) -> Self:
        first = stream.read(BLOCK_SIZE)
        blocks = chain([first], iter(partial(stream.read, BLOCK_SIZE), ""))
        raw = (block.encode(errors="replace") for block in blocks)
        return cls(None, first[:HEAD_LENGTH].lstrip("\ufeff"), raw, blocks, field)

    @property
    def shown(self) -> str:
        """What a message calls it."""
        return self.name or "the text"

    @cached_property
    def suffix(self) -> str:
        """The end of its name, in small letters and before any such as `.gz`."""
        stem, suffix = splitext((self.name or "").lower())  # noqa: PTH122, since Path is slow
        return splitext(stem)[1] if suffix in _PACKED else suffix  # noqa: PTH122

    @cached_property
    def head_lines(self) -> list[str]:
        """Its first lines, without one that the end of `head` may have cut short."""
        lines = self.head.split("\n", _HEAD_LINES)
        is_whole = len(lines) <= _HEAD_LINES and len(self.head) < HEAD_LENGTH // 4
        return lines if is_whole else lines[:-1] or lines

    def lines(self) -> Iterator[str]:
        # Joined files keep their byte-order marks.
        return (line.lstrip("\ufeff") for line in split_lines(self.blocks, self.shown))

    def whole(self, limit: int, remedy: str) -> str:
        """Return all its text, for a format that cannot be read as a stream."""
        held: list[str] = []
        for block in self.blocks:
            held.append(block)
            if sum(map(len, held)) > limit:
                problem = f"There are more than {limit:,} characters, which is the limit."
                raise InputError(problem, remedy, self.name)
        return "".join(held)
