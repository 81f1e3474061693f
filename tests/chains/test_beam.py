from itertools import product

import numpy as np
import pytest
from scipy.special import expit

from lexacq.chains import CC, PCC


def chances(model, x, sets, labels):
    """The probability of each of `sets`, as far as `labels` go."""
    scores = model.coef_ @ x + model.intercept_ + sets @ model.parent_coef_.T
    return expit(np.where(sets, scores, -scores))[:, labels].prod(axis=1)


@pytest.mark.parametrize("labels", [1, 4, 10])
def test_few_labels_are_exact_whatever_the_beam(examples, labels):
    X, Y = examples(labels=labels)
    model = PCC(order="random", beam_width=1).fit(X, Y)
    sets = np.array(list(product([0, 1], repeat=labels)))
    table = np.array([chances(model, x, sets, model.order_) for x in X])
    np.testing.assert_array_equal(model.predict(X), sets[table.argmax(axis=1)])
    np.testing.assert_allclose(model.predict_proba(X), table @ sets, atol=1e-12)


@pytest.mark.parametrize("width", [2, 5, 16])
def test_many_labels_follow_a_naive_beam(examples, width):
    X, Y = examples(rows=60, labels=13)
    model = PCC(C=0.2, beam_width=width).fit(X, Y)
    for x, found, marginals in zip(X, model.predict(X), model.predict_proba(X), strict=True):
        sets = np.zeros((1, 13), dtype=int)
        for label in range(13):
            sets = np.vstack([sets, sets + np.eye(13, dtype=int)[label]])
            sets = sets[np.argsort(-chances(model, x, sets, range(label + 1)))[:width]]
        np.testing.assert_array_equal(found, sets[0])
        weights = chances(model, x, sets, range(13))
        np.testing.assert_allclose(marginals, weights @ sets / weights.sum(), atol=1e-12)


def test_a_beam_of_one_is_the_greedy_chain(examples):
    X, Y = examples(labels=13)
    greedy = CC().fit(X, Y).predict(X)
    np.testing.assert_array_equal(PCC(beam_width=1).fit(X, Y).predict(X), greedy)
    assert (PCC().fit(X, Y).predict(X) != greedy).any()
