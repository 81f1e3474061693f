"""Laying two taggings of one text side by side, though their tokens and sentences may differ.

The rules are those of the CoNLL 2018 shared task (Zeman et al., 2018). Two words are aligned if
they cover the same characters. Where a written token stands for several words, the words of the
whole stretch are aligned by their longest common subsequence, in lower case.
"""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

import numpy as np

from lexacq.errors import InputError
from lexacq.seeds.tagged_blocks import Block, Token, TokenCounts, TokenTable
from lexacq.seeds.tagged_sentence import Range, TaggedSentence
from lexacq.support.arrays import Ints

_SAME_TEXT = "Both must hold the same text: tag the gold CoNLL-U file itself, or its sentences."
_SHOWN = 20  # characters
_LONGEST_STRETCH = 1_000_000  # pairs of words; a real stretch has a few
_ID_BITS = 32
_LACKING = (1 << _ID_BITS - 1) - 1  # the id of a word that one text does not have

TokenPairs = Counter[tuple[Token | None, Token | None]]  # what was found, and the gold's


class _Span(NamedTuple):
    start: int
    end: int
    is_shared: bool  # with the other words of its range


class _Words:
    """Numbers the words of a table's tokens, as it grows."""

    def __init__(self, table: TokenTable) -> None:
        self._tokens, self._numbers, self._of_token = table.tokens, dict[str, int](), array("q")

    def of(self, ids: Ints) -> Ints:
        numbers, new = self._numbers, self._tokens[len(self._of_token) :]
        self._of_token.extend([numbers.setdefault(token[0], len(numbers)) for token in new])
        return np.frombuffer(self._of_token, np.int64)[ids]


class _Cursor:
    """A place between two sentences of a tagging. It passes one at a time, or many."""

    def __init__(self, blocks: Iterable[Block], words: _Words) -> None:
        self._blocks, self._words = iter(blocks), words
        self._place = 0
        self._bounds: list[int] = [0]

    def has_more(self) -> bool:
        if self._place == len(self._bounds) - 1 and (block := next(self._blocks, None)):
            self._block, self._place, self._bounds = block, 0, [0, *block.ends]
            self._block_words = self._words.of(block.ids)
        return self._place < len(self._bounds) - 1

    def words(self) -> Ints:
        """The words from here to the end of the block."""
        return self._block_words[self._bounds[self._place] :]

    def ends(self, within: int) -> set[int]:
        """After how many words, up to `within`, each sentence ends."""
        start = self._bounds[self._place]
        stop = bisect_right(self._bounds, start + within)
        return {end - start for end in self._bounds[self._place : stop]}

    def take(self, words: int) -> Ints:
        start = self._bounds[self._place]
        self._place = bisect_right(self._bounds, start + words) - 1
        return self._block.ids[start : start + words]

    def __iter__(self) -> "_Cursor":
        return self

    def __next__(self) -> TaggedSentence:
        if not self.has_more():
            raise StopIteration
        self._place += 1
        return self._block.sentence(self._place - 1)


def aligned_tokens(found: Iterable[Block], gold: Iterable[Block], table: TokenTable) -> TokenPairs:
    """Count the pairs of aligned tokens. One that has no partner is paired with None."""
    words = _Words(table)
    ours, theirs = _Cursor(found, words), _Cursor(gold, words)
    counts, alike = Counter[int](), TokenCounts()
    while any(has_more := [ours.has_more(), theirs.has_more()]):
        if all(has_more) and (size := _agreeing(ours, theirs)):
            one, other = ours.take(size), theirs.take(size)
            differs = one != other
            alike.add(one[~differs])  # most pairs, which an array counts far faster
            counts.update((one[differs] << _ID_BITS | other[differs]).tolist())
        else:
            counts.update(_passage((ours, theirs), table))
    counts.update({id << _ID_BITS | id: n for id, n in enumerate(alike.tolist()) if n})

    def token(number: int) -> Token | None:
        return None if number == _LACKING else table.tokens[number]

    split = (divmod(pair, 1 << _ID_BITS) for pair in counts)
    pairs = [(token(one), token(other)) for one, other in split]
    return Counter(dict(zip(pairs, counts.values(), strict=True)))


