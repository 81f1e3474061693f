"""Sources: how often a word is used, beside which words, and in which Brown cluster."""

import numpy as np

from lexacq.features.vocabulary import Vocabulary
from lexacq.support.arrays import Blocks, Ints, Sparse
from lexacq.support.matrices import incidence, one_hot, scale_rows, soft_bins, unit_rows
from lexacq.support.threads import parallel_values


def neighbouring_words(vocabulary: Vocabulary, _: object) -> Blocks:
    frequency = soft_bins(np.log(vocabulary.members @ vocabulary.counts + 0.5), 0.8)
    return _by_side(vocabulary, {"word": vocabulary.form_of}) | {"frequency": frequency}


def neighbouring_clusters(vocabulary: Vocabulary, _: object) -> Blocks:
    return _by_side(vocabulary, vocabulary.clusters)


def own_clusters(vocabulary: Vocabulary, _: object) -> Blocks:
    counts = vocabulary.counts
    trust = counts / (counts + 1)  # a word seen once is in its cluster half by chance
    return {
        name: scale_rows(incidence(np.arange(len(cluster_of)), cluster_of, len(counts)), trust)
        for name, cluster_of in vocabulary.clusters.items()
    }


def _by_side(vocabulary: Vocabulary, groupings: dict[str, Ints]) -> Blocks:
    pairs = {
        f"{side} {name}": (counts, group_of)
        for side, counts in vocabulary.form_neighbours.items()
        for name, group_of in groupings.items()
    }
    return parallel_values(lambda pair: grouped(*pair), pairs)


def grouped(neighbours: Sparse, group_of: Ints) -> Sparse:
    """Describe words by the groups that their neighbours are in. The boundary is a group too."""
    groups = one_hot(np.r_[group_of[: neighbours.shape[1] - 1], -1])
    return unit_rows((neighbours @ groups).sqrt(), damping=1)
