"""A linear-chain conditional random field (Lafferty, McCallum and Pereira 2001) with a prior.

Its weights are drawn toward a model that works already, and not toward zero. So it leaves that
model only as far as the tagged sentences warrant.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.tagging import hmm

L2_STRENGTH = 10.0
# How far a weight may stray from the prior, where that of a feature with one state is 1.
SIGN_SCALE = 0.3
TRANSITION_SCALE = 1.5
ITERATIONS = 30
WIDEST_SCORE = 40.0  # between a token's states; it keeps a wild trial step from underflowing


class Examples(NamedTuple):
    """Tagged tokens, in sentences that each end with a boundary. A cell is a state of a token."""

    tokens: Ints  # of the cells, ascending
    states: Ints  # of the cells
    truth: Ints  # each token's true state, which is among its cells
    signs: Floats  # cells × evidence that has one weight for all the states
    features: Sparse  # tokens × evidence that has a weight for each state
    vectors: Floats  # the same, for dense evidence


class Weights(NamedTuple):
    signs: Floats
    transitions: Floats  # states × next states, as logarithms
    features: Floats  # features × states
    vectors: Floats  # dimensions × states


def fit(examples: Examples, signs: Floats, transitions: Floats) -> Weights:
    """Return the likeliest weights, under a Gaussian prior around `signs` and `transitions`."""
    from scipy import optimize  # slow to load, and not needed without tagged sentences

    objective = Objective(examples, signs, transitions)
    options = {"maxiter": ITERATIONS, "maxcor": 6}
    start = np.zeros(objective.size)
    found = optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
    return objective.weights(found.x)


class Objective:
    """The negative log posterior and its gradient, at a scaled step away from the prior."""

    def __init__(self, examples: Examples, signs: Floats, transitions: Floats) -> None:
        self._examples, self._signs, self._transitions = examples, signs, transitions
        tokens, states, truth = examples[:3]
        size, width = len(truth), len(transitions)
        self._starts = np.searchsorted(tokens, np.arange(size + 1))
        self._is_true = states == truth[tokens]
        self._true_pairs = np.zeros_like(transitions)
        np.add.at(self._true_pairs, (np.roll(truth, 1), truth), 1)
        self._by_feature = examples.features.T.tocsr()
        # A feature has a weight only for the states that it was seen with.
        right = sparse.csr_array((np.ones(size), (np.arange(size), truth)), shape=(size, width))
        self._seen = (self._by_feature @ right).nonzero()
        sizes = len(signs), width**2, examples.vectors.shape[1] * width, len(self._seen[0])
        *self._cuts, self.size = np.cumsum(sizes)

    def weights(self, step: Floats) -> Weights:
        signs, transitions, vectors, seen = np.split(step, self._cuts)
        width = len(self._transitions)
        features = np.zeros((self._by_feature.shape[0], width), np.float32)
        features[self._seen] = seen
        return Weights(
            self._signs + SIGN_SCALE * signs,
            self._transitions + TRANSITION_SCALE * transitions.reshape(width, width),
            features,
            vectors.reshape(-1, width).astype(np.float32),
        )

    def __call__(self, step: Floats) -> tuple[float, Floats]:
        loss, slopes = self.surprise(self.weights(step))
        return loss + L2_STRENGTH / 2 * float(step @ step), slopes + L2_STRENGTH * step

    def surprise(self, weights: Weights) -> tuple[float, Floats]:
        """Return the negative log likelihood of the examples, and its gradient."""
        tokens, states, truth, signs, features, vectors = self._examples
        table = features @ weights.features + vectors @ weights.vectors
        scores = _below_best(signs @ weights.signs + table[tokens, states], self._starts)
        # Each token is a word of its own, and the last is a boundary.
        emissions = hmm.Rows(self._starts, states, np.exp(scores))
        no_cues = np.ones((2, 1, table.shape[1])), np.zeros(len(truth), np.int32)
        model = hmm.Hmm(np.exp(weights.transitions), emissions, *no_cues)
        pairs, uses, log_weight = hmm.expected_counts(model, [np.arange(len(truth))])
        true_score = scores[self._is_true].sum() + (self._true_pairs * weights.transitions).sum()
        excess, table[:] = uses - self._is_true, 0
        table[tokens, states] = excess
        slopes = (
            SIGN_SCALE * (excess @ signs),
            TRANSITION_SCALE * (pairs - self._true_pairs).ravel(),
            (vectors.T @ table).ravel(),
            (self._by_feature @ table)[self._seen],
        )
        return log_weight - true_score, np.concatenate(slopes)


def _below_best(scores: Floats, starts: Ints) -> Floats:
    """Return each score less the highest of its row, where the rows begin at `starts`."""
    highest = np.maximum.reduceat(scores, starts[:-1]).repeat(np.diff(starts))
    return np.asarray((scores - highest).clip(-WIDEST_SCORE))
