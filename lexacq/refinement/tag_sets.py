"""From a word's likeliest tags, and how they suit its tokens, to the chance of each set of them."""

from typing import NamedTuple

import numpy as np

from lexacq.features.vocabulary import Vocabulary
from lexacq.refinement import logit, traits
from lexacq.refinement.classes import indicators
from lexacq.refinement.evidence import Evidence
from lexacq.refinement.naive_bayes import SMOOTHING, Posteriors
from lexacq.refinement.network import Inputs
from lexacq.refinement.self_training import SelfTraining, likeliest
from lexacq.support.arrays import Bools, Floats, Ints
from lexacq.support.matrices import incidence, ranks, softmax

LONGEST = 4  # tags in an inferred set
# The sets of so many tags, a row each. The first is empty, and stands for any other set.
SUBSETS = (np.arange(2**LONGEST)[:, None] >> np.arange(LONGEST) & 1).astype(bool)
COMMON_WORDS = 300  # as neighbours these stand for themselves, and the rest for their tags
L2_STRENGTH = 25.0  # of the network's chances, against the seed words
_CLASSES = "NOUN", "VERB", "PROPN", "ADJ", "ADV", "NUM", "AUX"


class Shortlist(NamedTuple):
    """Each word's likeliest tags, best first. Places that no tag can fill have no chance."""

    tags: Ints
    chances: Floats
    places: Ints  # among the word's candidates


def shortlist(posteriors: Posteriors, seed_ids: Ints) -> Shortlist:
    """Keep the likeliest tags, which for a seed word are guessed as if it were not one."""
    shares = posteriors.unseen(seed_ids)
    places = np.argsort(-shares, axis=1, kind="stable")[:, :LONGEST]
    spare = (0, 0), (0, LONGEST - places.shape[1])
    chances = np.pad(np.take_along_axis(shares, places, axis=1), spare)
    places = np.pad(places, spare)
    return Shortlist(np.take_along_axis(posteriors.candidates, places, axis=1), chances, places)


def inputs(
    learner: SelfTraining, evidence: Evidence, posteriors: Posteriors, short: Shortlist
) -> Inputs:
    """Return every sign that a word has one of the `SUBSETS` of its shortlist."""
    words, (tags, chances, places) = learner.words, short
    log_chance, sizes = np.log(chances + 1e-4), SUBSETS.sum(axis=1)
    facts = evidence.scores.clip(0), evidence.mixed.clip(0), evidence.twins
    classes = indicators(evidence.classes, _CLASSES)
    of_tags = np.column_stack([traits.ambiguity(evidence), np.log(posteriors.overall), classes])
    labels, uses = evidence.labels, _set_uses(tags, evidence.labels.targets)
    # The network learns how far a seed word's own tags still show in the guesses for it.
    is_seed = np.zeros((len(tags), 1), np.float32)
    is_seed[labels.seed_ids] = 1
    uses[labels.seed_ids] -= true_sets(short, labels.seed_ids, labels.targets)
    signs = [
        is_seed,
        chances,
        log_chance,
        *(np.take_along_axis(fact, places, axis=1) ** np.float32(0.5) for fact in facts),
        *_by_tokens(words, posteriors, short),
        of_tags[tags].reshape(len(tags), -1),
        np.log1p(uses[:, sizes > 1].clip(0)),
    ]
    offset = log_chance @ (SUBSETS / np.sqrt(sizes.clip(1))[:, None]).T - 2 * np.abs(sizes - 1)
    offset -= 4 * (sizes > words.counts.clip(1)[:, None])
    offset[(chances == 0) @ SUBSETS.T] = -np.inf
    return Inputs(
        learner.of_words(evidence, posteriors, signs),
        np.zeros((1, 0), np.float32),
        np.zeros((len(tags), 1, 0), np.float32),
        np.zeros((len(tags), 1), np.int32),
        offset.astype(np.float32),
    )


def true_sets(short: Shortlist, words: Ints, truth: Bools) -> Floats:
    """Return `words` × `SUBSETS`, with a 1 at the set that is their row of `truth`."""
    members = np.take_along_axis(truth, short.tags[words], axis=1) & (short.chances[words] > 0)
    rows = members @ (1 << np.arange(LONGEST))
    rows[members.sum(axis=1) < truth.sum(axis=1)] = 0
    return np.eye(len(SUBSETS), dtype=np.float32)[rows]


def recalibrated(chances: Floats, evidence: Evidence, short: Shortlist) -> Floats:
    """Suit the sets' chances to this language, by how they fare on the seed's own words."""
    labels, relevance = evidence.labels, evidence.skew.relevance
    checked = labels.seed_ids[: len(relevance)]
    outcomes = true_sets(short, checked, labels.targets[: len(checked)]) * relevance[:, None]
    sizes = SUBSETS.sum(axis=1)

    def signs(rows: Floats) -> logit.NamedFeatures:
        yield "log chance", np.log(rows + np.float32(1e-5))
        yield "other", sizes == 0
        yield "several", sizes > 1
        yield "best tag", SUBSETS[:, 0]

    prior = {"log chance": 1.0, "other": 0.0, "several": 0.0, "best tag": 0.0}
    weights = logit.adapt(signs(chances[checked]), outcomes, prior, L2_STRENGTH)
    return softmax(logit.scores(signs(chances), weights))


def _by_tokens(words: Vocabulary, posteriors: Posteriors, short: Shortlist) -> list[Floats]:
    """Tag each token by its neighbours, and say how far a word's tokens call for each tag."""
    tokens, size, overall = words.tokens, words.corpus.boundary, posteriors.overall
    tag_of = np.r_[likeliest(posteriors)[:size], len(overall)]
    ids = np.arange(size + 1)
    name_of = np.where(ids < COMMON_WORDS, ids, COMMON_WORDS + tag_of)
    left, right = tokens.around[1:3]
    frames = tag_of[left] * (len(overall) + 1) + tag_of[right]
    tags, own = short.tags[tokens.words], short.chances[tokens.words]
    shares = traits.spread(short.tags, short.chances, len(overall))
    prior, odds = SMOOTHING * overall[tags], np.zeros_like(own)
    for contexts in map(ranks, (name_of[left], name_of[right], frames)):
        totals = (incidence(tokens.words, contexts, len(short.tags)).sign().T @ shares).toarray()
        others = (totals[contexts[:, None], tags] - own).clip(0)
        odds += np.log(1 + others / prior) / 2
    chances = softmax(odds + np.log(own + 1e-4) / 2)
    found = [
        np.add.reduceat(chances, tokens.starts) / np.bincount(tokens.words)[:, None],
        np.maximum.reduceat(chances, tokens.starts),
        np.log(0.01 - np.add.reduceat(np.log(1.001 - chances).clip(max=0), tokens.starts)),
        np.maximum.reduceat(odds - odds[:, :1], tokens.starts)[:, 1:],
    ]
    return [np.pad(sign, ((0, len(short.tags) - size), (0, 0))) for sign in found]


def _set_uses(tags: Ints, targets: Bools) -> Floats:
    """Return words × `SUBSETS`: how many seed words have just that set."""
    # A sum of a random code for each tag tells sets apart.
    codes = np.random.default_rng(0).integers(2**62, size=targets.shape[1:], dtype=np.uint64)
    known, uses = np.unique(targets @ codes, return_counts=True)
    asked = codes[tags] @ SUBSETS.T
    place = np.searchsorted(known, asked).clip(max=len(known) - 1)
    return np.where(known[place] == asked, uses[place], 0).astype(np.float32)
