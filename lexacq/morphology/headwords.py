"""Guess a tag for each headword that a dictionary gives none, in the text or not."""

from collections.abc import Mapping

import numpy as np

from lexacq.features import ridge
from lexacq.features.affixes import Spellings
from lexacq.features.kernel import FeatureMatrix
from lexacq.morphology.choosing import Chooser
from lexacq.morphology.lemmas import Lemmas
from lexacq.morphology.listing import Listing
from lexacq.refinement import logit
from lexacq.refinement.logit import NamedFeatures
from lexacq.support.arrays import Floats, Ints
from lexacq.support.matrices import by_rarity, one_hot, soft_bins, softmax, unit_rows

SHORTLIST = 4
FOLDS = 5  # of the tagged headwords, on which the regression is calibrated
UNCALIBRATED = {"score": 2.0, "score's log": 0.5, "common": 0.3}
L2_STRENGTH = 3.0
EDGE_WEIGHT = 0.35  # of each ending and beginning, beside 1 for all the runs of letters


def guess_headwords(
    untagged: Mapping[str, str], listing: Listing, lemmas: Lemmas, shares: Floats, chooser: Chooser
) -> dict[str, tuple[int, float]]:
    """Return a tag and its chance for each headword, which `untagged` maps to its folded form.

    The evidence is its spelling, beside the tagged headwords', and its forms in the text.
    `shares` is forms × tags, with zeros for a tag that no guess may have.
    """
    if not untagged:
        return {}
    ids = {lemma: place for place, lemma in enumerate(listing.lemmas)}
    asked = np.array([ids[folded] for folded in untagged.values()])
    spelt = (_by_spelling(listing, asked) + 1e-9) * shares.any(axis=0)
    in_text = (listing.counts > 0)[:, None]
    votes = lemmas.table(len(listing.forms))[:, asked].T @ (shares * in_text)
    total = votes.sum(axis=1, keepdims=True)
    tags = np.argsort(-spelt - votes / (total + 1), axis=1, kind="stable")[:, :SHORTLIST]
    own, voted = (np.take_along_axis(one, tags, axis=1) for one in (spelt, votes))

    def features() -> NamedFeatures:
        yield "constant", np.ones(1)
        yield "spelling's log", np.log(own + 1e-3)
        yield "forms", np.log1p(voted)
        yield "forms' share", voted / (total + 0.3)
        yield "forms' share's log", np.log((voted + 0.05) / (total + 0.05))

    informed = chooser.table("headwords", features(), tags.shape, (list(untagged), tags))
    # With no form in the text, the dictionary's own calibration stands.
    chances = (own + total.clip(max=1) * (informed - own)) * (own > 0)
    best = tags[np.arange(len(tags)), chances.argmax(axis=1)]
    guesses = zip(best.tolist(), chances.max(axis=1).tolist(), strict=True)
    return dict(zip(untagged, guesses, strict=True))


def _by_spelling(listing: Listing, asked: Ints) -> Floats:
    """Return the asked lemmas × tags' chances, by a regression on the tagged ones' letters."""
    tagged = np.flatnonzero(listing.lemma_tags.any(axis=1))
    if not len(tagged):
        return np.zeros((len(asked), listing.lemma_tags.shape[1]))
    sides = Spellings.both_ways(listing.lemmas)
    edges = [one_hot(side.ending_hashes(size)) for side in sides.values() for size in range(1, 5)]
    runs = unit_rows(by_rarity(sides["suffix"].stretches(range(1, 5))))
    lengths = soft_bins(np.log2(sides["suffix"].lengths), 0.3)
    matrix = FeatureMatrix.of([runs, lengths * 0.5, *(edge * EDGE_WEIGHT for edge in edges)])
    targets = listing.lemma_tags[tagged]
    shares = (targets / targets.sum(axis=1, keepdims=True)).astype(np.float32)
    held = [np.arange(first, len(tagged), FOLDS) for first in range(min(FOLDS, len(tagged)))]
    whole, *partial = ridge.fit(matrix[tagged], shares, [np.array([], int), *held])
    unseen = np.zeros_like(shares)
    for rows, duals in zip(held, partial, strict=True):
        unseen[rows] = matrix.regression(tagged, duals)(slice(None))[tagged[rows]]

    def signs(scores: Floats) -> NamedFeatures:
        yield "score", scores
        yield "score's log", np.log(scores.clip(0) + 0.02)
        yield "common", np.log(shares.mean(axis=0) + 1e-4)

    weights = logit.adapt(signs(unseen), shares, UNCALIBRATED, L2_STRENGTH)
    scores = matrix.regression(tagged, whole)(slice(None))[asked]
    return softmax(logit.scores(signs(scores), weights))
