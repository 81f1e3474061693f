"""From a word's likeliest tags to the chance of each set of them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lexacq.refinement.evidence import Evidence
from lexacq.refinement.logit import NamedFeatures
from lexacq.refinement.naive_bayes import Posteriors
from lexacq.support.arrays import Bools, Floats, Ints

LONGEST = 4  # tags in an inferred set


class Shortlist(NamedTuple):
    """Some words' likeliest tags, best first, and what is known of them. Rows are words."""

    tags: Ints
    chances: Floats
    mixed: Floats  # the regression's chance that the word has the tag beside another
    selected: Bools  # whether the selected hypothesis gives the tag
    log_count: Floats
    set_uses: Floats  # words × `subsets`: how many seed words have just that set
    novelty: Floats  # the chance of a tag that no seed word has, by Good and Turing's estimate


@cache
def subsets(tags: int) -> Bools:
    """Return the sets of so many tags, a row each. The first is empty, and stands for any other."""
    return (np.arange(2**tags)[:, None] >> np.arange(tags) & 1).astype(bool)


def shortlist(
    evidence: Evidence, posteriors: Posteriors, selected: Bools, log_count: Floats, asking: Bools
) -> Shortlist:
    """Keep the likeliest tags of the `asking` words."""
    order = np.argsort(-posteriors.chances[asking], axis=1, kind="stable")[:, :LONGEST]
    tags = np.take_along_axis(posteriors.candidates[asking], order, axis=1)
    chances = np.take_along_axis(posteriors.chances[asking], order, axis=1)
    mixed = np.take_along_axis(evidence.mixed[asking], order, axis=1)
    given = np.take_along_axis(selected[asking], tags, axis=1)
    uses = _set_uses(tags, evidence.targets)
    used_once = np.count_nonzero(evidence.targets.sum(axis=0) == 1)
    novelty = np.full((len(tags), 1), (used_once + 1) / (len(evidence.targets) + 1), np.float32)
    return Shortlist(tags, chances, mixed, given, log_count[asking, None], uses, novelty)


def features(words: Shortlist) -> NamedFeatures:
    """Yield each sign, for words × `subsets`, that a word has a set."""
    sets = subsets(words.tags.shape[1])
    size = sets.sum(axis=1, dtype=np.float32)
    first = (sets & (sets.cumsum(axis=1) == 1)).T.astype(np.float32)
    further = sets.T - first
    other, several, extra = size == 0, size > 1, further.sum(axis=0)
    log_count, log_chance = words.log_count, np.log(words.chances + 1e-4)
    mixed = np.sqrt(words.mixed.clip(0, 1))
    yield "first tag's chance", log_chance @ first
    yield "first tag mixed", mixed @ first * several
    yield "further tags' chances", log_chance @ further
    yield "further tags mixed", mixed @ further
    yield "several tags", several
    yield "further tags", extra
    yield "further tags, by count", extra * log_count
    yield "further tags, by count squared", extra * log_count**2 / 4
    yield "more tags than tokens", size > np.exp(log_count) + 0.5
    yield "set in seed", np.log(words.set_uses + 0.5) * several
    yield "hypothesis's set", (_row(words.selected)[:, None] == np.arange(len(sets))) & ~other
    yield "other", other
    yield "other, by count", log_count * other
    yield "other, by novelty", np.sqrt(words.novelty.clip(max=1)) * other
    yield "other, by chance left", np.log(1.001 - words.chances.sum(axis=1, keepdims=True)) * other


def true_sets(words: Shortlist, truth: Bools) -> Ints:
    """Return the row in `subsets` of each word's true set, which is 0 if it needs other tags."""
    members = np.take_along_axis(truth, words.tags, axis=1)
    return np.where(members.sum(axis=1) == truth.sum(axis=1), _row(members), 0)


def _row(members: Bools) -> Ints:
    return np.asarray(members @ (1 << np.arange(members.shape[1])))


def _set_uses(tags: Ints, targets: Bools) -> Floats:
    # A sum of a random code for each tag tells sets apart.
    codes = np.random.default_rng(0).integers(2**62, size=targets.shape[1:], dtype=np.uint64)
    known, uses = np.unique(targets @ codes, return_counts=True)
    asked = codes[tags] @ subsets(tags.shape[1]).T
    place = np.searchsorted(known, asked).clip(max=len(known) - 1)
    return np.where(known[place] == asked, uses[place], 0).astype(np.float32)
