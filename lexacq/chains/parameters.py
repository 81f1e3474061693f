"""The estimators' parameters: what each may be, and the documentation that they share."""

import inspect
from collections.abc import Callable
from math import inf
from numbers import Integral, Real
from typing import Any

import numpy as np

from lexacq.chains.losses import LOSSES

Rule = tuple[str, Callable[[Any], object]]


def _at_least(least: int) -> Rule:
    return f"an integer of {least} or more", lambda x: isinstance(x, Integral) and int(x) >= least


_RULES: dict[str, Rule] = {
    "C": ("a number above 0", lambda x: isinstance(x, Real) and 0 < float(x) < inf),
    "loss": (" or ".join(map(repr, LOSSES)), lambda x: isinstance(x, str) and x in LOSSES),
    "allow_empty": ("True or False", lambda x: isinstance(x, bool | np.bool_)),
    "tol": ("a number of 0 or more", lambda x: isinstance(x, Real) and 0 <= float(x) < inf),
    "max_iter": _at_least(1),
    "n_jobs": ("None or an integer but 0", lambda x: x is None or (isinstance(x, Integral) and x)),
    "random_state": (
        "None, an integer or a RandomState",
        lambda x: x is None or isinstance(x, Integral | np.random.RandomState),
    ),
    "order": ("None, 'random' or a list", lambda x: not isinstance(x, str) or x == "random"),
    "beam_width": _at_least(1),
    "n_chains": _at_least(1),
    "max_parents": _at_least(0),
}

_SECTIONS = {
    "parameters": """C : float, default=1.0
    The weight of the loss against the L2 penalty, as in liblinear.
loss : {"logistic", "squared_hinge"}, default="logistic"
    The second gives an L2 SVM.
allow_empty : bool, default=True
    If False, an example that would get no label gets its likeliest one.
tol : float, default=1e-3
    Training ends at a step that promises to gain less than this share of the objective.
max_iter : int, default=200
    The most Newton steps.
n_jobs : int, optional
    Threads, or -1 for one a core. The result does not depend on it.
random_state : int, RandomState or None, default=0
    Seeds random orders of the labels, where there are any.""",
    "order": """order : "random" or list of int, optional
    The order of the labels, as column numbers. By default it is that of the columns.""",
    "max_parents": """max_parents : int, default=3
    The most labels that one label may depend on.""",
    "attributes": """coef_ : array of shape (n_labels, n_features)
intercept_ : array of shape (n_labels,)
parent_coef_ : array of shape (n_labels, n_labels)
    Each label's weights for its parents, and 0 for the other labels.
order_ : array of shape (n_labels,)
    The labels in the order in which they are predicted.""",
    "example": """References
----------
Li, Chang, Zhao, Sha, Sun and Wang (2015), "Multi-label Text Categorization with Joint Learning
Predictions-as-Features Method", EMNLP.

Examples
--------
>>> from lexacq.chains import {name}
>>> X, Y = [[2, 0], [0, 2], [2, 2], [0, 0]], [[1, 0], [0, 1], [1, 1], [0, 0]]
>>> {name}(C=10).fit(X, Y).predict([[3, 0]]).tolist()
[[1, 0]]""",
}


def check_parameters(estimator: Any) -> None:
    """Raise ValueError for the first parameter that breaks its rule."""
    for name, value in estimator.get_params(deep=False).items():
        if name in _RULES and not _RULES[name][1](value):
            parameter = f"The {name!r} parameter of {type(estimator).__name__}"
            raise ValueError(f"{parameter} must be {_RULES[name][0]}. Got {value!r}.")


def document(docstring: str, name: str) -> str:
    """Fill in the shared sections, so that `help` shows each estimator whole."""
    docstring = inspect.cleandoc(docstring)
    for section, text in _SECTIONS.items():
        docstring = docstring.replace(f"{{{section}}}", text.replace("{name}", name))
    return docstring
