"""What a seed, less any words held back, says of every word before the words vote."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexacq.features import ridge
from lexacq.features.sources import Features
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.matrices import one_hot

CANDIDATES = 8  # tags that a word is classified among; the right one is seldom further down
_BLOCK = 10_000  # words whose every tag is scored at once
_KNOWN_FIRST = 10  # above any score, so that a seed word's own tags are among its candidates


@dataclass(frozen=True, eq=False)
class Evidence:
    training: Ints
    targets: Bools  # seed words × tags
    # The rest are words × candidates.
    candidates: Ints
    allowed: Bools
    scores: Floats  # the regression's estimate of each candidate's share
    mixed: Floats  # and of the chance that the word has it beside another tag
    twins: Bools  # whether a seed word that is the same word, but for its spelling, has it


class Regression:
    """One fit to the seed, from which each list of places in the seed can be held back in turn."""

    def __init__(self, features: Features, labels: Labels, allowed: Bools, held: list[Ints]):
        self._seed_ids, self._targets = labels.seed_ids, labels.targets
        self._allowed, self._held = allowed, held
        self._matrix = features.joined(features.weights, labels.seed_ids)
        # Bill is not bill, but The is the.
        words = features.vocabulary
        self._lexemes = one_hot(2 * words.form_of + (words.own_capital > 0.5))
        sizes = self._targets.sum(axis=1, keepdims=True)
        targets = np.hstack([self._targets / sizes, self._targets & (sizes > 1)], dtype=np.float32)
        self._duals = ridge.fit(self._matrix[labels.seed_ids], targets, held)

    def evidence(self, turn: int) -> Evidence:
        """Return the best of the estimates that are made without the words in `held[turn]`."""
        training = np.delete(self._seed_ids, self._held[turn])
        targets = np.delete(self._targets, self._held[turn], axis=0)
        estimate = self._matrix.regression(self._seed_ids, self._duals[turn])
        places, tags = np.nonzero(targets)
        known = sparse.csr_array(
            (np.ones(len(tags), np.float32), (training[places], tags)), self._allowed.shape
        )
        shared = self._lexemes @ (self._lexemes.T @ known)
        parts = []
        for start in range(0, len(self._allowed), _BLOCK):
            words = slice(start, start + _BLOCK)
            scores, mixed = np.hsplit(estimate(words), 2)
            allowed, twins = self._allowed[words], shared[words].toarray() > 0
            ranking = np.where(allowed, scores + twins + _KNOWN_FIRST * known[words], -np.inf)
            best = np.argsort(-ranking, axis=1)[:, :CANDIDATES].astype(np.int32)
            facts = allowed, scores, mixed, twins
            parts.append([best, *(np.take_along_axis(fact, best, axis=1) for fact in facts)])
        return Evidence(training, targets, *map(np.concatenate, zip(*parts, strict=True)))
