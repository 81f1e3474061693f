"""Which of an ambiguous word's tags is the usual one. A seed lists the tags but does not say.

EM answers badly: it hands a frequent word's tokens to whichever tag has least else to do. Here a
word is judged by the words that are like it, by kernel ridge regression that leaves it out.
"""

import numpy as np
from scipy import sparse

from lexacq.corpus import Corpus
from lexacq.refinement.likeness import Likeness
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.rows import normalised, with_rows

MOST_TEACHERS = 1000  # the regression takes their number cubed
_BLOCK = 2000  # words judged at once

# These values best predict the true shares in ten languages and two English tag sets.
RIDGE = 0.05
FLOOR = 0.12  # of a score: a listed tag is never ruled out
ABSENCE_POWER = 0.7  # a tag gains by how few of the like words lack it
POPULARITY_POWER = 0.5  # a tag that many words have is more often a stray use
SHARPNESS = 0.25  # the power of the odds, for each unit of log count


def estimate_shares(corpus: Corpus, shares: Sparse, listed: Ints) -> Sparse:
    """Share out the tokens of the `listed` words, whose tag sets are known, among their tags.

    `shares` is a CSR array of the corpus's words × tags, with no empty row. Only the cells, and
    not the values, of the listed rows matter. `listed` holds word ids in ascending order.
    """
    sets = normalised(shares[listed].sign())
    shares = with_rows(shares, listed, sets)
    ambiguous = listed[np.diff(sets.indptr) > 1]
    if not len(ambiguous):
        return shares
    teachers, even = listed[:MOST_TEACHERS], sets[:MOST_TEACHERS].toarray()
    likeness = Likeness(corpus, shares, teachers)
    inverse = np.linalg.inv(likeness.among_teachers() + RIDGE * np.eye(len(teachers)))
    popularity = corpus.counts[teachers] ** 0.25 @ even + 1

    def share_out(words: Ints, scores: Floats) -> Sparse:
        share, present = np.hsplit(scores.clip(0, 1), 2)
        odds = (share + FLOOR) / (1 - present + FLOOR) ** ABSENCE_POWER
        odds /= popularity**POPULARITY_POWER
        # A rare word cannot be lopsided, since each of its tags must have had a token.
        sharpness = SHARPNESS * np.log(corpus.counts[words])
        return normalised(sparse.csr_array(shares[words].sign() * odds ** sharpness[:, None]))

    def judge_teachers(taught: Floats) -> tuple[Sparse, Floats]:
        targets = np.hstack([taught, even > 0])
        dual = inverse @ targets
        return share_out(teachers, targets - dual / inverse.diagonal()[:, None]), dual

    # The teachers start from even shares, and teach better once they have been judged themselves.
    judged, dual = judge_teachers(judge_teachers(even)[0].toarray())
    others = ambiguous[ambiguous > teachers[-1]]
    blocks = (others[start : start + _BLOCK] for start in range(0, len(others), _BLOCK))
    rows = [share_out(words, likeness.to_teachers(words) @ dual) for words in blocks]
    return with_rows(shares, np.r_[teachers, others], sparse.vstack([judged, *rows]))
