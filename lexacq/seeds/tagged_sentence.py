"""A tagged sentence, held by columns so that no reader or counter needs a step for each token."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from lexacq.corpus.decoding import MAX_LINE_LENGTH
from lexacq.errors import InputError
from lexacq.options import TagColumn

_BLANKS = b"\t\n\v\f\r\x1c\x1d\x1e\x1f "
# For each separator, the bytes that are neither it nor white space.
_LETTERS = {mark: bytes({*range(256)} - {*_BLANKS, ord(mark)}) for mark in "\t /|"}
_OTHER_BLANKS = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]")


class Range(NamedTuple):
    """A written token that stands for `words[start:stop]`, as Spanish `del` does for `de el`."""

    start: int
    stop: int
    form: str


class TaggedSentence(NamedTuple):
    """Words in NFC, with `_` for a space. A tag, lemma or feature that is not given is ""."""

    words: list[str]
    tags: list[str]
    source: str  # the name of the text
    line: int  # where it starts; for text that is not in a file, its number
    lemmas: Sequence[str] = ()  # empty if no word has one
    features: Sequence[str] = ()  # likewise
    ranges: tuple[Range, ...] = ()
    column: TagColumn | None = None  # of CoNLL-U, from which the tags came

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.words, self.tags, strict=True))

    def analyses(self) -> Iterator[tuple[str, str, str, str]]:
        """Each word with its tag, lemma and features."""
        blank = [""] * len(self.words)
        return zip(self.words, self.tags, self.lemmas or blank, self.features or blank, strict=True)


def given(cells: list[str]) -> list[str]:
    """A column with "" for each `_`, or nothing if it has only those."""
    blanks = cells.count("_")
    if blanks == len(cells) or not any(cells):
        return []
    return ["" if cell == "_" else cell for cell in cells] if blanks else cells


def cells_of(text: str, width: int, between: str = "\t", after: str = "\n") -> list[str] | None:
    """All the cells of `text`, if each row has `width` of them and none is empty or has a space."""
    marks = text.encode().translate(None, _LETTERS[between]).decode() + after
    if marks != (between * (width - 1) + after) * (len(marks) // width):
        return None
    flat = text.replace(after, between)
    if not flat or between in (flat[0], flat[-1]) or 2 * between in flat:
        return None
    return flat.split(between) if flat.isascii() or not _OTHER_BLANKS.search(flat) else None


def paragraphs(blocks: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """The stretches of text between empty lines, in NFC, each with the number of its first line."""
    number, unbroken = 1, 0
    unfinished: list[str] = []
    for block in chain(blocks, ["\n\n"]):
        unbroken = len(block.rpartition("\n")[2]) + (0 if "\n" in block else unbroken)
        if unbroken > MAX_LINE_LENGTH:
            problem = f"A line has more than {MAX_LINE_LENGTH:,} characters, which is the limit."
            raise InputError(problem, "Put each token on a line of its own.", name)
        finished, gap, rest = block.rpartition("\n\n")
        if gap:
            for text in normalize("NFC", "".join([*unfinished, finished])).split(gap):
                if filled := text.strip("\n"):
                    yield number + text.index(filled[0]), filled
                number += text.count("\n") + 2
            unfinished.clear()
        unfinished.append(rest)
