"""A lexicon as rows of tag shares, for any word."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexacq.corpus import Corpus, clean_word
from lexacq.lexicon import Entry, Lexicon
from lexacq.support.arrays import Ints, Sparse
from lexacq.support.rows import normalised, with_rows
from lexacq.support.spelling import fold, plain_apostrophes
from lexacq.tagging.guessing import Guesser

LEAST_SHARE = 1e-4  # a tag whose share was rounded to 0 is still allowed


class Found(NamedTuple):
    shares: Sparse  # a row for each word: each tag's share of its tokens
    seeds: Ints  # the rows of words whose tags a person gave
    plain: Ints  # the rows of those that have no probabilities, and so equal shares
    guessed: Ints  # the rows of words that the lexicon lacks


class Lookup:
    """Looks a word up as written, then in its other spellings, and then guesses."""

    def __init__(self, lexicon: Lexicon, corpus: Corpus) -> None:
        self._words, self._tokenizer = list(lexicon), corpus.tokenizer
        counts = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
        self._counts = np.array([counts.get(word, 0) for word in self._words])
        self._rows = {word: row for row, word in enumerate(self._words)}
        entries = lexicon.entries.values()
        allowed = [_allowed_tags(entry) for entry in entries]
        self.tags = tuple(sorted({tag for shares in allowed for tag in shares}))
        columns = {tag: column for column, tag in enumerate(self.tags)}
        cells = (
            np.maximum([share for shares in allowed for share in shares.values()], LEAST_SHARE),
            [columns[tag] for shares in allowed for tag in shares],
            np.cumsum([0, *map(len, allowed)]),
        )
        self._shares = normalised(sparse.csr_array(cells, shape=(len(allowed), len(columns))))
        self._plain = np.array([not _has_shares(entry) for entry in entries])
        self._seeds = self._plain | [entry.source == "seed" for entry in entries]

    def look_up(self, words: Sequence[str]) -> Found:
        rows = np.array([self._find(word) for word in words], int)
        shares, guessed = self._shares[rows], np.flatnonzero(rows < 0)
        if len(guessed):
            guesses = self._guesser.guess([words[place] for place in guessed.tolist()])
            shares = with_rows(shares, guessed, guesses)
        seeds, plain = (np.flatnonzero(of[rows] & (rows >= 0)) for of in (self._seeds, self._plain))
        return Found(shares, seeds, plain, guessed)

    def _find(self, word: str) -> int:
        if word in self._rows:
            return self._rows[word]
        return self._variants.get(plain_apostrophes(word), self._variants.get(fold(word), -1))

    @cached_property
    def _variants(self) -> dict[str, int]:
        """Rows by simplified spelling. Letter case is kept where it can be; earlier words win."""
        rows = [(clean_word(word, self._tokenizer), row) for word, row in self._rows.items()][::-1]
        return {simplify(word): row for simplify in (fold, plain_apostrophes) for word, row in rows}

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self._words, self._shares, self._counts)


def _allowed_tags(entry: Entry) -> Mapping[str, float]:
    """Return the tags that a tagger may give a word, with their shares: equal ones if unknown."""
    if not _has_shares(entry):
        return dict.fromkeys(entry.tags, 1 / len(entry.tags))
    if entry.source == "seed":
        return {tag: entry.probabilities[tag] for tag in entry.tags}
    return entry.probabilities


def _has_shares(entry: Entry) -> bool:
    return all(map(entry.probabilities.__contains__, entry.tags))
