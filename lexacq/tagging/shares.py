"""Which of an ambiguous word's tags is the usual one. A seed lists the tags but does not say.

EM answers badly: it hands a frequent word's tokens to whichever tag has least else to do. Here a
word is judged by the words that are used like it, by kernel ridge regression that leaves it out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexacq.arrays import Floats, Ints, Sparse
from lexacq.corpus import Corpus
from lexacq.spelling import fold
from lexacq.tagging.rows import normalised, with_boundary, with_rows

# The weights are those that best predict the true shares, over the ten languages.
MOST_TEACHERS = 1000  # the regression takes their number cubed
CONTEXT_WORDS = 1000
RIDGE = 0.05
TAG_SHARPNESS = 4.0  # how fast likeness falls as the neighbours' tags differ
SAME_FORM = 0.25  # the likeness of words that differ only in letter case
FLOOR = 0.1  # of a score: a listed tag is never ruled out
SHARPNESS = 0.23  # the power of the odds, for each unit of log count
POPULARITY_POWER = 0.6  # a tag that many words have is more often a stray use
_BLOCK = 2000  # words judged at once


class _Usage(NamedTuple):
    """How some words are used. The rows of the first two have length 1."""

    neighbours: Floats
    neighbour_tags: Floats
    forms: NDArray[np.object_]


def estimate_shares(corpus: Corpus, shares: Sparse, listed: Ints) -> Sparse:
    """Share out the tokens of the `listed` words, whose tag sets are known, among their tags.

    `shares` is a CSR array of the corpus's words × tags, with no empty row. Only the cells, and
    not the values, of the listed rows matter. `listed` holds word ids in ascending order.
    """
    sets = normalised(shares[listed].sign())
    shares = with_rows(shares, listed, sets)
    ambiguous = listed[np.diff(sets.indptr) > 1]
    if not len(ambiguous):
        return shares
    tags = with_boundary(shares)
    teachers, even = listed[:MOST_TEACHERS], sets[:MOST_TEACHERS].toarray()
    taught = _usage(corpus, tags, teachers)
    inverse = np.linalg.inv(_likeness(taught, taught) + RIDGE * np.eye(len(teachers)))
    # A tag gains both by its share among like words, and by how few of them lack it.
    targets = np.hstack([even, even > 0])
    dual = inverse @ targets
    popularity = corpus.counts[teachers] ** 0.25 @ even + 1

    def share_out(words: Ints, scores: Floats) -> Sparse:
        share, present = np.hsplit(scores.clip(0, 1), 2)
        odds = (share + FLOOR) / (1 - present + FLOOR) / popularity**POPULARITY_POWER
        # A rare word cannot be lopsided, since each of its tags must have had a token.
        sharpness = SHARPNESS * np.log(corpus.counts[words])
        return sparse.csr_array(shares[words].sign() * odds ** sharpness[:, None])

    rows = [share_out(teachers, targets - dual / inverse.diagonal()[:, None])]
    others = ambiguous[ambiguous > teachers[-1]]
    for start in range(0, len(others), _BLOCK):
        words = others[start : start + _BLOCK]
        rows.append(share_out(words, _likeness(_usage(corpus, tags, words), taught) @ dual))
    return with_rows(shares, np.r_[teachers, others], normalised(sparse.vstack(rows)))


def _usage(corpus: Corpus, tags: Sparse, words: Ints) -> _Usage:
    sides = corpus.bigrams[words], corpus.bigrams[:, words].T
    context_words = np.r_[: min(CONTEXT_WORDS, corpus.boundary), corpus.boundary]
    return _Usage(
        _unit_rows([side[:, context_words] for side in sides]),
        _unit_rows([side @ tags for side in sides]),
        np.array([fold(corpus.words[word]) for word in words], object),
    )


def _unit_rows(sides: list[Sparse]) -> Floats:
    counts = [side.toarray() for side in sides]
    shares = [side / np.maximum(side.sum(axis=1, keepdims=True), 1) for side in counts]
    return np.sqrt(np.hstack(shares) / len(sides))


def _likeness(these: _Usage, those: _Usage) -> Floats:
    by_words = (these.neighbours @ those.neighbours.T + 1) / 2
    by_tags = np.exp(TAG_SHARPNESS * (these.neighbour_tags @ those.neighbour_tags.T - 1))
    likeness: Floats = by_words * by_tags + SAME_FORM * (these.forms[:, None] == those.forms)
    return likeness
