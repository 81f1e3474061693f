"""Leave-one-out naive Bayes, learnt from soft labels."""

from typing import NamedTuple

import numpy as np

from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.compiling import compiled

# How many votes the tags' overall shares are worth, beside those of the words with the feature.
SMOOTHING = 3.0
_FRACTION_BITS = 23  # of a float32
_ROOT_HALF = int(np.float32(0.5**0.5).view(np.int32))


class Posteriors(NamedTuple):
    """What each word's tag is thought to be."""

    candidates: Ints  # words × a few tags
    chances: Floats  # the same shape; a row sums to 1
    overall: Floats  # each tag's share of all the words
    guesses: Floats  # as `chances`, but with no word held to what the seed says of it

    def unseen(self, seed_ids: Ints) -> Floats:
        """Return the chances, with those that each seed word would have if it were not one."""
        chances = self.chances.copy()
        chances[seed_ids] = self.guesses[seed_ids]
        return chances


class SoftCounts(NamedTuple):
    """Posteriors, each multiplied by its word's sample weight."""

    candidates: Ints
    votes: Floats  # a row sums to the word's weight
    sample_weight: Floats
    overall: Floats  # each tag's share of all the votes


def tag_shares(candidates: Ints, votes: Floats, tags: int) -> Floats:
    """Return each tag's share of the votes, which is never 0."""
    totals = np.bincount(candidates.ravel(), votes.ravel(), tags) + 1
    return np.asarray(totals / totals.sum(), np.float32)


def weigh(posteriors: Posteriors, sample_weight: Floats) -> SoftCounts:
    votes = posteriors.chances * sample_weight[:, None]
    overall = tag_shares(posteriors.candidates, votes, len(posteriors.overall))
    return SoftCounts(_unsigned(posteriors.candidates), votes, sample_weight, overall)


def log_odds(view: Sparse, counts: SoftCounts) -> Floats:
    """Return log odds on each word's candidates, for which no word counts itself.

    `view` is a CSC array of words × features.
    """
    odds = np.zeros_like(counts.votes)
    starts = np.asarray(view.indptr, np.int32)
    _add_log_odds(starts, _unsigned(view.indices), view.data, counts, odds)
    return odds


def _unsigned(places: Ints) -> Ints:
    """Spare every look-up by these places a test for a negative index."""
    return np.ascontiguousarray(places, np.int32).view(np.uint32)


@compiled
def _log(x: np.float32) -> np.float32:
    """ln x to single precision. A loop of these is vectorised, as one of np.log is not."""
    single = np.float32
    bits = single(x).view(np.int32)
    twos = np.int32((bits - _ROOT_HALF) >> _FRACTION_BITS)
    rest = np.int32(bits - (twos << _FRACTION_BITS)).view(np.float32)  # from √½ to √2
    z = (rest - single(1)) / (rest + single(1))
    series = single(2) + z * z * (single(2 / 3) + z * z * (single(2 / 5) + z * z * single(2 / 7)))
    return single(twos) * single(np.log(2)) + z * series


@compiled
def _add_log_odds(
    starts: Ints, holders: Ints, strengths: Floats, counts: SoftCounts, odds: Floats
) -> None:
    candidates, votes, sample_weight, overall = counts
    width = votes.shape[1]
    totals, ratios = np.empty_like(overall), np.empty(votes.size, np.float32)
    for feature in range(len(starts) - 1):
        cells = slice(starts[feature], starts[feature + 1])
        words, strength = holders[cells], strengths[cells]
        if len(words) < 2:
            continue
        total = np.float32(SMOOTHING)
        for tag in range(len(overall)):
            totals[tag] = SMOOTHING * overall[tag]
        for word in words:
            total += sample_weight[word]
            for k in range(width):
                totals[candidates[word, k]] += votes[word, k]
        filled = np.uint64(0)
        for word in words:
            for k in range(width):
                tag = candidates[word, k]
                # Rounding can take the difference below what smoothing alone gives.
                others = max(totals[tag] - votes[word, k], overall[tag])
                ratios[filled] = others / ((total - sample_weight[word]) * overall[tag])
                filled += np.uint64(1)
        for i in range(np.int64(filled)):
            ratios[i] = _log(ratios[i])
        used = np.uint64(0)
        for i in range(len(words)):
            for k in range(width):
                odds[words[i], k] += strength[i] * ratios[used]
                used += np.uint64(1)
