"""The default refinement: regression, then self-training, then a choice among tag sets."""

from collections.abc import Mapping

import numpy as np

from lexacq.features.sources import Features
from lexacq.features.weighing import weigh
from lexacq.refinement import tag_sets, traits
from lexacq.refinement.deciding import best_sets
from lexacq.refinement.evidence import Evidence, gather
from lexacq.refinement.naive_bayes import Posteriors
from lexacq.refinement.network import Network
from lexacq.refinement.self_training import SelfTraining, first_posteriors, held_to_seed
from lexacq.refinement.skew import Skew
from lexacq.refinement.tag_sets import SUBSETS, Shortlist
from lexacq.seeds.labels import Labels, Prediction
from lexacq.support.arrays import Bools, Floats

# Each round's network, and the share that the guesses before it keep. A third round does harm.
ROUNDS = {"round 1": 0.0, "round 2": 0.3}


def refine(
    features: Features, labels: Labels, allowed: Bools, networks: Mapping[str, Network]
) -> Prediction:
    """Guess every word's tags, from among those that it is `allowed`."""
    outside = weigh(features, labels, Skew.of(labels).relevance)
    matrix = features.joined(features.weights | outside.weights, labels.seed_ids)
    evidence = gather(features.vocabulary, matrix, labels, allowed)
    learner, posteriors = SelfTraining(features, matrix.vectors), first_posteriors(evidence)
    del matrix  # its sparse half has no further use
    regressed = posteriors.guesses**outside.sway if outside.sway else None
    for stage, kept in ROUNDS.items():
        guesses = networks[stage].chances(learner.inputs(evidence, posteriors))
        if regressed is not None:
            guesses = guesses ** (1 - outside.sway) * regressed
            guesses /= guesses.sum(axis=1, keepdims=True)
        posteriors = held_to_seed(evidence, guesses + kept * (posteriors.guesses - guesses))
    short = tag_sets.shortlist(posteriors, labels.seed_ids)
    chances = networks["sets"].chances(tag_sets.inputs(learner, evidence, posteriors, short))
    return choose(evidence, posteriors, short, chances)


def choose(
    evidence: Evidence, posteriors: Posteriors, short: Shortlist, chances: Floats
) -> Prediction:
    """Pick each word's set, given the chance of each of the `SUBSETS` of its shortlist."""
    labels, chances = evidence.labels, tag_sets.recalibrated(chances, evidence, short)
    guessed = np.delete(np.arange(len(chances)), labels.seed_ids)
    best = np.ones(len(chances), int)
    if len(guessed):
        theirs = Shortlist(short.tags[guessed], short.chances[guessed], short.places[guessed])
        # A tag that the seed gives the word's other spelling is never outvoted.
        led = evidence.twins[guessed, theirs.places[:, 0]]
        open_sets = ~led[:, None] | SUBSETS[:, 0]
        best[guessed] = best_sets(theirs, chances[guessed] * open_sets, labels.counts[guessed])
    shares = posteriors.unseen(labels.seed_ids)
    shares = traits.spread(posteriors.candidates, shares, len(labels.tags)).toarray()
    chosen = np.zeros(shares.shape, bool)
    words, places = np.nonzero(SUBSETS[best])
    chosen[words, short.tags[words, places]] = True
    return Prediction(chosen, shares, chances[np.arange(len(best)), best])
