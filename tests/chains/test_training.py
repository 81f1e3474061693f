import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import ClassifierChain
from sklearn.svm import LinearSVC

from lexacq.chains import BR, CC, ECC, JCC, JLEAD

LIBLINEAR = {
    "logistic": LogisticRegression(C=2, solver="liblinear", tol=1e-10),
    "squared_hinge": LinearSVC(C=2, dual=False, tol=1e-10),
}


@pytest.mark.parametrize("loss", LIBLINEAR)
def test_chain_is_liblinears(examples, loss):
    X, Y = examples()
    # Features of one row only, and of none, are folded away in training.
    X = np.hstack([X, np.eye(120, 30), -2 * np.eye(120, 10), np.zeros((120, 2))])
    order = [2, 0, 3, 1]
    ours = CC(C=2, loss=loss, order=order, tol=1e-12).fit(X, Y)
    theirs = ClassifierChain(LIBLINEAR[loss], order=order).fit(X, Y)
    for place, (label, unit) in enumerate(zip(order, theirs.estimators_, strict=True)):
        weights = np.concatenate([ours.coef_[label], ours.parent_coef_[label, order[:place]]])
        np.testing.assert_allclose(weights, unit.coef_[0], atol=1e-4)
        assert ours.intercept_[label] == pytest.approx(unit.intercept_[0], abs=1e-4)
    new = np.random.default_rng(0).normal(size=X.shape)
    np.testing.assert_array_equal(ours.predict(new), theirs.predict(new))


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e4, 0), (1, 2000), (1e7, 1.7e9)])
def test_default_tolerance_reaches_the_minimum_on_unscaled_features(examples, scale, shift):
    X, Y = examples(rows=300, labels=1)
    X[:, :2] = X[:, :2] * scale + shift

    def value(model):
        weights = np.append(model.coef_, model.intercept_)
        margins = (2 * Y[:, 0] - 1) * (X @ weights[:-1] + weights[-1])
        return np.logaddexp(0, -margins).sum() + weights @ weights / 2

    exact = LogisticRegression(solver="liblinear", tol=1e-14, max_iter=1000).fit(X, Y[:, 0])
    assert value(BR().fit(X, Y)) <= value(exact) * 1.002


def test_ensemble_is_the_mean_of_its_chains(examples):
    X, Y = examples()
    model = ECC(n_chains=3).fit(X, Y)
    chains = [CC(order=order).fit(X, Y).predict_proba(X) for order in model.orders_]
    np.testing.assert_allclose(model.predict_proba(X), np.mean(chains, axis=0))
    assert len(set(map(tuple, model.orders_))) > 1


@pytest.mark.parametrize("estimator", [JCC, JLEAD])
def test_joint_units_pass_on_probabilities(examples, estimator):
    X, Y = examples()
    model = estimator().fit(X, Y)
    expected = np.zeros(Y.shape)
    for label in model.order_:
        own = X @ model.coef_[label] + model.intercept_[label]
        expected[:, label] = expit(own + expected @ model.parent_coef_[label])
    assert model.parent_coef_.any()
    np.testing.assert_allclose(model.predict_proba(X), expected, atol=1e-12)


def test_a_later_labels_loss_improves_an_earlier_label():
    """The first label is a noisy copy of the second, and sees the same features in every model."""

    def first_label_accuracy(estimator, seed, related=True):
        random = np.random.default_rng(seed)
        X = random.normal(scale=0.2, size=(2300, 30))
        clean, unrelated = (X @ random.normal(size=(30, 2)) > 0).T
        noisy = clean ^ (random.random(2300) < 0.35)
        Y = np.column_stack([noisy, clean if related else unrelated])
        model = estimator().fit(X[:300], Y[:300])
        return (model.predict(X[300:])[:, 0] == clean[300:]).mean()

    def gain(**options):
        runs = [[first_label_accuracy(e, seed, **options) for e in (JCC, CC)] for seed in range(5)]
        return np.subtract(*np.mean(runs, axis=0))

    assert gain() > 0.05
    assert gain(related=False) < 0.01


def test_warns_if_it_stops_early(examples):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        JCC(max_iter=1).fit(*examples())


def test_a_million_unused_features_are_not_stored(examples):
    X, Y = examples(labels=40)
    wide = sparse.hstack([X, sparse.csr_array((len(X), 2**20))], format="csr")
    model = CC().fit(wide, Y)
    assert model._network.weights.shape == (1 + 8 + 40, 40)
    np.testing.assert_allclose(model.predict_proba(wide), CC().fit(X, Y).predict_proba(X))
