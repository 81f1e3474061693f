"""Multi-label classifiers in which a label may depend on other labels, for scikit-learn."""

from lexacq.chains.base import ChainClassifier
from lexacq.chains.estimators import BR, CC, ECC, JCC, JLEAD, LEAD, PCC

ESTIMATORS: dict[str, type[ChainClassifier]] = {
    estimator.__name__.lower(): estimator for estimator in (BR, CC, ECC, PCC, LEAD, JCC, JLEAD)
}

__all__ = ["BR", "CC", "ECC", "ESTIMATORS", "JCC", "JLEAD", "LEAD", "PCC", "ChainClassifier"]
