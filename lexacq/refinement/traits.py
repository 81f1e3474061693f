"""Descriptions of the seed and of each tag, which tell an open class from a closed one."""

import numpy as np
from scipy import sparse

from lexacq.features.vocabulary import Vocabulary
from lexacq.refinement.classes import UNKNOWN, indicators
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.naive_bayes import Posteriors
from lexacq.support.arrays import Bools, Floats, Ints, Sparse

DOUBT = 25  # seed words like the others that it takes to half believe a mean over them
USUAL_ACCURACY = 0.72  # of the regression


def of_seed(words: Vocabulary, evidence: Evidence, posteriors: Posteriors) -> Floats:
    """Say how skewed and how ambiguous the seed is, and how well its own words are guessed."""
    labels, skew = evidence.labels, evidence.skew
    present = slice(len(skew.relevance))
    seed_ids, shares = labels.seed_ids[present], evidence.of_seed(labels.shares)[present]
    rows, guesses = np.arange(len(seed_ids)), posteriors.guesses[seed_ids]
    by_regression = shares[rows, evidence.scores[seed_ids].argmax(axis=1)] - USUAL_ACCURACY
    surprise = shares[rows, guesses.argmax(axis=1)] - guesses.max(axis=1)
    weights = skew.relevance / (skew.relevance.sum() + DOUBT)
    # A word of a tagged text has shown its tags in only so many tokens.
    seen = labels.uses.sum(axis=1)[present]
    log_count = np.where(seen > 0, np.log(seen.clip(1)), words.log_count[seed_ids])
    expected = (0.6 * log_count / (log_count + 3)).sum()
    ambiguous = np.count_nonzero(labels.targets[present].sum(axis=1) > 1)
    used_once = np.count_nonzero(labels.targets.sum(axis=0) == 1)
    return np.array(
        [
            skew.frequency**2,
            skew.absence,
            skew.size,
            weights @ by_regression,
            weights @ surprise,
            np.log((ambiguous + 2) / (expected + 2)),
            np.sqrt(min((used_once + 1) / len(labels.seed_ids), 1)),  # after Good and Turing
            np.all(evidence.classes == UNKNOWN),
        ],
        np.float32,
    )


def of_tags(words: Vocabulary, evidence: Evidence, posteriors: Posteriors) -> Floats:
    """Describe each tag by its class, by its seed words, and by the words guessed to have it."""
    labels, profiles = evidence.labels, words.profiles
    holders, seeds = labels.shares.sum(axis=0), profiles[labels.seed_ids]
    log_count = words.log_count[labels.seed_ids]
    guessed = spread(posteriors.candidates, posteriors.chances, len(holders)).T
    sizes = guessed.sum(axis=1) + 1
    mean, deviation = evidence.moments.T
    columns = [
        np.log(holders + 0.2) - np.log(len(seeds)),
        1 / (holders + 0.5),
        ambiguity(evidence),
        among_holders(evidence, log_count - log_count.mean()),
        among_holders(evidence, labels.counts[labels.seed_ids] == 0),
        np.sqrt(mean.clip(0)),
        np.sqrt(deviation),
        np.log(posteriors.overall),
        posteriors.overall,
        np.log((guessed @ labels.counts + 1) / labels.counts.sum()),
        guessed @ (posteriors.guesses.max(axis=1) - 0.5) / sizes,
        among_holders(evidence, seeds),
        guessed @ profiles / sizes[:, None],
        indicators(evidence.classes),
    ]
    return np.column_stack(columns).astype(np.float32)


def ambiguity(evidence: Evidence) -> Floats:
    """Return the share of each tag's seed words that have another tag too."""
    targets = evidence.labels.targets
    mixed = (targets.sum(axis=1) > 1).astype(np.float32)
    return np.asarray((mixed @ targets + mixed.mean()) / (targets.sum(axis=0) + 1), np.float32)


def among_holders(evidence: Evidence, values: Floats | Bools) -> Floats:
    """Return each tag's mean over its seed words, drawn a little to the mean of them all."""
    shares, doubt = evidence.labels.shares, 0.3
    total = shares.T @ values.astype(np.float32) + doubt * values.mean(axis=0)
    return np.asarray((total.T / (shares.sum(axis=0) + doubt)).T, np.float32)


def spread(candidates: Ints, values: Floats, tags: int) -> Sparse:
    """Turn words × candidates into words × tags."""
    starts = np.arange(0, values.size + 1, values.shape[1], dtype=np.int32)
    return sparse.csr_array((values.ravel(), candidates.ravel(), starts), (len(values), tags))
