"""A source: each word's capitals, figures and marks."""

import re
import unicodedata
from functools import partial

import numpy as np

from lexacq.features.affixes import Spellings
from lexacq.features.vocabulary import Vocabulary
from lexacq.support.arrays import Blocks
from lexacq.support.matrices import one_hot, soft_bins, unit_rows

_LETTER_CLASSES = {"Lu": "A", "Lt": "A", "Ll": "a", "Lo": "a", "Lm": "a", "Nd": "0"}
_LETTER_CLASSES |= {"Mn": "", "Mc": "", "Cf": "", "Pi": '"', "Pf": '"'}


def shapes(vocabulary: Vocabulary, _: object) -> Blocks:
    """Describe words by patterns such as `Aa-0`, without a capital that only starts a sentence."""
    case, own_capital = vocabulary.casing
    letters = set("".join(vocabulary.words))
    classes = {ord(c): _LETTER_CLASSES.get(unicodedata.category(c), c) for c in letters}
    once_each = partial(re.compile(r"(.)\1+").sub, r"\1")
    patterns = [word.translate(classes) for word in vocabulary.words]
    for word in np.flatnonzero((own_capital > 0) & (own_capital < 0.5)):
        patterns[word] = patterns[word].replace("A", "a", 1)
    shortened = {pattern: once_each(pattern) for pattern in set(patterns)}
    distinct, pattern_of = np.unique([shortened[p] for p in patterns], return_inverse=True)
    kinds = Spellings(distinct.tolist()).stretches(range(1, 2)).sign()
    return {
        "pattern": one_hot(pattern_of),
        "kinds of letter": unit_rows(kinds)[pattern_of],
        "form": vocabulary.members.T.tocsr(),
        "case": one_hot(case),
        "own capital": soft_bins(own_capital, 0.25),
    }
