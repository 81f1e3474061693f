"""Whether the bound is a guarantee, and on what condition."""

from statistics import NormalDist

import numpy as np

from lexacq.lexicon import Lexicon
from lexacq.options import Method
from lexacq.seeds.labels import Labels
from lexacq.selection.candidates import Sample
from lexacq.support.arrays import Ints

# The rank test doubts one truly random seed in a hundred.
SKEW_LIMIT = NormalDist().inv_cdf(1 - 0.01 / 2)
# No other language has this much of a seed, with the same spelling and the same tags.
COPIED_SHARE = 0.5


def judge(
    labels: Labels,
    sample: Sample,
    *,
    method: Method,
    has_tagset: bool,
    prior_from: Lexicon | None,
    seed_changed_tokens: bool,
) -> tuple[bool, str]:
    """Return whether the bound is a guarantee, and a sentence on what it assumes or why not."""
    skew = frequency_skew(labels.counts[: sample.population], sample.ids)
    if len(sample.ids) == sample.population:
        reason = "the seed has every word of the text, which leaves no error to bound"
    elif method != "tree":
        reason = f"only the tree method's prior is built to give one, and the method was {method}"
    elif seed_changed_tokens:
        reason = "the seed changed how the text was cut into words"
    elif abs(skew) > SKEW_LIMIT:
        kind = "frequent" if skew > 0 else "rare"
        reason = f"the seed favours {kind} words, so it is not a random sample"
    elif prior_from is not None and _copied_share(labels, prior_from) > COPIED_SHARE:
        reason = "the --prior-from lexicon repeats most of the seed"
    else:
        tags = "" if has_tagset else ", and that it shows every tag"
        return True, f"This assumes that the seed is a random sample of the text's words{tags}."
    return False, f"The bound is not a guarantee, because {reason}."


def frequency_skew(counts: Ints, ids: Ints) -> float:
    """Return the rank-sum z score of the counts at `ids`: standard normal for a random sample."""
    _, place, ties = np.unique(counts, return_inverse=True, return_counts=True)
    ranks = (ties.cumsum() - ties / 2)[place]
    variance = ranks.var() * (len(counts) - len(ids)) / max(1, len(counts) - 1) / len(ids)
    return float((ranks[ids].mean() - ranks.mean()) / variance**0.5) if variance else 0.0


def _copied_share(labels: Labels, other: Lexicon) -> float:
    sets = [{labels.tags[tag] for tag in np.flatnonzero(row)} for row in labels.sets]
    entries = (other.get(labels.words[word]) for word in labels.seed_ids)
    pairs = zip(entries, labels.seed_sets, strict=True)
    return float(np.mean([bool(entry and set(entry.tags) == sets[row]) for entry, row in pairs]))
