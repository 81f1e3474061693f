"""How much each cue counts. No weight belongs to a tag or a language.

tests/benchmarks/tune.py writes the table. A cue has a base weight, and a change in it for each
way in which a seed may be skewed.
"""

from importlib.resources import files

import numpy as np

from lexacq.refinement.logit import Weights
from lexacq.refinement.skew import Skew

TABLE = files(__package__) / "weights.tsv"


def default_weights(skew: Skew) -> dict[str, Weights]:
    """Return the weights of each stage, for a seed of this kind."""
    stages: dict[str, dict[str, float]] = {}
    for line in TABLE.read_text(encoding="utf-8").splitlines()[1:]:
        stage, cue, *terms = line.split("\t")
        stages.setdefault(stage, {})[cue] = float(np.array(terms, float) @ skew.terms)
    return dict(stages)
