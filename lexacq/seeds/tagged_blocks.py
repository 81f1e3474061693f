"""Many tagged sentences at once, as an array of ids into a table of their different tokens.

A text repeats its tokens, so each is parsed, counted and formatted once, however often it occurs.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import accumulate, chain, groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from lexacq.corpus.decoding import MAX_LINE_LENGTH
from lexacq.errors import InputError
from lexacq.seeds.tagged_sentence import Range, TaggedSentence
from lexacq.support.arrays import Ints

Token: TypeAlias = tuple[str, str, str, str]  # a word, its tag, its lemma and its features

# These stand among the ids, for what is written between tokens and for what cannot be read.
BREAK, FAULT = -1, -2
_PACKED = 1000  # sentences to a block


class TokenTable(dict[Token, int]):
    """Numbers tokens in order of first appearance, as they are looked up."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self._spellings: dict[Hashable, _Spellings] = {}

    def __missing__(self, token: Token) -> int:
        self[token] = number = len(self.tokens)
        self.tokens.append(token)
        return number

    def number(self, written: list[str], parse: Callable[..., Token | None], *how: Any) -> Ints:
        """The id of `parse(item, *how)` for each item: BREAK for None, and FAULT for an error."""
        known = self._spellings.setdefault((parse, how), _Spellings(self, parse, how))
        ids = itemgetter(*written, written[0])(known)  # the fastest way; two keys make it a tuple
        return np.fromiter(ids, np.int64, len(written))


class _Spellings(dict[str, int]):
    def __init__(self, table: TokenTable, parse: Callable[..., Token | None], how: Any) -> None:
        self._table, self._parse, self._how = table, parse, how

    def __missing__(self, written: str) -> int:
        try:
            token = self._parse(written, *self._how)
        except InputError:
            return FAULT
        number = BREAK if token is None else self._table[token]
        if token or len(written) < 2:  # comments seldom recur
            self[written] = number
        return number


class TokenCounts:
    """Counts the ids of a table that is still growing."""

    def __init__(self) -> None:
        self._counts = np.zeros(0, np.int64)

    def add(self, ids: Ints) -> None:
        if (needed := int(ids.max(initial=-1)) + 1) > len(self._counts):
            self._counts = np.append(self._counts, np.zeros(needed, np.int64))
        np.add.at(self._counts, ids, 1)

    def tolist(self) -> list[int]:
        """The count of each id, and perhaps zeros after them."""
        return list(self._counts.tolist())


class Block(NamedTuple):
    """Whole sentences of one text. None is empty."""

    table: TokenTable
    ids: Ints
    ends: list[int]  # where each sentence ends in `ids`
    lines: list[int]  # where each starts in the text
    source: str
    ranges: Mapping[int, tuple[Range, ...]] = {}  # by sentence

    def sentence(self, place: int) -> TaggedSentence:
        ids = self.ids[self.ends[place - 1] if place else 0 : self.ends[place]].tolist()
        words, tags, lemmas, features = zip(*map(self.table.tokens.__getitem__, ids), strict=True)
        analysis = (list(cells) if any(cells) else () for cells in (lemmas, features))
        line, ranges = self.lines[place], self.ranges.get(place, ())
        return TaggedSentence(
            list(words), list(tags), self.source, line, next(analysis), next(analysis), ranges
        )


# What a reader yields: blocks where it can, and otherwise a sentence at a time.
Part: TypeAlias = Block | TaggedSentence


def as_sentences(parts: Iterable[Part]) -> Iterator[TaggedSentence]:
    for part in parts:
        yield from map(part.sentence, range(len(part.ends))) if isinstance(part, Block) else [part]


def as_blocks(parts: Iterable[Part], table: TokenTable) -> Iterator[Block]:
    for (kind, source), run in groupby(parts, lambda part: (type(part), part.source)):
        if kind is Block:
            yield from cast(Iterator[Block], run)
            continue
        while batch := list(islice(cast(Iterator[TaggedSentence], run), _PACKED)):
            tokens = chain.from_iterable(sentence.analyses() for sentence in batch)
            ids = np.fromiter(map(table.__getitem__, tokens), np.int64)
            ends = list(accumulate(len(sentence.words) for sentence in batch))
            ranges = {place: one.ranges for place, one in enumerate(batch) if one.ranges}
            yield Block(table, ids, ends, [sentence.line for sentence in batch], source, ranges)


def between_breaks(table: TokenTable, ids: Ints, lines: Ints, name: str) -> Iterator[Block]:
    """Make a sentence of each run of tokens, given the line of each id."""
    is_token = ids != BREAK
    edges = np.flatnonzero(np.diff(is_token, prepend=False, append=False))
    if len(edges):
        ends = np.cumsum(edges[1::2] - edges[::2])
        yield Block(table, ids[is_token], ends.tolist(), lines[edges[::2]].tolist(), name)


def stretches(blocks: Iterable[str], gap: str, name: str) -> Iterator[tuple[int, str]]:
    """Cut a text afresh so that each stretch ends with `gap`, and number their first lines."""
    number, unbroken = 1, 0
    unfinished: list[str] = []
    for block in chain(blocks, [gap]):
        unbroken = len(block) - 1 - block.rfind("\n") + (0 if "\n" in block else unbroken)
        if unbroken > MAX_LINE_LENGTH:
            problem = f"A line has more than {MAX_LINE_LENGTH:,} characters, which is the limit."
            raise InputError(problem, "Put each sentence or token on a line of its own.", name)
        finished, found, rest = block.rpartition(gap)
        if found:
            text = "".join([*unfinished, finished, gap])
            yield number, text
            number += text.count("\n")
            unfinished.clear()
        unfinished.append(rest)
