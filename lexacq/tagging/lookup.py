"""A lexicon as rows of tag shares, for any word."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexacq.corpus import Corpus
from lexacq.lexicon import Entry, Lexicon
from lexacq.support.arrays import Bools, Sparse
from lexacq.support.rows import from_mappings, normalised, with_rows
from lexacq.tagging.guessing import Guesser
from lexacq.tagging.index import ABSENT, Index

LEAST_SHARE = 1e-4  # a tag whose share was rounded to 0 is still allowed


class Found(NamedTuple):
    """What a lexicon says of some words, which are the rows."""

    tags: tuple[str, ...]
    shares: Sparse  # each tag's share of a word's tokens
    seeds: Bools  # whether a person gave its tags
    bound: Bools  # whether they were given as all of its tags
    plain: Bools  # whether it has no probabilities, and so equal shares
    guessed: Bools  # whether the lexicon lacks it
    closed: Bools  # of the tags: whether the build kept each for its seed words


def look_up(
    words: Sequence[str], lexicon: Lexicon, corpus: Corpus, more_tags: Collection[str] = ()
) -> Found:
    """Look each word up as written, then in its other spellings, and then guess."""
    entries, known = lexicon.entries.values(), list(lexicon)
    allowed = [_allowed_tags(entry) for entry in entries]
    tags = tuple(sorted(set(more_tags).union(*allowed)))
    table = from_mappings(allowed, tags)
    table.data = table.data.clip(LEAST_SHARE)
    table = normalised(table)
    index = Index(known, corpus.tokenizer, corpus.spelling)
    rows = np.array([index.find(word) for word in words], int)
    shares, guessed = table[rows], rows == ABSENT
    if guessed.any():
        places = np.flatnonzero(guessed)
        counts = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
        guesser = Guesser(known, table, np.array([counts.get(word, 0) for word in known]))
        guesses = guesser.guess([words[place] for place in places.tolist()])
        shares = with_rows(shares, places, guesses.as_array(len(tags)))
    shares.sort_indices()
    plain = np.array([not _has_shares(entry) for entry in entries])
    seeds = plain | [entry.source == "seed" for entry in entries]
    bound = seeds & [entry.listed for entry in entries]
    seeds, bound, plain = (of[rows] & ~guessed for of in (seeds, bound, plain))
    closed = np.isin(tags, lexicon.record.settings.closed_tags if lexicon.record else ())
    return Found(tags, shares, seeds, bound, plain, guessed, closed)


def _allowed_tags(entry: Entry) -> Mapping[str, float]:
    """Return the tags that a tagger may give a word, with their shares: equal ones if unknown."""
    if not _has_shares(entry):
        return dict.fromkeys(entry.tags, 1 / len(entry.tags))
    if entry.source == "seed" and entry.listed:
        return {tag: entry.probabilities[tag] for tag in entry.tags}
    return entry.probabilities


def _has_shares(entry: Entry) -> bool:
    return all(map(entry.probabilities.__contains__, entry.tags))
