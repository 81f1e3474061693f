"""How much each feature counts. No weight belongs to a tag or a language."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Self

import numpy as np

from lexacq.refinement.logit import Weights
from lexacq.refinement.skew import Skew
from lexacq.support.arrays import Floats

TUNED = files(__package__) / "weights.tsv"  # written by tests/benchmarks/tune.py


@dataclass(frozen=True, eq=False)
class Table:
    """For each stage and feature, a base weight and its change with each of `Skew.terms`."""

    stages: dict[str, dict[str, Floats]]

    @classmethod
    def tuned(cls) -> Self:
        stages: dict[str, dict[str, Floats]] = {}
        for line in TUNED.read_text(encoding="utf-8").splitlines()[1:]:
            stage, feature, *terms = line.split("\t")
            stages.setdefault(stage, {})[feature] = np.array(terms, float)
        return cls(stages)

    def weights(self, stage: str, skew: Skew) -> Weights:
        return {feature: float(row @ skew.terms) for feature, row in self.stages[stage].items()}
