"""Seed words that stand where words with some other tag do, and resemble such words."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexacq.annotation.examples import find_examples
from lexacq.corpus import Corpus
from lexacq.features import ridge
from lexacq.features.kernel import FeatureMatrix
from lexacq.features.text import Vectors
from lexacq.lexicon import Lexicon
from lexacq.support.arrays import Floats, Ints, Sparse

COMMON_WORDS = 100  # as a neighbour, each of these stands for itself, and any other for its tag
SAMPLED = 40  # occurrences of a word, so that a few common words do not define their tag
SMOOTHING = 30  # occurrences' worth of the average context, added to each tag's
OTHER_SHARE = 0.3  # of a word's occurrences, supposed to have the missing tag
FOLDS = 10  # a word is judged without itself, and without the rest of its fold
WITNESSES = 3

# The log odds that a tag is missing, by logistic regression on seeds with tags taken away.
BASE_ODDS, BY_SIMILARITY, BY_NEIGHBOURS, BY_COUNT = -5.8, 7.3, 0.17, 0.5
LEAST_ODDS = -0.7  # one chance in three


class Flag(NamedTuple):
    """A tag that a seed word may lack."""

    tag: str
    witnesses: Ints  # the `SAMPLED` occurrences that speak most for it, by their order in the text


def find_missing_tags(corpus: Corpus, lexicon: Lexicon, vectors: Vectors) -> dict[str, Flag]:
    """Map seed words to a tag that they may lack. `vectors` starts with the corpus's words."""
    seed_ids = np.flatnonzero([w in lexicon and lexicon[w].source == "seed" for w in corpus.words])
    if not len(seed_ids):
        return {}
    tags, shares = lexicon.tags, _tag_shares(corpus, lexicon)
    taught = shares[seed_ids].toarray() > 0
    expected = _expected_tags(vectors[seed_ids], taught.astype(np.float32))
    starts, sides = _neighbours(corpus, shares)
    flagged = {}
    for word, own, similarity in zip(seed_ids.tolist(), taught, expected, strict=True):
        rows = slice(*starts[word : word + 2])
        left, right = (chances[neighbours[rows]] for neighbours, chances in sides)
        fit = left * right  # occurrences × tags
        ratios = fit / fit[:, own].mean(axis=1, keepdims=True)
        evidence = np.log1p(OTHER_SHARE * (ratios - 1)).sum(axis=0)
        odds = BY_SIMILARITY * similarity + BY_NEIGHBOURS * np.arcsinh(evidence)
        odds += BASE_ODDS + BY_COUNT * np.log(corpus.counts[word])
        odds[own | (evidence <= 0)] = -np.inf
        if odds[best := odds.argmax()] >= LEAST_ODDS:
            telling = np.argsort(-ratios[:, best], kind="stable")[:WITNESSES]
            flagged[corpus.words[word]] = Flag(tags[best], telling[ratios[telling, best] > 1])
    return flagged


def _tag_shares(corpus: Corpus, lexicon: Lexicon) -> Sparse:
    """Share each corpus word equally among its tags."""
    column = {tag: place for place, tag in enumerate(lexicon.tags)}
    sets = [lexicon[word].tags if word in lexicon.entries else () for word in corpus.words]
    sizes = np.array([len(tags) for tags in sets])
    columns = [column[tag] for tags in sets for tag in tags]
    return sparse.csr_array(
        (1 / np.repeat(sizes, sizes), columns, np.concatenate([[0], np.cumsum(sizes)])),
        shape=(len(sets), len(column)),
    )


def _expected_tags(seed: FeatureMatrix, taught: Floats) -> Floats:
    """Return how strongly the other seed words would give each one each tag, from about 0 to 1."""
    places = np.arange(len(seed))
    folds: list[Ints] = [places[first::FOLDS] for first in places[:FOLDS]]
    expected = np.empty_like(taught)
    for first, duals in enumerate(ridge.fit(seed, taught, folds)):
        expected[first::FOLDS] = seed.regression(places, duals)(slice(first, None, FOLDS))
    return expected


def _neighbours(corpus: Corpus, shares: Sparse) -> tuple[Ints, list[tuple[Ints, Floats]]]:
    """Sample every word's occurrences, and return where each word's start.

    With that come, for each side, the occurrences' neighbours and P(neighbour | tag).
    """
    examples = find_examples(corpus, np.arange(corpus.boundary), each=SAMPLED, reach=1)
    tags, common = shares.shape[1], min(COMMON_WORDS, corpus.boundary)
    classes = np.append(shares.argmax(axis=1), tags)
    classes[:common] = tags + 1 + np.arange(common)
    sides = []
    for neighbours in classes[examples.windows[:, ::2]].T:
        seen = sparse.csr_array((np.ones(len(neighbours)), (neighbours, examples.owners)))
        counts = (seen @ shares).toarray() + SMOOTHING * seen.sum(axis=1)[:, None] / len(neighbours)
        sides.append((neighbours, counts / counts.sum(axis=0)))
    return examples.starts, sides
