"""The `tree` method: decision trees over clusters and spelling, under the exact bound."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count

import numpy as np

from lexacq.clustering import ClusterTree
from lexacq.record import CurvePoint
from lexacq.selection.bounds import exact_bound
from lexacq.selection.candidates import Candidate, Sample
from lexacq.selection.decisions import DecisionTree, Space
from lexacq.selection.hierarchies import BY_CLUSTER, cluster_hierarchy, spelling_hierarchy
from lexacq.selection.lattice import count_pairs
from lexacq.selection.priors import SetPrior, smoothed_costs
from lexacq.selection.search import best_tree
from lexacq.support.wording import counted

# The values of λ, in seed errors a nat. They cost nothing in the bound, which holds for all trees
# at once. Larger ones give lower bounds but less accurate trees: see docs/figures/selection.md.
WEIGHTS = (0.5, 0.35, 0.25, 0.18)
# λ grows by this factor along the rest of the curve, which gives a plot enough points.
COARSENING = 3
_EVIDENCE = ("cluster", "word shape", "ending", "beginning")  # in the order of the splits

# A person who annotates changes the seed again and again, but not the words.
_kept_spellings = lru_cache(maxsize=1)(spelling_hierarchy)


class TreeLearner:
    """Offers the best decision tree for each λ."""

    def __init__(
        self, sample: Sample, words: Sequence[str], tree: ClusterTree, prior: SetPrior
    ) -> None:
        leaf_of = np.pad(
            tree.leaf_of, (0, len(words) - sample.population), constant_values=tree.leaves
        )
        spellings = _kept_spellings(tuple(words), sample.population)
        self._space = Space(cluster_hierarchy(tree.paths), spellings, leaf_of)
        self._sample = sample
        self._lattice, self._counts = count_pairs(self._space, sample)
        self._base_costs = prior.costs(sample.sets)

    def candidates(self, held_out: int | None = None) -> Iterator[Candidate]:
        """Yield trees, simplest first, fitted to the sample without the fold `held_out`."""
        return self._search(WEIGHTS, held_out)

    def coarser(self) -> Iterator[Candidate]:
        """Yield the trees for ever larger λ, until one group is left."""
        for candidate in self._search(max(WEIGHTS) * COARSENING**step for step in count(1)):
            yield candidate
            if candidate.point.size == 1:
                return

    def _search(self, weights: Iterable[float], held_out: int | None = None) -> Iterator[Candidate]:
        sample = self._sample.without(held_out)
        seen, unseen = len(sample.ids), sample.population - len(sample.ids)
        counts = self._counts.sum(axis=0) - (0 if held_out is None else self._counts[held_out])
        # The search needs a fixed cost for each tag set. A tree names rare sets more often than
        # words have them, hence the root. The bound uses the true code.
        uses = np.bincount(sample.set_of, minlength=len(sample.sets)) ** 0.5
        set_costs = smoothed_costs(uses, uses.sum(), self._base_costs)
        for weight in weights:
            tree, right = best_tree(self._lattice, counts, set_costs, weight)
            cost = self._space.cost(tree, self._base_costs)
            bound = partial(exact_bound, seen - right, seen=seen, cost=cost)
            point = CurvePoint(_groups(tree), 1 - right / seen, bound(unseen=unseen))
            yield Candidate(
                partial(self._space.reach, tree),
                sample.sets[tree.tag_set],
                point,
                cost,
                # For a few unseen words every bound is loose, and the least is of no use.
                score=point.bound if unseen >= seen else bound(unseen=seen),
                description=_describe(tree),
            )


def _groups(tree: DecisionTree) -> int:
    """Count the nodes, except those that pass all their words to two child clusters."""
    children = np.bincount(tree.parent[1:], minlength=len(tree.parent))
    return int(np.sum((tree.action != BY_CLUSTER) | (children < 2)))


def _describe(tree: DecisionTree) -> str:
    splits = tree.action[tree.parent[1:]]
    used = [name for split, name in enumerate(_EVIDENCE) if split in splits]
    if not used:
        return "the seed's commonest tag set for every word"
    evidence = " and ".join(filter(None, [", ".join(used[:-1]), used[-1]]))
    return f"{counted(_groups(tree), 'group')} of words, told apart by {evidence}"
