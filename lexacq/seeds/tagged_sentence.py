"""A tagged sentence, held by columns so that no reader or counter needs a step for each token."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexacq.options import TagColumn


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
