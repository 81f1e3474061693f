"""Seed words that stand where words with some other tag usually do."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexacq.arrays import Ints, Sparse
from lexacq.corpus.corpus import Corpus
from lexacq.lexicon import Lexicon
from lexacq.reviewing.examples import find_examples

COMMON_WORDS = 100
SAMPLED = 40  # occurrences of a word, so that a few common words do not define their tag
SMOOTHING = 30  # occurrences' worth of the average context, added to each tag's
OTHER_SHARE = 0.3  # of a word's occurrences, supposed to have the missing tag
LEAST_EVIDENCE = 6.0  # log likelihood ratio; docs/review.md gives the precision that it buys
WITNESSES = 3


class Flag(NamedTuple):
    """A tag that a seed word may lack."""

    tag: str
    witnesses: Ints  # the `SAMPLED` occurrences that speak most for it, by their order in the text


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


def find_missing_tags(corpus: Corpus, lexicon: Lexicon, seed_ids: Ints) -> dict[str, Flag]:
    """Map seed words to one more tag, where that would make their neighbours much likelier."""
    tags, shares = lexicon.tags, _tag_shares(corpus, lexicon)
    examples = find_examples(corpus, np.arange(corpus.boundary), each=SAMPLED, reach=1)
    # As a neighbour, a common word stands for itself and any other for its tag.
    classes = np.append(shares.argmax(axis=1), len(tags))
    common = min(COMMON_WORDS, corpus.boundary)
    classes[:common] = len(tags) + 1 + np.arange(common)
    sides = []
    for neighbours in classes[examples.windows[:, ::2]].T:
        seen = sparse.csr_array((np.ones(len(neighbours)), (neighbours, examples.owners)))
        counts = (seen @ shares).toarray() + SMOOTHING * seen.sum(axis=1)[:, None] / len(neighbours)
        sides.append((neighbours, counts / counts.sum(axis=0)))

    flagged = {}
    for word in seed_ids:
        rows = slice(*examples.starts[word : word + 2])
        left, right = (chances[neighbours[rows]] for neighbours, chances in sides)
        fit = left * right  # occurrences × tags
        own = shares.indices[slice(*shares.indptr[word : word + 2])]
        ratios = fit / fit[:, own].mean(axis=1, keepdims=True)
        evidence = np.log1p(OTHER_SHARE * (ratios - 1)).sum(axis=0)
        evidence[own] = 0
        if evidence[best := evidence.argmax()] >= LEAST_EVIDENCE:
            telling = np.argsort(-ratios[:, best], kind="stable")[:WITNESSES]
            flagged[corpus.words[word]] = Flag(tags[best], telling[ratios[telling, best] > 1])
    return flagged
