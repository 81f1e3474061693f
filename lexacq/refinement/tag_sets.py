"""From a word's likeliest tags to the chance of each set of them, and the choice of one."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lexacq.arrays import Bools, Floats, Ints
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.logit import Cues
from lexacq.refinement.polls import Opinions

LONGEST = 4  # tags in an inferred set

# A set earns 1 for being exactly right. Alone, that would make nearly every set a single tag, so
# it also earns for each right tag and each right pair, and pays for each that it offers.
TAG_REWARD, TAG_PRICE = 0.3, 0.12
PAIR_REWARD, PAIR_PRICE = 0.7, 0.07
TOKEN_REWARD = 0.0


class Shortlist(NamedTuple):
    """Some words' likeliest tags, best first, and what is known of them. Rows are words."""

    tags: Ints
    chances: Floats
    mixed: Floats  # the regression's chance that the word has the tag beside another
    twins: Bools
    selected: Bools  # whether the selected hypothesis gives the tag
    log_count: Floats
    set_uses: Floats  # words × `subsets`: how many teachers have just that set
    affinity: Floats  # words × `subsets`: how readily teachers join the set's tags


@cache
def subsets(tags: int) -> Bools:
    """Return the sets of so many tags, a row each. The first is empty, and stands for any other."""
    return (np.arange(2**tags)[:, None] >> np.arange(tags) & 1).astype(bool)


def subset_of(members: Bools) -> Ints:
    """Return the row in `subsets` of each row of `members`."""
    return np.asarray(members @ (1 << np.arange(members.shape[1])))


def shortlist(
    evidence: Evidence, opinions: Opinions, selected: Bools, log_count: Floats, asking: Bools
) -> Shortlist:
    """Keep the likeliest tags of the `asking` words."""
    order = np.argsort(-opinions.chances[asking], axis=1, kind="stable")[:, :LONGEST]
    tags, chances, mixed, twins = (
        np.take_along_axis(values[asking], order, axis=1)
        for values in (opinions.candidates, opinions.chances, evidence.mixed, evidence.twins)
    )
    return Shortlist(
        tags,
        chances,
        mixed,
        twins,
        np.take_along_axis(selected[asking], tags, axis=1),
        log_count[asking, None],
        _set_uses(tags, evidence.taught),
        _affinity(tags, evidence.taught),
    )


def _set_uses(tags: Ints, taught: Bools) -> Floats:
    # A sum of a random code for each tag tells sets apart.
    codes = np.random.default_rng(0).integers(2**62, size=taught.shape[1], dtype=np.uint64)
    known, uses = np.unique(taught @ codes, return_counts=True)
    asked = codes[tags] @ subsets(tags.shape[1]).T
    place = np.searchsorted(known, asked).clip(max=len(known) - 1)
    return np.where(known[place] == asked, uses[place], 0).astype(np.float32)


def _affinity(tags: Ints, taught: Bools) -> Floats:
    together = taught.T.astype(np.float32) @ taught
    holders = together.diagonal() + 2
    joined = np.log((together + 0.2) / np.minimum.outer(holders, holders))
    sets = subsets(tags.shape[1])
    total = np.zeros((len(tags), len(sets)), np.float32)
    for a, b in combinations(range(tags.shape[1]), 2):
        total += joined[tags[:, a], tags[:, b], None] * (sets[:, a] & sets[:, b])
    return np.asarray(total / np.maximum(sets.sum(axis=1, dtype=np.float32) / 2, 1))


def cues(words: Shortlist) -> Cues:
    """Yield each sign, for words × `subsets`, that a word has a set."""
    sets = subsets(words.tags.shape[1])
    size = sets.sum(axis=1, dtype=np.float32)
    first = (sets & (sets.cumsum(axis=1) == 1)).T.astype(np.float32)
    further = sets.T - first
    other, several, extra = size == 0, size > 1, further.sum(axis=0)
    log_count, log_chance = words.log_count, np.log(words.chances + 1e-4)
    mixed = words.mixed.clip(0, 1)
    yield "first tag's chance", log_chance @ first
    yield "first tag's chance, by count", log_chance @ first * log_count
    yield "further tags' chances", log_chance @ further
    yield "further tags' chances, by count", log_chance @ further * log_count
    yield "further tags mixed", np.sqrt(mixed) @ further
    yield "further tags mixed, linear", mixed @ further
    yield "first tag mixed", np.sqrt(mixed) @ first * several
    yield "further tags", extra
    yield "several tags", several
    yield "more tags than tokens", size > np.exp(log_count) + 0.5
    yield "further tags, by count", extra * log_count
    yield "further tags, by count squared", extra * log_count**2 / 4
    yield "several tags, by count", several * log_count
    for name, given in {"twin's set": words.twins, "hypothesis's set": words.selected}.items():
        yield name, (subset_of(given)[:, None] == np.arange(len(sets))) & ~other
    yield "twin's tags", words.twins @ sets.T.astype(np.float32)
    yield "set in seed", np.log(words.set_uses + 0.5) * several
    yield "pairs in seed", words.affinity
    yield "other", other
    yield "other, by count", log_count * other
    yield "other, by chance left", np.log(1.001 - words.chances.sum(axis=1, keepdims=True)) * other


def best_sets(words: Shortlist, chances: Floats) -> Ints:
    """Return the row in `subsets` that is worth most for each word, given the chance of each."""
    sets = subsets(words.tags.shape[1]).astype(np.float32)
    shared, size = sets @ sets.T, sets.sum(axis=1)
    worth = np.eye(len(sets), dtype=np.float32) + TAG_REWARD * shared - TAG_PRICE * size
    worth += (PAIR_REWARD * shared * (shared - 1) - PAIR_PRICE * size * (size - 1)) / 2
    expected = chances @ worth + TOKEN_REWARD * np.exp(words.log_count).clip(max=300) * (words.chances @ sets.T)
    return np.asarray(expected[:, 1:].argmax(axis=1) + 1)


def true_sets(words: Shortlist, truth: Bools) -> Ints:
    """Return the row in `subsets` of each word's true set, which is 0 if it needs other tags."""
    members = np.take_along_axis(truth, words.tags, axis=1)
    return np.where(members.sum(axis=1) == truth.sum(axis=1), subset_of(members), 0)
