"""The paper's methods: flat cuts of the Brown tree, under Equation 1."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import log

import numpy as np

from lexacq.clustering import ClusterTree
from lexacq.options import Method
from lexacq.record import CurvePoint
from lexacq.selection.bounds import paper_bound
from lexacq.selection.candidates import Candidate, Sample
from lexacq.selection.priors import SetPrior, smoothed_costs
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.wording import counted

STEP = 10  # the paper cuts the tree into 10, 20, ... clusters
TENTHS = range(3, 10)  # the shares of a cluster's tag count that `multi` tries to cover


@dataclass(frozen=True, eq=False)
class Cut:
    """The tree cut into `size` clusters. Words that the corpus lacks form one more."""

    size: int
    cluster_of_leaf: Ints
    leaf_of: Ints

    def cluster_of(self, ids: Ints) -> Ints:
        """Return the clusters of the words with these ids."""
        clusters = self.cluster_of_leaf[self.leaf_of.take(ids, mode="clip")]
        return np.where(ids < len(self.leaf_of), clusters, self.size)

    def commonest_sets(self, sample: Sample) -> Ints:
        """Return each cluster's commonest tag set. The whole seed breaks ties and fills gaps."""
        overall = np.bincount(sample.set_of)
        keys = self.cluster_of(sample.ids) * len(overall) + sample.set_of
        found, counts = np.unique(keys, return_counts=True)
        cluster, tag_set = np.divmod(found, len(overall))
        order = np.lexsort((-overall[tag_set], -counts, cluster))
        seeded, first = np.unique(cluster[order], return_index=True)
        commonest = np.full(self.size + 1, overall.argmax())
        commonest[seeded] = tag_set[order[first]]
        return commonest

    def tag_counts(self, sample: Sample) -> Ints:
        """Return clusters × tags: how many of a cluster's seed words have the tag."""
        tags = sample.sets.shape[1]
        word, tag = np.nonzero(sample.sets[sample.set_of])
        cells = self.cluster_of(sample.ids)[word] * tags + tag
        return np.bincount(cells, minlength=(self.size + 1) * tags).reshape(-1, tags)


