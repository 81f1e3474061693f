"""How alike two words are, by the features that refinement learns from."""

from collections.abc import Sequence

import numpy as np

from lexacq.clustering import MAX_CLUSTERS, ClusterTree, brown_tree, given_tree
from lexacq.corpus import Corpus
from lexacq.lexicon import Lexicon, nested_paths
from lexacq.options import DEFAULT_CLUSTERS
from lexacq.refinement.design import Design, design
from lexacq.refinement.features import describe
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Ints
from lexacq.support.progress import Progress

# A word is compared with this many known words, the nearest in the tree, to keep time linear.
MOST_COMPARED = 600
_BLOCK = 500


def tree_of(lexicon: Lexicon, corpus: Corpus, progress: Progress) -> ClusterTree:
    """Return the lexicon's cluster tree or, if its bit strings make none, a new one."""
    bits = [lexicon[word].cluster or None if word in lexicon else None for word in corpus.words]
    paths = sorted(set(filter(None, bits)))
    if 1 < len(paths) <= MAX_CLUSTERS and not nested_paths(paths):
        return given_tree(corpus, bits, None)
    return brown_tree(corpus, DEFAULT_CLUSTERS, progress=progress)


def word_vectors(corpus: Corpus, tree: ClusterTree, labels: Labels) -> Design:
    """Return the refiner's own view of each of `labels.words`. No tag is looked at."""
    return design(describe(corpus, tree, labels), np.arange(len(labels.words)))


def most_alike(vectors: Design, clusters: Sequence[str], known: Ints, *, each: int) -> Ints:
    """Return, for each word, the other `known` words most like it, best first."""
    each = max(0, min(each, len(known) - 1))
    alike = np.empty((len(clusters), each), dtype=np.int32)
    if not each:
        return alike
    lengths = np.sqrt(vectors.indicators.power(2).sum(axis=1) + (vectors.vectors**2).sum(axis=1))
    order = np.argsort(np.array(clusters), kind="stable")
    known_places = np.flatnonzero(np.isin(order, known))
    for start in range(0, len(order), _BLOCK):
        words = order[start : start + _BLOCK]
        middle = int(np.searchsorted(known_places, start + len(words) // 2))
        first = max(0, min(middle - MOST_COMPARED // 2, len(known) - MOST_COMPARED))
        compared = order[known_places[first : first + MOST_COMPARED]]
        cosines = vectors[words].likeness(vectors[compared]) / lengths[compared]
        cosines[words[:, None] == compared] = -np.inf
        for column in range(each):
            best = cosines.argmax(axis=1)
            alike[words, column] = compared[best]
            cosines[np.arange(len(words)), best] = -np.inf
    return alike
