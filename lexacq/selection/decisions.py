"""Decision trees over clusters and spelling, and the code whose length is their cost.

The code spells out, for each node, its action, its tag set and which of its children follow.
Each is a choice from a distribution that the raw text fixes, so Kraft's inequality holds.
"""

from dataclasses import dataclass

import numpy as np

from lexacq.selection.hierarchies import (
    BY_CLUSTER,
    LETTERS,
    NO_NODE,
    STOP,
    Hierarchy,
    next_level,
)
from lexacq.selection.priors import sequence_cost
from lexacq.support.arrays import Floats, Ints

# The chance that a node which splits keeps its parent's tag set, and so need not name one.
KEEP = 0.7
# A split spells out each child with chance 1 - exp(-rate × share), so that a common affix is
# cheaper than a rare one. The rates are in the order of the splits.
RATES = np.array([1.5, 4.0, 3.0, 3.0])

# The chances of the actions at each level of spelling:
#          cluster, shape, ending, beginning, stop
_ALL_WORDS = [0.50, 0.30, 0.00, 0.00, 0.20]
_SHAPE = [0.30, 0.00, 0.20, 0.20, 0.30]
_ENDING = [0.15, 0.00, 0.25, 0.00, 0.60]
_BEGINNING = [0.15, 0.00, 0.00, 0.25, 0.60]
_LAST_LETTER = [0.20, 0.00, 0.00, 0.00, 0.80]
_ENDINGS = [_ENDING] * (LETTERS - 1) + [_LAST_LETTER]
_BEGINNINGS = [_BEGINNING] * (LETTERS - 1) + [_LAST_LETTER]
ACTIONS = np.array([_ALL_WORDS, _SHAPE, *_ENDINGS, *_BEGINNINGS])


@dataclass(frozen=True, eq=False)
class DecisionTree:
    """The nodes that are spelled out, the root first. A word takes the last one it reaches."""

    cluster: Ints  # a node of the cluster hierarchy
    spelling: Ints  # a node of the spelling hierarchy
    parent: Ints  # the root is its own parent
    action: Ints
    tag_set: Ints


@dataclass(frozen=True, eq=False)
class Space:
    """All that a decision tree can ask about a word."""

    clusters: Hierarchy
    spellings: Hierarchy
    leaf_of: Ints  # word id -> item of `clusters`

    def key(self, cluster: Ints, spelling: Ints) -> Ints:
        """Number pairs of nodes so that parents come first. A pair with NO_NODE is negative."""
        return cluster.astype(np.int64) * len(self.spellings.parent) + spelling

    def reach(self, tree: DecisionTree, ids: Ints) -> Ints:
        """Return the node of `tree` at which each of these words comes to rest."""
        keys = self.key(tree.cluster, tree.spelling)
        order = np.argsort(keys)
        node_of = np.zeros(len(ids), np.intp)
        moving = np.arange(len(ids))
        while len(moving := moving[tree.action[node_of[moving]] != STOP]):
            node, word = node_of[moving], ids[moving]
            by_cluster = tree.action[node] == BY_CLUSTER
            depth = self.clusters.level[tree.cluster[node]] + by_cluster
            level = self.spellings.level[tree.spelling[node]]
            level = np.where(by_cluster, level, next_level(level, tree.action[node]))
            cluster = self.clusters.nodes[depth, self.leaf_of[word]]
            wanted = self.key(cluster, self.spellings.nodes[level, word])
            child = order[np.searchsorted(keys, wanted, side="right", sorter=order) - 1]
            spelled_out = (keys[child] == wanted) & (cluster != NO_NODE)
            moving = moving[spelled_out]
            node_of[moving] = child[spelled_out]
        return node_of

    def cost(self, tree: DecisionTree, base_costs: Floats) -> float:
        """Return ln 1/p(tree), given -ln G for each tag set."""
        keeps = (tree.action != STOP) & (tree.tag_set == tree.tag_set[tree.parent])
        keeps[0] = False
        level = self.spellings.level[tree.spelling]
        acting = action_costs()[level, tree.action, keeps.astype(int)]
        made_by = tree.action[tree.parent[1:]]
        share = np.where(
            made_by == BY_CLUSTER,
            self.clusters.share[tree.cluster[1:]],
            self.spellings.share[tree.spelling[1:]],
        )
        shape_cost = float(acting.sum() + naming_costs(made_by, share).sum())
        return shape_cost + sequence_cost(tree.tag_set[~keeps], base_costs)


def action_costs() -> Floats:
    """Return the costs by spelling level, action, and whether the parent's tag set is kept.

    A split pays here for leaving out all its children, and `naming_costs` corrects for the rest.
    """
    with np.errstate(divide="ignore"):
        costs: Floats = -np.log(ACTIONS[:, :, None] * ([[1 - KEEP, KEEP]] * STOP + [[1, 0]]))
    costs[:, :STOP] += RATES[:, None]
    return costs


def naming_costs(split: Ints, share: Floats) -> Floats:
    """Return what it costs to spell out a child, beyond the cost of leaving it out."""
    costs: Floats = -np.log(np.expm1(RATES[split] * share))
    return costs
