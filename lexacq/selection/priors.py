"""Joint priors: what it costs, in nats, to name a whole tag set."""

from collections import Counter
from collections.abc import Sequence
from math import comb, log

import numpy as np

from lexacq.errors import InputError
from lexacq.lexicon import Lexicon
from lexacq.support.arrays import Bools, Floats, Ints

# How many observed tag sets the base distribution is worth.
CONCENTRATION = 5.0
# The part of the base distribution that follows a related language, when there is one.
RELATED_SHARE = 0.8


class SetPrior:
    """The base distribution G over non-empty tag sets. It knows nothing of the seed's draw."""

    def __init__(
        self,
        tags: Sequence[str],
        *,
        tagset: Sequence[str] | None = None,
        related: Lexicon | None = None,
    ) -> None:
        inventory = set(tags if tagset is None else tagset)
        if missing := sorted(set(tags) - inventory):
            raise InputError(
                f"The seed uses tags that --tagset lacks: {' '.join(missing)}.",
                "Add them to --tagset, or correct the seed.",
            )
        size = len(inventory)
        self._by_size = np.array([n * log(2) + log(comb(size, n)) for n in range(len(tags) + 1)])
        listed = Counter(frozenset(entry.tags) for entry in (related or {}).values())
        usable = {found: count for found, count in listed.items() if found <= inventory}
        if related is not None and not usable:
            raise InputError(
                "No entry of the --prior-from lexicon uses only the seed's tags.",
                "Give a lexicon with the same tag names as the seed.",
            )
        total = sum(usable.values())
        self._related = {
            np.array([tag in found for tag in tags]).tobytes(): count / total
            for found, count in usable.items()
            if found.issubset(tags)
        }
        self.has_related = related is not None

    def costs(self, sets: Bools) -> Floats:
        """Return -ln G(S) for each row of `sets`, where G(S) = 2^-|S| / binomial(k, |S|)."""
        costs: Floats = self._by_size[sets.sum(axis=1)]
        if not self.has_related:
            return costs
        shares = np.array([self._related.get(row.tobytes(), 0.0) for row in sets])
        return _mix(costs - log(1 - RELATED_SHARE), RELATED_SHARE * shares)


def smoothed_costs(counts: Ints | Floats, total: Ints | float, base_costs: Floats) -> Floats:
    """Return -ln((n + a G) / (i + a)) for sets that were n of the i sets seen so far."""
    costs: Floats = _mix(base_costs - log(CONCENTRATION), counts) + np.log(total + CONCENTRATION)
    return costs


def sequence_cost(sets: Ints, base_costs: Floats) -> float:
    """Return the cost of naming `sets`, rows of `base_costs`, with a code that learns as it goes.

    The order does not change the total, so equal sets are named together.
    """
    sets = np.sort(sets)
    earlier = np.arange(len(sets))
    repeats = earlier - np.searchsorted(sets, sets)
    return float(smoothed_costs(repeats, earlier, base_costs[sets]).sum())


def _mix(costs: Floats, mass: Ints | Floats) -> Floats:
    """Return -ln(exp(-costs) + mass), where exp(-costs) may underflow."""
    with np.errstate(divide="ignore"):
        mixed: Floats = -np.logaddexp(-costs, np.log(mass))
    return mixed
