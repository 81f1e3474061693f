"""How far to trust evidence from outside the text, which may know nothing of its language."""

from typing import NamedTuple

import numpy as np

from lexacq.features import ridge
from lexacq.features.kernel import FeatureMatrix
from lexacq.features.sources import Features
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Floats

WEIGHTS = 0.25, 0.5, 1.0, 2.0, 4.0
# From the weight that suits the regression to the one that suits the self-training after it, which
# undoes the noise of an encoder's many dimensions, but repeats a related lexicon's mistakes.
FACTORS = {"encoder": 4.0, "related": 0.5}
MOST_SWAY = 0.4
# A block must lower the error by both of these, so that luck seldom lets it in.
STANDARD_ERRORS, LEAST_GAIN = 1.0, 0.02
# Even an unrelated lexicon knows names and figures, which self-training finds without it.
LEAST_GAINS = {"related": 0.1}
MOST_ROWS = 1000  # seed words that are enough to judge by
LEAST_RELEVANCE = 0.05  # a list of frequent words may have none that is like the other words


class Weighing(NamedTuple):
    weights: dict[str, float]  # of each optional block; 0 for one that did not help
    gains: dict[str, float]  # the share of the seed's squared error that each removed

    @property
    def sway(self) -> float:
        """The regression's share in each round of the vote, whose networks never saw an encoder."""
        return min(self.gains.get("encoder", 0.0), MOST_SWAY)


def weigh(features: Features, labels: Labels, relevance: Floats) -> Weighing:
    """Give each optional block in turn the weight with the least leave-one-out error.

    `relevance` says how well each seed word that is in the text stands for the other words.
    """
    found = Weighing(dict.fromkeys(features.optional, 0.0), dict.fromkeys(features.optional, 0.0))
    if not features.optional or len(relevance) < 2:
        return found
    rows = np.linspace(0, len(relevance) - 1, min(len(relevance), MOST_ROWS)).astype(int)
    ids, targets, shares = labels.seed_ids[rows], labels.shares[rows], relevance[rows]
    shares = (shares + LEAST_RELEVANCE) / (shares + LEAST_RELEVANCE).sum()

    def kernel_of(weights: dict[str, float]) -> Floats:
        blocks = [features.block(name, ids) * weight**0.5 for name, weight in weights.items()]
        matrix = FeatureMatrix.of(blocks)
        return matrix.kernel(matrix)

    def errors(kernel: Floats) -> Floats:
        estimates, _ = ridge.leave_one_out(kernel.copy(), 1.0)(targets)
        return np.asarray(((estimates - targets) ** 2).sum(axis=1))

    kernel = kernel_of(features.weights)
    before = errors(kernel)
    for name in features.optional:
        block = features.block(name, ids).astype(np.float32)
        own = block @ block.T
        after = {weight: errors(kernel + weight * own) for weight in WEIGHTS}
        best = min(WEIGHTS, key=lambda weight: shares @ after[weight])
        saved = before - after[best]
        mean = shares @ saved
        by_luck = STANDARD_ERRORS * np.linalg.norm(shares * (saved - mean))
        if mean > max(by_luck, LEAST_GAINS.get(name, LEAST_GAIN) * (shares @ before)):
            found.weights[name] = best * FACTORS.get(name, 1.0)
            found.gains[name] = float(mean / (shares @ before))
            kernel, before = kernel + best * own, after[best]
    return found
