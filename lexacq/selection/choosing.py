"""Choose a hypothesis, then repeat the choice on folds of the seed to see how good it is."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexacq.clustering import ClusterTree
from lexacq.lexicon import Lexicon
from lexacq.options import Method, require_choice
from lexacq.record import CurvePoint, Hypothesis, Quality
from lexacq.seeds.labels import Labels, Prediction
from lexacq.selection.bounds import DELTA
from lexacq.selection.candidates import FOLDS, Candidate, Learner, Sample
from lexacq.selection.cuts import CutLearner
from lexacq.selection.estimates import group_confidence, group_shares, quality
from lexacq.selection.guarantee import judge
from lexacq.selection.priors import SetPrior
from lexacq.selection.trees import TreeLearner
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.progress import Progress, silent

logger = logging.getLogger(__name__)
STAGE = "Choosing a hypothesis"


@dataclass(frozen=True, eq=False)
class Selection:
    """The chosen hypothesis, and what it says of each word."""

    hypothesis: Hypothesis
    _labels: Labels
    _sample: Sample
    _learner: Learner
    _best: Candidate

    # The rest is worked out on first use, since the default refinement needs none of it.
    @cached_property
    def prediction(self) -> Prediction:
        group_of, sets = self._group_of, self._best.sets
        shares = group_shares(self._sample, group_of[self._sample.ids], sets)
        return Prediction(sets[group_of], shares[group_of], self._confidence[group_of])

    @cached_property
    def quality(self) -> Quality:
        return quality(self._confidence, self._group_of[: self._sample.population], self._sample)

    @cached_property
    def held_out(self) -> Bools:
        """Seed words × tags: the set that each was given without its own entry.

        The row is empty for the only seed word in a corpus, since nothing is left to learn from.
        """
        # Seed words that the corpus lacks were never learnt from, so their rows stand as they are.
        sets = self._best.predict(self._labels.seed_ids)
        sets[: len(self._sample.ids)] = _out_of_fold(self._learner, self._sample)
        return sets

    @cached_property
    def _group_of(self) -> Ints:
        return self._best.group_of(np.arange(len(self._labels.words)))

    @cached_property
    def _confidence(self) -> Floats:
        sample = self._sample
        right = (self.held_out[: len(sample.ids)] == sample.sets[sample.set_of]).all(axis=1)
        return group_confidence(right, self._group_of[sample.ids], len(self._best.sets))


def select(
    labels: Labels,
    tree: ClusterTree,
    *,
    method: Method = "tree",
    tagset: Sequence[str] | None = None,
    prior_from: Lexicon | None = None,
    seed_changed_tokens: bool = False,
    progress: Progress = silent,
) -> Selection:
    """Give every word a tag set. At least one seed word must be in the corpus."""
    require_choice("--method", method, Method)
    if prior_from is not None and method in ("n-uni", "binary", "risk"):
        logger.warning("--prior-from has no effect, because %s has no joint prior.", method)
    progress(STAGE, 0, 1)
    sample = Sample.of(labels, len(tree.leaf_of))
    prior = SetPrior(labels.tags, tagset=tagset, related=prior_from)
    learner: Learner = (
        TreeLearner(sample, labels.words, tree, prior)
        if method == "tree"
        else CutLearner(sample, tree, prior, method)
    )
    best, curve = choose(learner.candidates())
    _, coarser = choose(learner.coarser())
    curve = (*(point for point in coarser if point.size < curve[0].size), *curve)
    guarantee, condition = judge(
        labels,
        sample,
        method=method,
        has_tagset=tagset is not None,
        prior_from=prior_from,
        seed_changed_tokens=seed_changed_tokens,
    )
    progress(STAGE, 1, 1)
    found = Hypothesis(best.description, best.point, curve, best.cost, DELTA, guarantee, condition)
    return Selection(found, labels, sample, learner, best)


def choose(candidates: Iterable[Candidate]) -> tuple[Candidate, tuple[CurvePoint, ...]]:
    """Return the first candidate with the least score, and the best point of each size."""
    best = None
    by_size: dict[int, tuple[float, CurvePoint]] = {}
    for candidate in candidates:
        score, point = candidate.score, candidate.point
        if best is None or score < best.score:
            best = candidate
        if point.size not in by_size or score < by_size[point.size][0] or candidate is best:
            by_size[point.size] = score, point
    assert best is not None
    return best, tuple(point for _, (_, point) in sorted(by_size.items()))


def _out_of_fold(learner: Learner, sample: Sample) -> Bools:
    guesses = np.zeros((len(sample.ids), sample.sets.shape[1]), bool)
    if len(sample.ids) > 1:
        for fold in range(min(FOLDS, len(sample.ids))):
            best = min(learner.candidates(fold), key=lambda candidate: candidate.score)
            words = sample.fold_of == fold
            guesses[words] = best.predict(sample.ids[words])
    return guesses
