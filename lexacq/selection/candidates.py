"""What every method offers for the bound to choose from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from lexacq.record import CurvePoint
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Bools, Ints

FOLDS = 5  # each out-of-fold run keeps four fifths of the seed


@dataclass(frozen=True, eq=False)
class Sample:
    """The seed words that the corpus has: the m words of the bound."""

    ids: Ints
    set_of: Ints  # each word's row in `sets`
    sets: Bools  # tag sets × tags
    population: int  # m + u, the corpus's word types

    @classmethod
    def of(cls, labels: Labels, population: int) -> "Sample":
        """Take the seed words among the first `population` of `labels.words`."""
        present = labels.seed_ids < population
        return cls(labels.seed_ids[present], labels.seed_sets[present], labels.sets, population)

    @property
    def fold_of(self) -> Ints:
        """Each word's fold. Ids follow frequency, so every fold has its share of rare words."""
        return np.arange(len(self.ids)) % FOLDS

    def without(self, fold: int | None) -> "Sample":
        """Leave out the words of one fold, or of none."""
        kept = self.fold_of != fold
        return Sample(self.ids[kept], self.set_of[kept], self.sets, self.population)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A partition of the words, with a tag set for each group."""

    group_of: Callable[[Ints], Ints]  # word ids -> rows of `sets`
    sets: Bools  # groups × tags
    point: CurvePoint
    cost: float  # ln 1/p(h)
    score: float  # the candidate with the least is chosen
    description: str

    def predict(self, ids: Ints) -> Bools:
        """Return the tag sets of the words with these ids."""
        return self.sets[self.group_of(ids)]


class Learner(Protocol):
    """A method of selection."""

    def candidates(self, held_out: int | None = None) -> Iterator[Candidate]:
        """Yield hypotheses, simplest first, fitted to the sample without the fold `held_out`."""

    def coarser(self) -> Iterator[Candidate]:
        """Yield hypotheses down to one group, which the curve shows but which are never chosen."""