class CutLearner:
    """Offers each cut, labelled and priced as `method` says."""

    def __init__(self, sample: Sample, tree: ClusterTree, prior: SetPrior, method: Method) -> None:
        sizes = [*range(STEP, tree.leaves, STEP), tree.leaves]
        self._cuts = [Cut(size, tree.cut(size), tree.leaf_of) for size in sizes]
        self._uncut = Cut(1, tree.cut(1), tree.leaf_of)
        self._sample = sample
        self._prior = prior
        self._method = method

    def candidates(self, held_out: int | None = None) -> Iterator[Candidate]:
        """Yield cuts, coarsest first, labelled from the sample without the fold `held_out`."""
        return self._label(self._sample.without(held_out), self._cuts)

    def coarser(self) -> Iterator[Candidate]:
        """Yield the hypotheses in which all the words are one cluster."""
        return self._label(self._sample, [self._uncut])

    def _label(self, sample: Sample, cuts: list[Cut]) -> Iterator[Candidate]:
        if self._method == "multi":
            return self._by_share(sample, cuts)
        if self._method == "binary":
            return self._by_tag(sample, cuts)
        return self._by_commonest_set(sample, cuts)

    def _by_commonest_set(self, sample: Sample, cuts: list[Cut]) -> Iterator[Candidate]:
        uses = np.bincount(sample.set_of, minlength=len(sample.sets))
        if self._method != "n-joint":
            set_costs: Floats = np.full(len(uses), log(np.count_nonzero(uses)))
        elif self._prior.has_related:
            set_costs = self._prior.costs(sample.sets)
        else:
            set_costs = -np.log(uses.clip(1) / uses.sum())
        for cut in cuts:
            commonest = cut.commonest_sets(sample)
            risk = float(np.mean(commonest[cut.cluster_of(sample.ids)] != sample.set_of))
            cost = log(len(cuts)) + float(set_costs[commonest[:-1]].sum())
            labelling = "with its commonest tag set"
            yield self._offer(sample, cut, sample.sets[commonest], risk, cost, labelling)

    def _by_share(self, sample: Sample, cuts: list[Cut]) -> Iterator[Candidate]:
        gold = sample.sets[sample.set_of]
        word, tag = np.nonzero(gold)
        sizes = gold.sum(axis=1)
        uses = Counter(row.tobytes() for row in gold)
        common_first = np.argsort(-gold.sum(axis=0), kind="stable")
        for cut in cuts:
            counts, cluster = cut.tag_counts(sample), cut.cluster_of(sample.ids)
            ahead = _count_ahead(counts, common_first)
            total = counts.sum(axis=1, keepdims=True)
            for tenths in TENTHS:
                sets = 10 * ahead < tenths * total
                sets[total[:, 0] == 0] = sample.sets[np.bincount(sample.set_of).argmax()]
                set_costs = self._prior.costs(sets[:-1])
                if not self._prior.has_related:
                    seen = np.array([uses[row.tobytes()] for row in sets[:-1]])
                    set_costs = smoothed_costs(seen, len(gold), set_costs)
                cost = log(len(cuts) * len(TENTHS)) + float(set_costs.sum())
                # The wrong tags as a share of the tags in either set, so the loss is at most 1.
                shared = np.bincount(word, sets[cluster[word], tag])
                risk = float(np.mean(1 - shared / (sets.sum(axis=1)[cluster] + sizes - shared)))
                labelling = f"with the tags that make up {10 * tenths}% of its seed words' tags"
                yield self._offer(sample, cut, sets, risk, cost, labelling)

    def _by_tag(self, sample: Sample, cuts: list[Cut]) -> Iterator[Candidate]:
        """Let each tag choose its own cut, and yield the one hypothesis that they make."""
        costs = np.array([log(len(cuts)) + cut.size * log(2) for cut in cuts])
        votes, bounds = [], []
        for cut, cost in zip(cuts, costs, strict=True):
            having = cut.tag_counts(sample)
            words = np.bincount(cut.cluster_of(sample.ids), minlength=cut.size + 1)
            lacking = words[:, None] - having
            risks = np.minimum(having, lacking).sum(axis=0) / len(sample.ids)
            votes.append(having > lacking)
            bounds.append(risks + _bound(sample, 0.0, cost))
        choices = np.argmin(bounds, axis=0)

        finest = cuts[choices.max()]
        sets = np.zeros((finest.size + 1, len(choices)), bool)
        for tag, choice in enumerate(choices):
            coarse = cuts[choice].cluster_of_leaf
            sets[finest.cluster_of_leaf, tag] = votes[choice][coarse, tag]
        untagged = sets.sum(axis=1) == 0
        sets[untagged] = sample.sets[finest.commonest_sets(sample)[untagged]]

        others = np.delete(np.arange(sample.population), sample.ids)
        share = untagged[finest.cluster_of(others)].sum() / max(1, len(others))
        wrong = sets[finest.cluster_of(sample.ids)] != sample.sets[sample.set_of]
        cost = costs[choices].sum() + untagged[:-1].sum() * log(len(np.unique(sample.set_of)))
        labelling = (
            f"voting on every tag; the {share:.0%} of words left without a tag "
            "took their cluster's commonest tag set"
        )
        yield self._offer(sample, finest, sets, float(wrong.any(axis=1).mean()), cost, labelling)

    def _offer(
        self, sample: Sample, cut: Cut, sets: Bools, risk: float, cost: float, labelling: str
    ) -> Candidate:
        point = CurvePoint(cut.size, risk, _bound(sample, risk, cost))
        score = risk if self._method == "risk" else point.bound
        description = f"{counted(cut.size, 'cluster')} of words, each {labelling}"
        return Candidate(cut.cluster_of, sets, point, float(cost), score, description)


def _bound(sample: Sample, risk: float, cost: float) -> float:
    seen = len(sample.ids)
    return paper_bound(risk, seen=seen, unseen=sample.population - seen, cost=cost)


def _count_ahead(counts: Ints, tie_order: Ints) -> Ints:
    """Return clusters × tags: the total count of the cluster's commoner tags."""
    order = tie_order[np.argsort(-counts[:, tie_order], axis=1, kind="stable")]
    ranked = np.take_along_axis(counts, order, axis=1)
    ahead = np.empty_like(counts)
    np.put_along_axis(ahead, order, ranked.cumsum(axis=1) - ranked, axis=1)
    return ahead
