"""The seed's tag sets, counted in every pair of a cluster node and a spelling node."""

from typing import NamedTuple

import numpy as np

from lexacq.selection.candidates import FOLDS, Sample
from lexacq.selection.decisions import Space, naming_costs
from lexacq.selection.hierarchies import NO_NODE
from lexacq.support.arrays import Floats, Ints

# A pair with fewer seed words never pays for its code, and most pairs have fewer.
MIN_WORDS = 3


class Lattice(NamedTuple):
    """Pairs of nodes, parents first. A cell is a tag set that some seed word of a pair has.

    A pair has two parents, one step up either hierarchy: they are the two columns below.
    """

    cluster: Ints
    spelling: Ints
    level: Ints  # of spelling
    parents: Ints  # pairs × 2, NO_NODE at the top of a hierarchy
    splits: Ints  # pairs × 2: the parent's split that makes this pair
    naming: Floats  # pairs × 2: the cost of spelling this pair out
    first_cell: Ints  # a pair's cells run up to the next pair's first
    tag_set: Ints  # of each cell
    parent_cells: Ints  # cells × 2: the same tag set in the parents


def count_pairs(space: Space, sample: Sample) -> tuple[Lattice, Ints]:
    """Return the lattice, and folds × cells: how many of the sample's words each cell has."""
    cells, counts = _count_cells(space, sample)
    pair_of, tag_set = np.divmod(cells, len(sample.sets))
    pairs, first_cell, pair_of = np.unique(pair_of, return_index=True, return_inverse=True)
    clusters, spellings = space.clusters, space.spellings
    cluster, spelling = np.divmod(pairs, len(spellings.parent))

    above = np.column_stack(
        [
            space.key(clusters.parent[cluster], spelling),
            space.key(cluster, spellings.parent[spelling]),
        ]
    )
    at_top = np.column_stack([cluster, spelling]) == 0
    splits = np.column_stack([clusters.split[cluster], spellings.split[spelling]]) * ~at_top
    shares = np.column_stack([clusters.share[cluster], spellings.share[spelling]])
    lattice = Lattice(
        cluster,
        spelling,
        level=spellings.level[spelling],
        parents=np.where(at_top, NO_NODE, np.searchsorted(pairs, above)),
        splits=splits,
        naming=naming_costs(splits, shares),
        first_cell=np.append(first_cell, len(cells)),
        tag_set=tag_set,
        parent_cells=np.searchsorted(cells, above[pair_of] * len(sample.sets) + tag_set[:, None]),
    )
    return lattice, counts


def _count_cells(space: Space, sample: Sample) -> tuple[Ints, Ints]:
    """Go down the cluster hierarchy, following each word at each level of spelling."""
    spelling = space.spellings.nodes[:, sample.ids].ravel()
    word = np.arange(len(spelling)) % len(sample.ids)
    leaf_of, fold_of = space.leaf_of[sample.ids], sample.fold_of
    cells, counts = [], []
    for cluster_of in space.clusters.nodes:
        pair = space.key(cluster_of[leaf_of[word]], spelling)
        _, place, sizes = np.unique(pair, return_inverse=True, return_counts=True)
        kept = (pair == 0) | (pair > 0) & (sizes[place] >= MIN_WORDS)
        word, spelling, pair = word[kept], spelling[kept], pair[kept]
        if not len(word):
            break
        found, place = np.unique(pair * len(sample.sets) + sample.set_of[word], return_inverse=True)
        tally = np.bincount(place * FOLDS + fold_of[word], minlength=len(found) * FOLDS)
        cells.append(found)
        counts.append(tally.reshape(-1, FOLDS).astype(np.int32))
    order = np.argsort(every_cell := np.concatenate(cells))
    return every_cell[order], np.concatenate(counts)[order].T
