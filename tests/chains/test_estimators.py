import doctest

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from lexacq.chains import BR, CC, ECC, ESTIMATORS, JCC, LEAD, PCC
from lexacq.chains.base import CHUNK, MAX_LABELS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=ESTIMATORS)
def model(request):
    estimator = ESTIMATORS[request.param]
    return ECC(n_chains=2) if estimator is ECC else estimator()


def test_scikit_learns_checks(model):
    # The checks of sample weights compare two fits to seven digits.
    results = check_estimator(model.set_params(tol=1e-12), on_skip=None, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []
    assert sum(r["status"] == "passed" for r in results) > 50


def test_the_docstring_has_every_parameter_and_a_true_example(model):
    text = type(model).__doc__
    assert [name for name in model.get_params() if f"\n{name} : " not in text] == []
    example = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
    assert tuple(doctest.DocTestRunner().run(example)) == (0, 3)


def test_sparse_and_dense_agree(model, examples):
    X, Y = examples()
    dense = model.fit(X, Y).predict_proba(X)
    model.fit(sparse.coo_matrix(X), sparse.csr_matrix(Y))
    np.testing.assert_array_equal(model.predict_proba(sparse.csc_array(X)), dense)
    single = X.astype(np.float32)
    np.testing.assert_allclose(model.fit(single, Y).predict_proba(single), dense, atol=1e-3)


def test_weights_count_as_repeats(model, examples):
    X, Y = examples()
    repeats = np.random.default_rng(0).integers(0, 4, len(X))
    weighted = model.set_params(tol=1e-12).fit(X, Y, sample_weight=repeats).predict_proba(X)
    model.fit(X.repeat(repeats, axis=0), Y.repeat(repeats, axis=0))
    np.testing.assert_allclose(weighted, model.predict_proba(X), atol=1e-4)


@pytest.mark.parametrize("loss", ["logistic", "squared_hinge"])
def test_labels_never_always_and_once_present(model, examples, loss):
    X, Y = examples()
    once = np.arange(len(X)) == 7
    X = np.column_stack([X, 10 * once])
    Y = np.column_stack([np.zeros(len(X)), Y[:, :2], np.ones(len(X)), once, Y[:, 2:]])
    model.set_params(loss=loss).fit(X, Y)
    np.testing.assert_allclose(model.predict_proba(-1e3 * X)[:, [0, 3]], [[0, 1]] * 120, atol=1e-12)
    np.testing.assert_array_equal(model.predict(X)[:, 4], once)


def test_a_single_label_is_logistic_regression(model, examples):
    X, Y = examples(labels=1)
    expected = BR().fit(X, Y).predict_proba(X)
    np.testing.assert_allclose(model.fit(X, Y).predict_proba(X), expected, atol=1e-5)
    assert model.predict(X).shape == Y.shape
    names = np.array(["no", "yes"])
    predicted = model.fit(X, names[Y[:, 0]]).predict(X)
    np.testing.assert_array_equal(predicted, np.where(expected[:, 0] > 0.5, "yes", "no"))


def test_one_example_without_features(model):
    assert model.fit([[0, 0]], [[1, 0]]).predict([[3, 4]]).tolist() == [[1, 0]]


def test_an_empty_set_can_give_way_to_the_likeliest_label(model, examples):
    X, Y = examples()
    expected = model.fit(X, Y).predict(X)
    empty = ~expected.any(axis=1)
    assert empty.any()
    expected[empty, model.predict_proba(X[empty]).argmax(axis=1)] = 1
    model.set_params(allow_empty=False)
    np.testing.assert_array_equal(model.predict(X), expected)
    np.testing.assert_array_equal(model.predict(X[~empty]), expected[~empty])


def test_threads_change_nothing(model, examples):
    X, Y = examples(rows=CHUNK + 10, labels=35)
    one, many = (
        model.set_params(n_jobs=jobs).fit(X[:60], Y[:60]).predict_proba(X) for jobs in (None, 3)
    )
    np.testing.assert_array_equal(one, many)
    np.testing.assert_allclose(one[-5:], model.predict_proba(X[-5:]), atol=1e-12)


@pytest.mark.parametrize("scoring", ["f1_macro", "roc_auc"])
def test_grid_search_over_a_pipeline(scoring):
    texts = ["rain and wind", "goal and match", "rain stops match", "nothing new"] * 6
    Y = np.array([[1, 0], [0, 1], [1, 1], [0, 0]] * 6)
    pipeline = make_pipeline(TfidfVectorizer(), JCC())
    search = GridSearchCV(pipeline, {"jcc__C": [10, 30]}, scoring=scoring, cv=3).fit(texts, Y)
    assert search.best_score_ == 1
    assert search.predict(["wind and rain"]).tolist() == [[1, 0]]
    probabilities = cross_val_predict(search.best_estimator_, texts, Y, method="predict_proba")
    np.testing.assert_array_equal(probabilities > 0.5, Y)


@pytest.mark.parametrize(
    ("estimator", "change", "message"),
    [
        (BR(C=0), {}, "'C' parameter"),
        (BR(n_jobs=0), {}, "'n_jobs' parameter"),
        (JCC(loss="hinge"), {}, "'loss' parameter"),
        (CC(order=[0, 0]), {}, "each of the labels 0 to 1 once"),
        (CC(order=[0]), {}, "each of the labels 0 to 1 once"),
        (PCC(beam_width=0), {}, "'beam_width' parameter"),
        (ECC(n_chains=0), {}, "'n_chains' parameter"),
        (LEAD(max_parents=-1), {}, "'max_parents' parameter"),
        (BR(), {"y": [[0, 2]] * 3}, "only 0 and 1"),
        (BR(), {"y": [["a", "b"]] * 3}, "only 0 and 1"),
        (BR(), {"y": [0, 1, 2]}, "LabelBinarizer"),
        (BR(), {"y": np.zeros((3, MAX_LABELS + 1))}, "the limit is"),
        (BR(), {"X": 1e20 * np.eye(3)}, "overflow"),
        (BR(C=1e40), {}, "overflow"),
        (BR(), {"sample_weight": [1, -1, 1]}, "negative"),
        (BR(), {"sample_weight": [1, 1]}, "3 rows"),
        (BR(C=np.nan), {}, "'C' parameter"),
        (CC(order="best"), {}, "'order' parameter"),
        (BR(), {"sample_weight": [0, 0, 0]}, "zero"),
    ],
)
def test_bad_input_is_named(estimator, change, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(**{"X": np.eye(3), "y": np.eye(3, 2), **change})
