"""Search a separately trained network for the likeliest label sets."""

import numpy as np

from lexacq.support.arrays import Bools, Floats
from lexacq.support.compiling import compiled


@compiled
def search(own_scores: Floats, links: Floats, width: int) -> tuple[Bools, Floats]:
    """Return each row's likeliest label set, and each label's probability over the sets kept.

    After each unit the `width` likeliest beginnings are kept, so 2 ** units makes both exact.
    """
    rows, units = own_scores.shape
    likeliest = np.zeros((rows, units), dtype=np.bool_)
    marginals = np.zeros((rows, units))
    # A slot holds 0 or 1 for the units decided so far, then the scores of those to come.
    slots = np.empty((width, units))
    chances = np.empty(width)
    other_chances = np.empty(width)
    for row in range(rows):
        for unit in range(units):
            slots[0, unit] = own_scores[row, unit]
        chances[0] = 1.0
        size = 1
        for unit in range(units):
            size = _branch(slots, chances, other_chances, size, unit)
            total = chances[:size].sum()
            for slot in range(size):
                chances[slot] /= total
                if slots[slot, unit]:
                    for later in range(unit + 1, units):
                        slots[slot, later] += links[unit, later]
        best = chances[:size].argmax()
        for unit in range(units):
            likeliest[row, unit] = slots[best, unit] > 0
            for slot in range(size):
                marginals[row, unit] += chances[slot] * slots[slot, unit]
    return likeliest, marginals


@compiled
def _branch(slots: Floats, chances: Floats, other_chances: Floats, size: int, unit: int) -> int:
    """Decide `unit` both ways in the first `size` slots, keep the best, and return how many."""
    for slot in range(size):
        odds = np.exp(-abs(slots[slot, unit]))
        slots[slot, unit] = slots[slot, unit] > 0
        chances[slot] /= 1 + odds
        other_chances[slot] = chances[slot] * odds
    # A slot that has been overwritten was the weakest, so its weaker sibling is never wanted.
    weakest = int(chances[:size].argmin())
    for slot in range(size):
        if size < len(slots):
            target = size
            size += 1
        elif other_chances[slot] > chances[weakest]:
            target = weakest
        else:
            continue
        for column in range(slots.shape[1]):
            slots[target, column] = slots[slot, column]
        slots[target, unit] = 1 - slots[target, unit]
        chances[target] = other_chances[slot]
        if size == len(slots):
            weakest = int(chances.argmin())
    return size
