import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit

from lexacq.chains.losses import LOSSES
from lexacq.chains.objectives import Inputs, Joint, Separate

NAIVE_LOSSES = {
    "logistic": lambda margin: np.log1p(np.exp(-margin)),
    "squared_hinge": lambda margin: max(0, 1 - margin) ** 2,
}


def naive_value(weights, X, Y, costs, loss, joint):
    total = (weights**2).sum() / 2
    for x, y, cost in zip(X, Y, costs, strict=True):
        signals = np.zeros(len(y))
        for unit, present in enumerate(y):
            score = np.concatenate([x, signals]) @ weights[:, unit]
            total += cost * NAIVE_LOSSES[loss](score if present else -score)
            signals[unit] = expit(score) if joint else present
    return total


@pytest.mark.parametrize("density", [1, 0.5], ids=["chain", "network"])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("kind", [Separate, Joint])
def test_value_is_the_formula_and_gradient_is_its_finite_difference(examples, kind, loss, density):
    X, Y = examples(rows=15, features=3, labels=5)
    X[:, 0] = 1
    random = np.random.default_rng(1)
    costs = random.uniform(0.5, 2, len(X))
    edges = np.triu(random.random((5, 5)) < density, k=1)
    free = np.vstack([np.ones((3, 5), dtype=bool), edges])
    weights = random.normal(size=free.shape) * free
    inputs = Inputs(sparse.csr_array(X if kind is Joint else np.hstack([X, Y])))
    point = kind(inputs, Y == 1, costs, edges, LOSSES[loss])(weights)

    def value(at):
        return naive_value(at, X, Y, costs, loss, joint=kind is Joint)

    differences = np.zeros_like(weights)
    for index in zip(*np.nonzero(free), strict=True):
        nudge = np.zeros_like(weights)
        nudge[index] = 1e-6
        differences[index] = (value(weights + nudge) - value(weights - nudge)) / 2e-6
    assert point.values.sum() == pytest.approx(value(weights))
    np.testing.assert_allclose(point.expand().gradient, differences, atol=1e-5)


def test_logistic_loss_survives_huge_margins():
    losses, slopes, _ = LOSSES["logistic"](np.array([-1e4, 1e4]))
    assert losses.tolist() == [1e4, 0]
    assert slopes.tolist() == [-1, 0]