def _agreeing(ours: _Cursor, theirs: _Cursor) -> int:
    """How many words both blocks have alike from here, up to a sentence end that they share."""
    one, other = ours.words(), theirs.words()
    size = min(len(one), len(other))
    differs = one[:size] != other[:size]
    same = int(differs.argmax()) if differs.any() else size
    return max(ours.ends(same) & theirs.ends(same))


def _passage(streams: Sequence[Iterator[TaggedSentence]], table: TokenTable) -> list[int]:
    """Pair the tokens of the fewest whole sentences that cover the same text."""
    sides = [list(islice(stream, 1)) for stream in streams]
    # Words first: they may agree though only one side records how they were written.
    agree = _read_until_level(sides, streams, by_words=True)
    if not agree and not _read_until_level(sides, streams, by_words=False):
        raise _difference(*sides)
    found, gold = map(_joined, sides)
    ours, theirs = (dict(enumerate(map(table.__getitem__, s.analyses()))) for s in (found, gold))
    links = [(place, place) for place in ours] if agree else _links(found, gold)
    return [
        *[ours.pop(f) << _ID_BITS | theirs.pop(g) for f, g in links],
        *[one << _ID_BITS | _LACKING for one in ours.values()],
        *[_LACKING << _ID_BITS | other for other in theirs.values()],
    ]


def _read_until_level(
    sides: Sequence[list[TaggedSentence]],
    streams: Sequence[Iterator[TaggedSentence]],
    *,
    by_words: bool,
) -> bool:
    """Add sentences to the side that lags until both end together. False once they differ."""

    def units(sentence: TaggedSentence) -> Iterable[str]:
        return sentence.words if by_words else _characters(sentence)

    unmatched = [list(chain.from_iterable(map(units, side))) for side in sides]
    matched = [0, 0]
    while True:
        (one, other), (first, second) = unmatched, matched
        size = min(len(one) - first, len(other) - second)
        if one[first : first + size] != other[second : second + size]:
            return False
        matched = [first + size, second + size]
        lagging = [side for side in (0, 1) if matched[side] == len(unmatched[side])]
        if len(lagging) == 2:
            return all(sides)
        (side,) = lagging
        if (sentence := next(streams[side], None)) is None:
            return False
        sides[side].append(sentence)
        unmatched[side], matched[side] = list(units(sentence)), 0


def _tokens(sentence: TaggedSentence) -> Iterator[tuple[str, int]]:
    """The written tokens without their spaces, each with its number of words if it is a range."""
    place = 0
    for start, stop, form in (*sentence.ranges, (len(sentence.words), 0, "")):
        yield from ((word.replace("_", ""), 0) for word in sentence.words[place:start])
        if form:
            yield form.replace("_", ""), stop - start
        place = stop


def _characters(sentence: TaggedSentence) -> str:
    return "".join(token for token, _ in _tokens(sentence))


def _joined(sentences: list[TaggedSentence]) -> TaggedSentence:
    if len(sentences) == 1:
        return sentences[0]
    rows = chain.from_iterable(sentence.analyses() for sentence in sentences)
    words, tags, lemmas, features = map(list, zip(*rows, strict=True))
    starts = accumulate((len(sentence.words) for sentence in sentences), initial=0)
    ranges = tuple(
        Range(before + start, before + stop, form)
        for sentence, before in zip(sentences, starts, strict=False)
        for start, stop, form in sentence.ranges
    )
    first = sentences[0]
    return TaggedSentence(words, tags, first.source, first.line, lemmas, features, ranges)


def _spans(sentence: TaggedSentence) -> list[_Span]:
    spans, end = [], 0
    for token, words in _tokens(sentence):
        start, end = end, end + len(token)
        spans += [_Span(start, end, words > 0)] * max(words, 1)
    return spans


