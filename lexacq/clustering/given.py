"""A tree that was made earlier, fitted to the corpus in hand."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lexacq.clustering.brown import Clustering
from lexacq.clustering.merging import loss, merge
from lexacq.clustering.tree import ClusterTree, forks_between
from lexacq.clustering.window import FIRST, Window, borrow
from lexacq.corpus.corpus import Corpus
from lexacq.support.arrays import Ints
from lexacq.support.compiling import compiled


def given_tree(
    corpus: Corpus, bits: Sequence[str | None], forks: Sequence[str] | None
) -> ClusterTree:
    """Make the tree in which each word of `corpus` has the path that `bits` gives it.

    A word whose path is None joins the leaf where it loses the least mutual information.
    Without `forks`, the order of merging is recovered from the corpus.
    """
    paths = sorted({path for path in bits if path is not None})
    number = {path: leaf for leaf, path in enumerate(paths)}
    leaf_of = np.array([-1 if path is None else number[path] for path in bits])
    lacking = np.flatnonzero(leaf_of < 0)
    if len(lacking) or forks is None:
        # Each leaf enters the window as one word, ahead of the words that have none.
        leaf_of[lacking] = len(paths) + np.arange(len(lacking))
        clustering = _pooled(corpus, leaf_of, len(paths))
        clustering.add_words(keep_clusters=True)
        leaf_of[lacking] = clustering.merges[: len(lacking), 0]
        forks = _recover_order(clustering.window, paths) if forks is None else forks
    return ClusterTree.from_forks(leaf_of, paths, forks)


def _pooled(corpus: Corpus, pool_of: Ints, clusters: int) -> Clustering:
    """Prepare to cluster a text in which the words of each pool are one word."""
    counts = np.bincount(pool_of, corpus.counts).astype(np.int64)
    pools = np.append(pool_of, len(counts))  # the boundary stays last
    members = sparse.csr_array((np.ones_like(pools), (np.arange(len(pools)), pools)))
    return Clustering(counts, members.T @ corpus.bigrams @ members, clusters)


def _recover_order(window: Window, paths: Sequence[str]) -> list[str]:
    """Merge siblings, least loss first, and return their forks in that order."""
    forks = forks_between(paths)
    depths = np.array([len(fork) for fork in forks])
    slots = FIRST + np.arange(len(paths))
    order = []
    while forks:
        # Two nodes are siblings when the fork between them is deeper than those on either side.
        around = np.pad(depths, 1, constant_values=-1)
        gaps = np.flatnonzero((depths > around[:-2]) & (depths > around[2:]))
        gap = gaps[_merge_best_of(window, slots[gaps], slots[gaps + 1])]
        order.append(forks.pop(gap))
        depths, slots = np.delete(depths, gap), np.delete(slots, gap + 1)
    return order


@compiled
def _merge_best_of(window: Window, lefts: Ints, rights: Ints) -> int:
    window, best, least = borrow(window), 0, np.inf
    for i in range(len(lefts)):
        lost = loss(window, lefts[i], rights[i])
        if lost < least:
            best, least = i, lost
    merge(window, lefts[best], rights[best])
    return best
