"""How a seed differs from a random sample of the text's words."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Floats

USUAL_SIZE = 500
SIZES = 50, 2500  # beyond these, a seed's size counts no further
# A dictionary's words are all bare stems, so even a few absent ones discount the rest.
ABSENCE_POWER = 8


@dataclass(frozen=True, eq=False)
class Skew:
    frequency: float  # 0 if the seed's counts are spread as other words' are, 1 if none overlap
    absence: float  # the share of the seed that the text lacks, which marks a dictionary
    size: float  # log₁₀ of the seed's size over the usual one
    relevance: Floats  # 0 to 1: how well each seed word in the text stands for the other words

    @classmethod
    def of(cls, labels: Labels) -> Self:
        """Compare the seed words' counts with the other words'."""
        band_of = np.log2(labels.counts[labels.counts > 0]).astype(int)
        seeds = band_of[labels.seed_ids[labels.seed_ids < len(band_of)]]
        everywhere = np.bincount(band_of)
        given = np.bincount(seeds, minlength=len(everywhere))
        others = everywhere - given if len(seeds) < len(band_of) else everywhere
        inside, outside = given / given.sum(), others / others.sum()
        by_chance = np.sqrt(outside * (1 - outside) / (2 * np.pi * len(seeds))).sum()
        distance = np.abs(inside - outside).sum() / 2
        absence = 1 - len(seeds) / len(labels.seed_ids)
        return cls(
            frequency=float(max(distance - by_chance, 0)),
            absence=absence,
            size=float(np.log10(np.clip(len(labels.seed_ids), *SIZES) / USUAL_SIZE)),
            relevance=np.minimum(outside[seeds] / inside[seeds], 1)
            * (1 - absence) ** ABSENCE_POWER,
        )