def _links(found: TaggedSentence, gold: TaggedSentence) -> list[tuple[int, int]]:
    ours, theirs = _spans(found), _spans(gold)
    links: list[tuple[int, int]] = []
    f = g = 0
    while f < len(ours) and g < len(theirs):
        one, other = ours[f], theirs[g]
        if one.is_shared or other.is_shared:
            # A plain word that starts before the range is no part of the stretch.
            f_start = f + (not one.is_shared and one.start < other.start)
            g_start = g + (not other.is_shared and other.start < one.start)
            end = other.end if other.is_shared else one.end
            f, g = _end_of_stretch(ours, theirs, f_start, g_start, end)
            if (f - f_start) * (g - g_start) > _LONGEST_STRETCH:
                problem = "The ranges here overlap those of the gold for over a thousand words."
                raise InputError(problem, _SAME_TEXT, found.source, found.line)
            common = _common_subsequence(found.words[f_start:f], gold.words[g_start:g])
            links += [(f_start + i, g_start + j) for i, j in common]
        elif one == other:
            links.append((f, g))
            f, g = f + 1, g + 1
        elif other.start <= one.start:
            g += 1
        else:
            f += 1
    return links


def _end_of_stretch(
    ours: list[_Span], theirs: list[_Span], f: int, g: int, end: int
) -> tuple[int, int]:
    """Pass the words before character `end`, which each range that is passed may put later."""

    def is_inside(spans: list[_Span], place: int) -> bool:
        if place == len(spans):
            return False
        return spans[place].start < end if spans[place].is_shared else spans[place].end <= end

    while is_inside(ours, f) or is_inside(theirs, g):
        if g < len(theirs) and (f == len(ours) or theirs[g].start <= ours[f].start):
            passed, g = theirs[g], g + 1
        else:
            passed, f = ours[f], f + 1
        end = max(end, passed.end) if passed.is_shared else end
    return f, g


def _common_subsequence(found: list[str], gold: list[str]) -> Iterator[tuple[int, int]]:
    found, gold = ([word.replace("_", "").lower() for word in words] for words in (found, gold))
    longest = [[0] * (len(gold) + 1) for _ in range(len(found) + 1)]  # of the words from here on
    for f in reversed(range(len(found))):
        for g in reversed(range(len(gold))):
            both = longest[f + 1][g + 1] + (found[f] == gold[g])
            longest[f][g] = max(both, longest[f + 1][g], longest[f][g + 1])
    f = g = 0
    while f < len(found) and g < len(gold):
        if found[f] == gold[g]:
            yield f, g
            f, g = f + 1, g + 1
        elif longest[f][g] == longest[f][g + 1]:
            g += 1
        else:
            f += 1


def _difference(found: list[TaggedSentence], gold: list[TaggedSentence]) -> InputError:
    """Say where the characters part."""
    one, other = ("".join(map(_characters, side)) for side in (found, gold))
    shorter = min(len(one), len(other))
    same = next((place for place in range(shorter) if one[place] != other[place]), shorter)

    def rest(side: list[TaggedSentence]) -> tuple[str, str, int] | None:
        ends = list(accumulate(len(_characters(sentence)) for sentence in side))
        if (place := bisect_right(ends, same)) == len(side):
            return None
        sentence, offset = side[place], same - (ends[place - 1] if place else 0)
        tokens = [token for token, _ in _tokens(sentence)]
        first = bisect_right(list(accumulate(map(len, tokens))), offset)
        return " ".join(tokens[first:])[:_SHOWN], sentence.source, sentence.line

    ours, theirs = rest(found), rest(gold)
    if ours and theirs:
        problem = f"{ours[0]!r} stands where {theirs[1]}, line {theirs[2]}, has {theirs[0]!r}."
        return InputError(problem, _SAME_TEXT, *ours[1:])
    last = (found or gold)[-1]
    text, source, line = ours or theirs or (last.words[0], last.source, last.line)
    problem = f"The {'tagged' if theirs or not found else 'gold'} text has ended before {text!r}."
    return InputError(problem, _SAME_TEXT, source, line)
