"""How likely each change is, by leave-one-out counts over weighted readings."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexacq.features.affixes import Spellings
from lexacq.morphology.letters import Change, align
from lexacq.morphology.listing import Readings
from lexacq.support.arrays import Floats, Ints
from lexacq.support.compiling import compiled

SMOOTHING = 8.0  # how many readings a wider context is worth, beside a narrower one
LETTER_CHANCE = 0.03  # of each letter that a change never seen before puts in
DROP_CHANCE = 0.1  # and of each that it takes out
_MIX = np.uint64(0x9E3779B97F4A7C15)


def joint(*keys: Ints) -> Ints:
    """Return one key for each combination of keys."""
    found = np.zeros(len(keys[0]), np.uint64)
    for key in keys:
        found = (found + key.astype(np.uint64) + 1) * _MIX
        found ^= found >> 29
    return found.view(np.int64)


class Tally:
    """Sums weights over the readings of other forms that have a reading's key.

    The readings of a form must be next to each other.
    """

    def __init__(self, forms: Ints, *keys: Ints) -> None:
        self._ids, self._first = np.zeros((2, len(forms)), np.int32)
        _number(forms.astype(np.int64), joint(*keys), self._ids, self._first)

    def __call__(self, weights: Floats) -> Floats:
        found = np.zeros(len(weights))
        _sum_others(self._ids, self._first, weights.astype(float, copy=False), found)
        return found


@compiled
def _number(forms: Ints, keys: Ints, ids: Ints, first: Ints) -> None:
    """Find the first row with each row's key, among all rows and among its own form's."""
    size = 2 * len(keys) + 1
    latest = np.full(size, -1, np.int32)  # a hash table of rows, with linear probing
    for row in range(len(keys)):
        cell = keys[row] % size
        while latest[cell] >= 0 and keys[latest[cell]] != keys[row]:
            cell = (cell + 1) % size
        before, latest[cell] = latest[cell], row
        ids[row] = ids[before] if before >= 0 else row
        first[row] = first[before] if before >= 0 and forms[before] == forms[row] else row


@compiled
def _sum_others(ids: Ints, first: Ints, weights: Floats, found: Floats) -> None:
    everyone, own = np.zeros(len(ids)), np.zeros(len(ids))
    for row in range(len(ids)):
        everyone[ids[row]] += weights[row]
        own[first[row]] += weights[row]
    for row in range(len(ids)):
        found[row] = max(everyone[ids[row]] - own[first[row]], 0)


class Backoff:
    """The chance of a change in ever narrower contexts, each smoothed towards the one before."""

    def __init__(
        self, forms: Ints, change: Change, contexts: Sequence[Ints], smoothing: float = SMOOTHING
    ) -> None:
        self._unseen = 0.5 * LETTER_CHANCE**change.in_form * DROP_CHANCE**change.in_lemma
        self._levels = [(Tally(forms, change.key, one), Tally(forms, one)) for one in contexts]
        self._smoothing = smoothing

    def __call__(self, weights: Floats) -> Floats:
        chance = self._unseen
        for hits, tries in self._levels:
            chance = (hits(weights) + self._smoothing * chance) / (tries(weights) + self._smoothing)
        return np.asarray(chance)


class Changes:
    """Readings, in order of form, with the changes that turn their lemmas into their forms."""

    def __init__(self, readings: Readings, forms: list[str], lemmas: list[str]) -> None:
        self.readings = readings
        self.forms, self.lemmas = Spellings.both_ways(forms), Spellings.both_ways(lemmas)
        self.parts = align(self.forms["suffix"], self.lemmas["suffix"], *readings[:2])

    def tally(self, *keys: Ints) -> Tally:
        return Tally(self.readings.forms, *keys)

    def form_edge(self, kind: str, size: int) -> Ints:
        """Name each form's "suffix" or "prefix" of this size."""
        return self.forms[kind].ending_hashes(size)[self.readings.forms]

    @cached_property
    def same_change(self) -> Tally:
        return self.tally(self.parts.start.key, self.parts.end.key)

    @cached_property
    def shared_letters(self) -> Ints:
        changed = sum(part.in_form for part in self.parts[2:])
        return np.asarray(self.forms["suffix"].lengths[self.readings.forms] - changed)

    @cached_property
    def _models(self) -> list[Backoff]:
        forms, lemmas, tags = self.readings
        starts, ends = (
            [0 * tags, tags]
            + [joint(tags, self.lemmas[kind].ending_hashes(size)[lemmas]) for size in sizes]
            for kind, sizes in (("prefix", (1, 2)), ("suffix", (1, 2, 3)))
        )
        beside_end = [0 * tags, joint(tags, self.parts.outer_end.key == 0)]
        contexts = starts, ends, starts, ends, beside_end, [self.parts.first_inside.key == 0]
        return [Backoff(forms, *model) for model in zip(self.parts, contexts, strict=True)]

    def log_likelihood(self, weights: Floats) -> Floats:
        """Return the log chance of each form, given its lemma and its tag."""
        chances = [model(weights) for model in self._models]
        either = np.maximum(np.prod(chances[:2], axis=0), np.prod(chances[2:], axis=0))
        return np.asarray(np.log(either + 1e-30))
