"""Laying two taggings of one text side by side, though their tokens and sentences may differ.

The rules are those of the CoNLL 2018 shared task (Zeman et al., 2018). Two words are aligned if
they cover the same characters. Where a written token stands for several words, the words of the
whole stretch are aligned by their longest common subsequence, in lower case.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from lexacq.errors import InputError
from lexacq.seeds.tagged_sentence import Range, TaggedSentence

_SAME_TEXT = "Both must hold the same text: tag the gold CoNLL-U file itself, or its sentences."
_SHOWN = 20  # characters
_LONGEST_STRETCH = 1_000_000  # pairs of words; a real stretch has a few


class Passage(NamedTuple):
    """Whole sentences of each tagging, joined, that cover the same text."""

    found: TaggedSentence
    gold: TaggedSentence
    links: list[tuple[int, int]] | None  # the places of aligned words; None if all words agree


class _Span(NamedTuple):
    start: int
    end: int
    is_shared: bool  # with the other words of its range


def passages(found: Iterable[TaggedSentence], gold: Iterable[TaggedSentence]) -> Iterator[Passage]:
    streams = iter(found), iter(gold)
    while True:
        one, other = next(streams[0], None), next(streams[1], None)
        if one and other and one.words == other.words:
            yield Passage(one, other, None)
        elif one or other:
            yield _passage(([one] if one else [], [other] if other else []), streams)
        else:
            return


def _passage(
    sides: tuple[list[TaggedSentence], list[TaggedSentence]],
    streams: Sequence[Iterator[TaggedSentence]],
) -> Passage:
    # Words first: they may agree though only one side records how they were written.
    if _read_until_level(sides, streams, by_words=True):
        return Passage(_joined(sides[0]), _joined(sides[1]), None)
    if not _read_until_level(sides, streams, by_words=False):
        raise _difference(*sides)
    found, gold = map(_joined, sides)
    return Passage(found, gold, _links(found, gold))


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
