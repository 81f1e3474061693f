"""Each tag's share of a seed word's tokens: an estimate, which gives way to what the seed says.

EM answers badly: it hands a frequent word's tokens to whichever tag has least else to do. Here a
word is judged by the words that are like it, by kernel ridge regression that leaves it out.
"""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import sparse

from lexacq.features import ridge
from lexacq.features.kernel import CONSTANT
from lexacq.features.sources import Features
from lexacq.seeds.seed import SeedEntry
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.rows import normalised, with_boundary, with_rows

MOST_ROWS = 1000  # the regression takes their number cubed
_BLOCK = 2000  # words judged at once

# These values best predict the true shares in ten languages and two English tag sets.
BY_USE = {"left word": 0.25, "right word": 0.25}
BY_SPELLING = {"short runs": 0.15, "form": 0.25}
TAG_SHARPNESS = 4.0  # how fast the kernel falls as the neighbours' tags differ
LENGTH_SHARPNESS = 0.3  # and as the lengths do, since function words are short
RIDGE = 0.05
FLOOR = 0.12  # of a score: a listed tag is never ruled out
ABSENCE_POWER = 0.7  # a tag gains by how few of the like words lack it
POPULARITY_POWER = 0.5  # a tag that many words have is more often a stray use
SHARPNESS = 0.25  # the power of the odds, for each unit of log count

# These were chosen on the tuning languages.
PRIOR_USES = 1.0  # the estimate counts as so many tagged tokens
USUAL_LEAD = 3.5  # the least ratio of the usual tag's share to any other's


def revised(estimate: Mapping[str, float], said: SeedEntry) -> Mapping[str, float]:
    """Blend a word's estimated shares with its tagged uses, and put its usual tag first."""
    uses = said.uses if said.listed else dict.fromkeys(said.tags, 1) | dict(said.uses)
    odds = {tag: PRIOR_USES * share for tag, share in estimate.items()}
    odds |= {tag: odds.get(tag, 0) + uses.get(tag, 0) for tag in said.tags}
    if said.usual in said.tags:
        rival = max((odd for tag, odd in odds.items() if tag != said.usual), default=0)
        odds[said.usual] = max(odds[said.usual], USUAL_LEAD * rival)
    total = sum(odds.values())
    return {tag: odd / total for tag, odd in odds.items()}


def estimate_shares(features: Features, shares: Sparse, listed: Ints) -> Sparse:
    """Share out the tokens of the `listed` words, whose tag sets are known, among their tags.

    `shares` is a CSR array of the corpus's words × tags, with no empty row. Only the cells, and
    not the values, of the listed rows matter. `listed` holds word ids in ascending order.
    """
    sets = normalised(shares[listed].sign())
    shares = with_rows(shares, listed, sets)
    ambiguous = listed[np.diff(sets.indptr) > 1]
    if not len(ambiguous):
        return shares
    training, even = listed[:MOST_ROWS], sets[:MOST_ROWS].toarray()
    corpus, kernel = features.vocabulary.corpus, _kernel_to(training, features, shares)
    solve = ridge.leave_one_out(kernel(training), RIDGE)
    popularity = corpus.counts[training] ** 0.25 @ even + 1

    def share_out(words: Ints, scores: Floats) -> Sparse:
        share, present = np.hsplit(scores.clip(0, 1), 2)
        odds = (share + FLOOR) / (1 - present + FLOOR) ** ABSENCE_POWER
        odds /= popularity**POPULARITY_POWER
        # A rare word cannot be lopsided, since each of its tags must have had a token.
        sharpness = SHARPNESS * np.log(corpus.counts[words])
        return normalised(sparse.csr_array(shares[words].sign() * odds ** sharpness[:, None]))

    def judge_training(targets: Floats) -> tuple[Sparse, Floats]:
        scores, dual = solve(np.hstack([targets, even > 0]))
        return share_out(training, scores), dual

    # The targets start as even shares, and are better once they have been judged themselves.
    judged, dual = judge_training(judge_training(even)[0].toarray())
    others = ambiguous[ambiguous > training[-1]]
    blocks = (others[start : start + _BLOCK] for start in range(0, len(others), _BLOCK))
    rows = [share_out(words, kernel(words) @ dual) for words in blocks]
    return with_rows(shares, np.r_[training, others], sparse.vstack([judged, *rows]))


def _kernel_to(training: Ints, features: Features, shares: Sparse) -> Callable[[Ints], Floats]:
    """Compare words with the seed words. Shared neighbours count where their tags agree."""
    vocabulary, tags = features.vocabulary, with_boundary(shares)
    use, spelling = (features.joined(weights, training) for weights in (BY_USE, BY_SPELLING))
    log_lengths = np.log(vocabulary.spellings["suffix"].lengths)[vocabulary.form_of]

    def tags_beside(words: Ints) -> Floats:
        sides = [(side[words] @ tags).toarray() for side in vocabulary.neighbours.values()]
        return np.asarray(np.sqrt(np.hstack(sides) / (2 * vocabulary.counts[words, None])))

    def kernel(words: Ints) -> Floats:
        distance = TAG_SHARPNESS * (1 - tags_beside(words) @ tags_beside(training).T)
        distance += LENGTH_SHARPNESS * (log_lengths[words, None] - log_lengths[training]) ** 2
        by_use = (use[words].kernel(use[training]) + 0.5 - CONSTANT**2) * np.exp(-distance)
        by_spelling = spelling[words].kernel(spelling[training]) - CONSTANT**2
        return np.asarray(by_use + by_spelling, np.float32)

    return kernel
