"""Choose a hypothesis, then repeat the choice on folds of the seed to see how good it is."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
STAGE = "Grouping the words"


@dataclass(frozen=True, eq=False)
class Selection:
    """The chosen hypothesis, and what it says of each word."""

    hypothesis: Hypothesis
    _fit: "_Fit"
    _ids: Ints | None = None

    def among(self, ids: Ints) -> "Selection":
        """Return the same selection, with a `prediction` for these words alone."""
        return replace(self, _ids=ids)

    @cached_property
    def prediction(self) -> Prediction:
        fit = self._fit
        shares = group_shares(fit.sample, fit.group_of[fit.sample.ids], fit.best.sets)
        groups = fit.group_of if self._ids is None else fit.group_of[self._ids]
        return Prediction(fit.best.sets[groups], shares[groups], fit.confidence[groups])

    @property
    def quality(self) -> Quality:
        fit = self._fit
        return quality(fit.confidence, fit.group_of[: fit.sample.population], fit.sample)

    @property
    def held_out(self) -> Bools:
        """Seed words × tags: the set that each was given without its own entry.

        The row is empty for the only seed word in a corpus, since nothing is left to learn from.
        """
        return self._fit.held_out


@dataclass(frozen=True, eq=False)
class _Fit:
    """What is worked out on first use, since the default refinement needs none of it."""

    labels: Labels
    sample: Sample
    learner: Learner
    best: Candidate

    @cached_property
    def held_out(self) -> Bools:
        # Seed words that the corpus lacks were never learnt from, so their rows stand as they are.
        sets = self.best.predict(self.labels.seed_ids)
        sets[: len(self.sample.ids)] = _out_of_fold(self.learner, self.sample)
        return sets

    @cached_property
    def group_of(self) -> Ints:
        return self.best.group_of(np.arange(len(self.labels.words)))

    @cached_property
    def confidence(self) -> Floats:
        """By group."""
        sample = self.sample
        right = (self.held_out[: len(sample.ids)] == sample.sets[sample.set_of]).all(axis=1)
        return group_confidence(right, self.group_of[sample.ids], len(self.best.sets))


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
    return Selection(found, _Fit(labels, sample, learner, best))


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
