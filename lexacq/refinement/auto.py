"""The default refinement: regression, then voting, then a choice among tag sets."""

from collections.abc import Callable

import numpy as np

from lexacq.arrays import Bools, Floats, Ints, Sparse
from lexacq.labels import Labels, Prediction
from lexacq.refinement import logit, ridge, tag_sets, voting
from lexacq.refinement.evidence import Evidence, gather
from lexacq.refinement.features import Features, design
from lexacq.refinement.logit import Weights
from lexacq.refinement.polls import Opinions
from lexacq.refinement.skew import Skew
from lexacq.refinement.tag_sets import Shortlist
from lexacq.refinement.validation import Outcome, folds
from lexacq.refinement.weights import default_weights
from lexacq.threads import parallel_map

FIRMNESS = 30.0  # of the default weights, against the held-back seed words
_NOBODY = np.array([], int)


def regress(
    features: Features, labels: Labels, allowed: Bools, held: list[Ints]
) -> Callable[[int], Evidence]:
    """Fit the regression once, and return the evidence without each list of seed places in turn."""
    words, taught = design(features, labels.seed_ids), labels.taught
    targets = np.hstack([taught / taught.sum(axis=1, keepdims=True), taught], dtype=np.float32)
    duals = ridge.fit(words[labels.seed_ids], targets, held)

    def evidence(turn: int) -> Evidence:
        kept = np.delete(np.arange(len(taught)), held[turn])
        regression = words.regression(labels.seed_ids, duals[turn])
        return gather(features, labels.seed_ids[kept], taught[kept], regression, allowed)

    return evidence


def refine(
    features: Features, labels: Labels, skew: Skew, selected: Bools, allowed: Bools
) -> Outcome:
    weights = default_weights(skew)
    held = [_NOBODY, *folds(labels)]
    evidence_for = regress(features, labels, allowed, held)
    views = voting.standing_views(features)
    everyone = np.ones(len(labels.words), bool)

    def run(turn: int) -> tuple[Opinions, Shortlist]:
        evidence = evidence_for(turn)
        asking = (
            np.isin(np.arange(len(everyone)), labels.seed_ids[held[turn]]) if turn else everyone
        )
        opinions = voting.first_opinions(evidence)
        odds = logit.scores(
            voting.cues(features, views, evidence, opinions, everyone), weights["first vote"]
        )
        opinions = voting.opinions_from(evidence, odds)
        odds[asking] = logit.scores(
            voting.cues(features, views, evidence, opinions, asking), weights["second vote"]
        )
        opinions = voting.opinions_from(evidence, odds)
        return opinions, tag_sets.shortlist(features, evidence, opinions, asking, selected)

    (opinions, words), *trials = parallel_map(run, range(len(held)))
    chosen, confidence = tag_sets.choose(words, weights["tag sets"], len(labels.tags))
    shares = np.zeros(chosen.shape, np.float32)
    np.put_along_axis(shares, opinions.candidates, opinions.chances, axis=1)
    checked = np.concatenate(held)
    guesses = [
        tag_sets.choose(trial, weights["tag sets"], len(labels.tags))[0] for _, trial in trials
    ]
    right = (np.vstack([chosen[:0], *guesses]) == labels.taught[checked]).all(axis=1)
    return Outcome(Prediction(chosen, shares, confidence), checked, right)
