"""What the seven estimators share: parameters, checks of input, fitting and predicting."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_array
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lexacq.chains.design import design_matrix, find_basis
from lexacq.chains.losses import LOSSES
from lexacq.chains.network import Network
from lexacq.chains.parameters import check_parameters, document
from lexacq.chains.training import Trainer
from lexacq.support import threads
from lexacq.support.arrays import Bools, Floats, Sparse

# Prediction takes this many rows at a time, so that it needs little memory beyond its answer.
CHUNK = 2048
# The search for a step sums the features' weighted squares in single precision, up to 3e38.
MAX_SCALE = 1e32
# The links between labels are a square matrix, of 200 MB at this size.
MAX_LABELS = 5000

_MATRIX = {"accept_sparse": "csr", "dtype": [np.float64, np.float32]}

Answer = TypeVar("Answer", Bools, Floats)


def _read_weights(given: Any, rows: int) -> Floats:
    if given is None or np.isscalar(given):
        given = np.full(rows, 1 if given is None else given)
    weights: Floats = check_array(
        given, ensure_2d=False, dtype=np.float64, order="C", input_name="sample_weight"
    )
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, but X has {rows} rows.")
    if weights.min() < 0 or not weights.any():
        raise ValueError("Weights in sample_weight must not be negative, nor all zero.")
    return weights


@dataclass(kw_only=True, eq=False, repr=False)
class ChainClassifier(MultiOutputMixin, ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """The base of the seven: a linear unit for each label, over the features and its parents."""

    C: float = 1.0
    loss: str = "logistic"
    allow_empty: bool = True
    tol: float = 1e-3
    max_iter: int = 200
    n_jobs: int | None = None
    random_state: int | np.random.RandomState | None = 0

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.__doc__ = cls.__doc__ and document(cls.__doc__, cls.__name__)

    @abstractmethod
    def _train(self, trainer: Trainer) -> list[Network]:
        """Choose the graphs and fit them."""

    @abstractmethod
    def _probabilities(self, design: Sparse) -> Floats: ...

    def _label_sets(self, design: Sparse) -> Bools:
        return self._probabilities(design) > 0.5

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the labels `y` of the examples `X`, and return the estimator.

        Parameters
        ----------
        X : array or sparse matrix of shape (n_samples, n_features)
        y : 0/1 matrix of shape (n_samples, n_labels), or a vector of two classes
        sample_weight : array of shape (n_samples,), optional
            A weight of 2 counts as the example given twice.
        """
        check_parameters(self)
        X, y = validate_data(self, X, y, multi_output=True, **_MATRIX)
        weights = _read_weights(sample_weight, X.shape[0])
        X, truth = sparse.csr_array(X), self._read_labels(y)
        if np.abs(X.data).max(initial=1) > np.sqrt(MAX_SCALE / self.C / weights.sum()):
            raise ValueError("X, C or sample_weight is so large as to overflow. Scale it down.")
        if not weights.all():
            X, truth, weights = X[weights > 0], truth[weights > 0], weights[weights > 0]

        self._basis = find_basis(X)
        design = design_matrix(X, self._basis)
        loss = LOSSES[self.loss]
        trainer = Trainer(design, truth, weights, self.C, loss, self.tol, self.max_iter)
        with self._threads():
            self._networks: list[Network] = self._train(trainer)
        steps, converged = zip(*trainer.endings, strict=True)
        self.n_iter_ = max(steps)
        if not all(converged):
            message = f"No convergence in {self.max_iter} steps. Raise max_iter or lower C."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def predict(self, X: Any) -> Any:
        """Return the labels of each row, in the form that `y` had."""
        present = self._by_chunks(X, self._allowed_sets)
        if self._is_vector:
            return self.classes_[np.where(present[:, 0], -1, 0)]
        return present.astype(self.classes_.dtype)

    def predict_proba(self, X: Any) -> Floats:
        """Return each label's probability; or each class's, if `y` was a vector."""
        present = self._by_chunks(X, self._probabilities)
        if self._is_vector and len(self.classes_) == 2:
            return np.hstack([1 - present, present])
        return present

    def _allowed_sets(self, design: Sparse) -> Bools:
        present = self._label_sets(design)
        if not (self.allow_empty or self._is_vector):
            empty = np.flatnonzero(~present.any(axis=1))
            present[empty, self._probabilities(design[empty]).argmax(axis=1)] = True
        return present

    def _read_labels(self, y: Any) -> Bools:
        """Set `classes_`, and return whether each example has each label."""
        self._is_vector = y.ndim == 1
        if self._is_vector:
            check_classification_targets(y)
            self.classes_ = np.unique(y)
            if len(self.classes_) > 2:
                raise ValueError(
                    "Only binary classification is supported when y is a vector. "
                    "Give each label a column of 0 and 1, as LabelBinarizer does."
                )
            return np.asarray(y[:, None] == self.classes_[-1])
        if y.shape[1] > MAX_LABELS:
            raise ValueError(f"y has {y.shape[1]} labels, and the limit is {MAX_LABELS}.")
        y = y.toarray() if sparse.issparse(y) else y
        if not ((y == 0) | (y == 1)).all():
            raise ValueError("A matrix y must hold only 0 and 1, as MultiLabelBinarizer gives.")
        self.classes_ = np.array([[0, 1]] * y.shape[1], dtype=y.dtype)
        return np.asarray(y == 1)

    def _by_chunks(self, X: Any, answer: Callable[[Sparse], Answer]) -> Answer:
        check_is_fitted(self, "_networks")
        X = validate_data(self, X, reset=False, **_MATRIX)

        def work(start: int) -> Answer:
            return answer(design_matrix(sparse.csr_array(X[start : start + CHUNK]), self._basis))

        with self._threads():
            return np.concatenate(threads.parallel_map(work, range(0, X.shape[0], CHUNK)))

    def _threads(self) -> AbstractContextManager[None]:
        jobs = self.n_jobs or threads.allowed()
        return threads.limit(jobs if jobs > 0 else max(1, threads.cores() + 1 + jobs))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_label = True
        tags.classifier_tags.multi_class = False
        return tags
