"""From a word's likeliest tags to the chance of each set of them."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from lexacq.arrays import Bools, Floats, Ints
from lexacq.matrices import one_hot, softmax
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.features import Features
from lexacq.refinement.polls import Opinions, poll
from lexacq.refinement.voting import likeliest
from lexacq.refinement import logit
from lexacq.refinement.logit import Cues, Weights

LONGEST = 4  # tags in an inferred set
SECOND_USE = 0.2  # a typical share for a word's second tag


@cache
def subsets(tags: int) -> Bools:
    """Return the sets of so many tags, a row each. The first is empty, and stands for any other."""
    return (np.arange(2**tags)[:, None] >> np.arange(tags) & 1).astype(bool)


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Some words' likeliest tags, best first, and what is known of each. Rows are words."""

    tags: Ints
    chances: Floats
    scores: Floats
    presence: Floats
    twins: Bools
    left_gain: Floats  # how much better the left neighbours fit if this is a second tag
    right_gain: Floats
    selected: Bools  # whether the selected hypothesis gives the tag
    log_count: Floats
    together: Floats
    seen: Floats


def shortlist(
    features: Features,
    evidence: Evidence,
    opinions: Opinions,
    asking: Bools,
    selected: Bools,
) -> Shortlist:
    order = np.argsort(-opinions.chances, axis=1, kind="stable")[:, :LONGEST]

    def ranked(values):
        return np.take_along_axis(values, order, axis=1)

    short = Opinions(ranked(opinions.candidates), ranked(opinions.chances), opinions.overall)
    tags = short.candidates[asking]
    tag_of = likeliest(opinions)
    gains = []
    for neighbours in features.neighbours.values():
        groups = one_hot(np.r_[tag_of[: neighbours.shape[1] - 1], -1])
        odds = poll((neighbours.sqrt() @ groups).tocsc(), short, asking, share=SECOND_USE)
        odds += poll(neighbours.sqrt().tocsc(), short, asking, share=SECOND_USE)
        gains.append(np.arcsinh(odds - odds[:, :1]))
    taught = evidence.taught.astype(np.float32)
    both = taught.T @ taught
    # Any sum of a random code for each tag tells sets apart.
    codes = np.random.default_rng(0).integers(2**62, size=taught.shape[1], dtype=np.uint64)
    known, uses = np.unique(evidence.taught @ codes, return_counts=True)
    asked = codes[tags] @ subsets(tags.shape[1]).T
    place = np.searchsorted(known, asked).clip(max=len(known) - 1)
    return Shortlist(
        tags,
        *(
            ranked(v)[asking]
            for v in (opinions.chances, evidence.scores, evidence.presence, evidence.twins)
        ),
        *gains,
        np.take_along_axis(selected[asking], tags, axis=1),
        features.log_count[asking],
        both,
        np.where(known[place] == asked, uses[place], 0).astype(np.float32),
    )


def cues(words: Shortlist) -> Cues:
    """Yield each sign, for words × `subsets`, that a word has a set."""
    sets = subsets(words.tags.shape[1])
    size = sets.sum(axis=1, dtype=np.float32)
    first = (sets & (sets.cumsum(axis=1) == 1)).T.astype(np.float32)
    further = sets.T - first
    other, several, extra = size == 0, size > 1, np.maximum(size - 1, 0)
    log_count = words.log_count[:, None]
    log_chance = np.log(words.chances + 1e-4)
    everyone = np.ones_like(log_count)
    count = np.exp(log_count)
    yield "first tag's chance", log_chance @ first
    yield "further tags' chances", log_chance @ further
    yield "further tags' chances, by count", log_chance @ further * log_count
    yield "further tags' presence", words.presence.clip(0, 1) @ further
    yield "root of presence", np.sqrt(words.presence.clip(0, 1)) @ further
    yield "first presence", words.presence.clip(0, 1) @ first
    yield "occur", np.log(1.001 - (1 - words.chances) ** count) @ further
    yield "left", words.left_gain @ further
    yield "right", words.right_gain @ further
    yield "left+", words.left_gain.clip(0) @ further
    yield "right+", words.right_gain.clip(0) @ further
    yield "further tags", everyone * extra
    yield "several tags", everyone * several
    yield "more tags than tokens", (size > count + 0.5) & (log_count >= 0)
    yield "further tags, by count", extra * log_count
    yield "further tags, by count squared", extra * log_count**2 / 4
    yield "twin's tags", words.twins @ further
    for name, given in {"twin's set": words.twins, "hypothesis's set": words.selected}.items():
        yield (
            name,
            (given @ (1 << np.arange(given.shape[1]))[:, None] == np.arange(len(sets))) & ~other,
        )
    yield "set in seed", np.log(words.seen + 0.5) * several
    yield "single in seed", np.log(words.seen + 0.5) * (size == 1)
    alone = words.together.diagonal()[words.tags] + 2
    lift = np.zeros((len(log_count), len(sets)), np.float32)
    for a, b in combinations(range(sets.shape[1]), 2):
        met = words.together[words.tags[:, a], words.tags[:, b]]
        lift += (
            np.log((met + 0.2) / np.minimum(alone[:, a], alone[:, b]))[:, None]
            * (sets[:, a] & sets[:, b])
            / np.maximum(size / 2, 1)
        )
    yield "pairs in seed", lift
    yield "other", everyone * other
    yield "other, by count", log_count * other
    yield "other, by chance left", np.log(1.001 - words.chances.sum(axis=1, keepdims=True)) * other


def choose(words: Shortlist, weights: Weights, tags: int) -> tuple[Bools, Floats]:
    sets = subsets(words.tags.shape[1])
    chances = softmax(logit.scores(cues(words), weights))
    shared, size = sets @ sets.T.astype(float), sets.sum(axis=1)
    worth = (
        np.eye(len(sets))
        + 0.3 * (shared - 0.4 * size)
        + 0.35 * (shared * (shared - 1) - 0.1 * size * (size - 1))
    )
    best = (chances @ worth)[:, 1:].argmax(axis=1) + 1
    chosen = np.zeros((len(best), tags), bool)
    np.put_along_axis(chosen, words.tags, sets[best], axis=1)
    return chosen, chances[np.arange(len(best)), best]
