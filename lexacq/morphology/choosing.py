"""Choices among a few options for each word, by weights that belong to no language."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Self

import numpy as np

from lexacq.refinement.logit import NamedFeatures
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.compiling import compiled

TUNED = files(__package__) / "weights.tsv"  # written by tests/benchmarks/tune_morphology.py


@dataclass(frozen=True, eq=False)
class Chooser:
    """A conditional logit for each stage, in which "none of these" has the score 0."""

    stages: dict[str, dict[str, float]]

    @classmethod
    def tuned(cls) -> Self:
        stages: dict[str, dict[str, float]] = {}
        for line in TUNED.read_text(encoding="utf-8").splitlines()[1:]:
            stage, feature, weight = line.split("\t")
            stages.setdefault(stage, {})[feature] = float(weight)
        return cls(stages)

    def chances(self, stage: str, owners: Ints, features: NamedFeatures, options: object) -> Floats:
        """Return the chance of each option. `options` says what they are, for tuning."""
        weights = self.stages[stage]
        return share_out(owners, np.asarray(sum(weights[name] * one for name, one in features)))

    def table(
        self, stage: str, features: NamedFeatures, shape: tuple[int, int], options: object
    ) -> Floats:
        """Return cases × options, where every case has as many. Features are broadcast to that."""
        flat = ((name, (one + np.zeros(shape, np.float32)).ravel()) for name, one in features)
        owners = np.arange(shape[0]).repeat(shape[1])
        return self.chances(stage, owners, flat, options).reshape(shape)


def share_out(owners: Ints, log_odds: Floats) -> Floats:
    """Turn the odds of options against none into chances that sum to under 1 for each owner."""
    odds = np.exp(log_odds.clip(-60, 60), dtype=float)
    return np.asarray(odds / (1 + np.bincount(owners, odds)[owners]))


def best(owners: Ints, scores: Floats, most: int = 1) -> Ints:
    """Return the rows of each owner's `most` best options, by owner and then best first."""
    order = np.lexsort((-scores, owners))
    ranked = owners[order]
    return order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < most]


def best_of_rows(scores: Sparse, most: int) -> Ints:
    """Return rows × `most`: the places in a CSR array's data of its highest scores, or -1."""
    found = np.full((scores.shape[0], most), -1, np.int64)
    _insert_best(scores.indptr.astype(np.int64), scores.data.astype(float, copy=False), found)
    return found


@compiled
def _insert_best(starts: Ints, scores: Floats, found: Ints) -> None:
    for row in range(len(found)):
        kept = found[row]
        for cell in range(starts[row], starts[row + 1]):
            place = len(kept)
            while place and (kept[place - 1] < 0 or scores[cell] > scores[kept[place - 1]]):
                place -= 1
                if place + 1 < len(kept):
                    kept[place + 1] = kept[place]
            if place < len(kept):
                kept[place] = cell
