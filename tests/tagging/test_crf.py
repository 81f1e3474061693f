from itertools import pairwise, product

import numpy as np
import pytest
from scipy import optimize, sparse

from lexacq.tagging import crf

BOUNDARY = 3
ALLOWED = [[0, 1, 2], [1, 2], [BOUNDARY], [0], [0, 2], [0, 1], [BOUNDARY]]


@pytest.fixture
def problem():
    rng = np.random.default_rng(0)
    tokens = np.repeat(range(len(ALLOWED)), list(map(len, ALLOWED)))
    examples = crf.Examples(
        tokens,
        np.concatenate(ALLOWED),
        np.array([rng.choice(states) for states in ALLOWED]),
        rng.normal(size=(len(tokens), 2)),
        sparse.csr_array(rng.random((len(ALLOWED), 5)).round()),
        rng.normal(size=(len(ALLOWED), 2)),
    )
    objective = crf.Objective(examples, rng.normal(size=2), rng.normal(size=(4, 4)))
    return examples, objective, rng.normal(size=objective.size) / 3


def test_the_loss_matches_a_list_of_every_path(problem):
    examples, objective, step = problem
    weights = objective.weights(step)
    table = examples.features @ weights.features + examples.vectors @ weights.vectors
    table[examples.tokens, examples.states] += examples.signs @ weights.signs

    def score(path):
        moves = sum(weights.transitions[pair] for pair in pairwise([BOUNDARY, *path]))
        return table[range(len(path)), path].sum() + moves

    every = np.logaddexp.reduce([score(path) for path in product(*ALLOWED)])
    expected = every - score(examples.truth) + crf.L2_STRENGTH / 2 * step @ step
    assert objective(step)[0] == pytest.approx(expected)


def test_the_gradient_matches_differences(problem):
    _, objective, step = problem
    differences = optimize.approx_fprime(step, lambda x: objective(x)[0], 1e-4)
    np.testing.assert_allclose(objective(step)[1], differences, atol=5e-3)
