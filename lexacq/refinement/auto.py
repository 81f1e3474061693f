"""The default refinement: regression, then voting, then a choice among tag sets."""

import numpy as np

from lexacq.features.sources import Features
from lexacq.refinement import logit, tag_sets
from lexacq.refinement.deciding import best_sets
from lexacq.refinement.evidence import Regression
from lexacq.refinement.logit import Weights
from lexacq.refinement.naive_bayes import Posteriors
from lexacq.refinement.self_training import SelfTraining
from lexacq.refinement.skew import Skew
from lexacq.refinement.tag_sets import Shortlist
from lexacq.refinement.validation import NOBODY, Outcome, folds
from lexacq.refinement.weights import Table
from lexacq.seeds.labels import Labels, Prediction
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.matrices import softmax
from lexacq.support.threads import parallel_map

ROUNDS = 3  # of voting; a fourth changes next to nothing
TRIAL_ROUNDS = 2  # there is a trial for each fold, and it needs only to be nearly as good
L2_STRENGTH = 10.0  # of the tuned weights for sets, against the held-back seed words


def refine(
    features: Features, labels: Labels, skew: Skew, selected: Bools, allowed: Bools, table: Table
) -> Outcome:
    """Guess every word's tags, and each seed word's as if it were not in the seed."""
    posteriors, words, trials = vote(
        features, labels, selected, allowed, table.weights("votes", skew)
    )
    return choose(labels, skew, posteriors, words, trials, table.weights("sets", skew))


def vote(
    features: Features, labels: Labels, selected: Bools, allowed: Bools, weights: Weights
) -> tuple[Posteriors, Shortlist, Shortlist]:
    """Return the posteriors on every word, their shortlist, and that of the `folds` held back."""
    held = [NOBODY, *folds(labels)]
    regression, learner = Regression(features, labels, allowed, held), SelfTraining(features)

    def run(turn: int) -> tuple[Posteriors, Shortlist]:
        asking = np.full(len(labels.words), turn == 0)
        asking[labels.seed_ids[held[turn]]] = True
        evidence = regression.evidence(turn)
        posteriors = learner.run(evidence, weights, asking, TRIAL_ROUNDS if turn else ROUNDS)
        return posteriors, tag_sets.shortlist(
            evidence, posteriors, selected, features.vocabulary.log_count, asking
        )

    (posteriors, words), *trials = parallel_map(run, range(len(held)))
    columns = zip(words, *(trial for _, trial in trials), strict=True)
    return (
        posteriors,
        words,
        Shortlist(*(np.vstack([like[:0], *parts]) for like, *parts in columns)),
    )


def choose(
    labels: Labels,
    skew: Skew,
    posteriors: Posteriors,
    words: Shortlist,
    trials: Shortlist,
    weights: Weights,
) -> Outcome:
    """Learn from the trials how ambiguous and how guessable this language is, and pick sets."""
    checked = np.concatenate([NOBODY, *folds(labels)])
    truth = tag_sets.true_sets(trials, labels.targets[checked])
    sets = tag_sets.subsets(words.tags.shape[1])
    outcomes = np.eye(len(sets))[truth] * skew.relevance[checked, None]
    adapted = logit.adapt(tag_sets.features(trials), outcomes, weights, L2_STRENGTH)

    best, confidence = _pick(words, adapted)
    chosen = np.zeros((len(best), len(labels.tags)), bool)
    np.put_along_axis(chosen, words.tags, sets[best], axis=1)
    shares = np.zeros(chosen.shape, np.float32)
    np.put_along_axis(shares, posteriors.candidates, posteriors.chances, axis=1)
    right = _pick(trials, weights)[0] == truth
    return Outcome(Prediction(chosen, shares, confidence), checked, right)


def _pick(words: Shortlist, weights: Weights) -> tuple[Ints, Floats]:
    chances = softmax(logit.scores(tag_sets.features(words), weights))
    best = best_sets(words, chances)
    return best, chances[np.arange(len(best)), best]
