from itertools import product

import numpy as np
import pytest
from scipy.special import expit

from lexacq.chains import JLEAD, LEAD
from lexacq.chains.structure import learn_graph

# Every edge's direction can be told from data: two colliders, and what follows from them.
PLANTED = {(5, 2), (6, 2), (2, 0), (0, 3), (4, 3)}


def planted(seed, rows=3000):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 3))
    Y = np.zeros((rows, 8), dtype=int)
    for label in [5, 6, 4, 1, 7, 2, 0, 3]:
        # The first feature correlates all the labels, which must not be taken for edges.
        score = X[:, 0] + X[:, 1:] @ random.normal(scale=0.3, size=2)
        score += sum(2 * Y[:, parent] - 1 for parent, child in PLANTED if child == label)
        Y[:, label] = random.random(rows) < expit(score)
    return X, Y


def edges_of(model):
    return {(parent, child) for child, parent in np.argwhere(model.parent_coef_).tolist()}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("estimator", [LEAD, JLEAD])
def test_recovers_a_planted_network(estimator, seed):
    model = estimator().fit(*planted(seed))
    assert edges_of(model) == PLANTED
    order = model.order_.tolist()
    assert all(order.index(parent) < order.index(child) for parent, child in PLANTED)


@pytest.mark.parametrize("cap", [0, 1, 2])
def test_cap_on_parents(examples, cap):
    model = LEAD(max_parents=cap).fit(*examples(rows=600, labels=10))
    assert np.count_nonzero(model.parent_coef_, axis=1).max() == cap


def test_duplicate_labels_are_linked(examples):
    X, Y = examples(labels=1)
    assert len(edges_of(LEAD().fit(X, np.tile(Y, 3)))) >= 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("weight", [1, 1000])
def test_the_search_ends_among_labels_that_all_but_repeat_each_other(weight, seed):
    """Rare labels are like this. Many graphs then tie, to within rounding error."""
    random = np.random.default_rng(seed)
    errors = np.tile(random.normal(size=(2000, 2)), 5)
    errors += 1e-3 * random.normal(size=(2000, 10)) * (np.arange(10) > 4)
    graph = learn_graph(errors, np.full(2000, weight), max_parents=3)
    twins = graph.order[:, None] % 2 == graph.order % 2
    assert ((graph.edges | graph.edges.T) & twins).any(axis=0).all()


def extended_bic(errors, edges):
    rows, total = len(errors), 0.0
    for child, parents in enumerate(edges.T):
        inputs = np.column_stack([np.ones(rows), errors[:, parents]])
        _, (unexplained,), _, _ = np.linalg.lstsq(inputs, errors[:, child])
        total -= (
            rows * np.log(unexplained) + parents.sum() * np.log((rows + 1) * len(edges) ** 2)
        ) / 2
    return total


@pytest.mark.parametrize("seed", range(4))
def test_finds_the_best_of_all_small_graphs(seed):
    random = np.random.default_rng(seed)
    mixing = np.eye(3) + random.normal(size=(3, 3)) * (random.random((3, 3)) < 0.3)
    errors = random.normal(size=(200, 3)) @ mixing
    graphs = (np.reshape(cells, (3, 3)) for cells in product([False, True], repeat=9))
    acyclic = [edges for edges in graphs if not np.linalg.matrix_power(edges, 3).any()]
    graph = learn_graph(errors, np.ones(200), max_parents=2)
    best = max(extended_bic(errors, edges) for edges in acyclic)
    assert extended_bic(errors[:, graph.order], graph.edges) == pytest.approx(best)
