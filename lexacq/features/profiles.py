"""A few measures of each word that mean much the same in every language."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexacq.corpus import Corpus
from lexacq.support.arrays import Floats, Ints
from lexacq.support.compiling import compiled

if TYPE_CHECKING:
    from lexacq.features.vocabulary import Vocabulary

MOST_TOKENS = 24  # of a word, whose contexts are kept
SHAPES = 3  # the first columns of a profile: whether a word has its own capital, a digit, no letter


class Tokens(NamedTuple):
    """Each word's first few tokens, word by word, with the ids of their neighbours."""

    words: Ints
    left: Ints
    right: Ints
    starts: Ints  # of each of the corpus's words


def first_tokens(corpus: Corpus) -> Tokens:
    kept = np.minimum(corpus.counts, MOST_TOKENS).astype(np.int64)
    stops = kept.cumsum()
    sides = np.full((2, stops[-1]), corpus.boundary, np.int32)
    filled = stops - kept
    for ids in corpus.replay():
        _keep_neighbours(np.asarray(ids, np.int32), filled, stops, sides)
    return Tokens(np.arange(len(kept)).repeat(kept), sides[0], sides[1], stops - kept)


@compiled
def _keep_neighbours(ids: Ints, filled: Ints, stops: Ints, sides: Ints) -> None:
    for place in range(len(ids) - 1):
        word = ids[place]
        if word < len(stops) and filled[word] < stops[word]:
            sides[0, filled[word]] = ids[place - 1]  # the last id is a boundary
            sides[1, filled[word]] = ids[place + 1]
            filled[word] += 1


def profiles(words: "Vocabulary") -> Floats:
    """Return words × measures. Those that differ by language are set against its own words."""
    form_of, counts = words.form_of, words.counts
    # On a scale from 0, for a word that the text has once, to 1 for a sentence's end.
    commonness = np.r_[words.log_count[: words.corpus.boundary] / np.log(counts[0] + 1), 1]
    relative = [np.log(words.spellings["suffix"].lengths.clip(1))[form_of]]
    for pairs in words.relatives.values():
        relative.append(np.log1p(np.bincount(pairs.words, minlength=len(words.forms)))[form_of])
    variety = []
    for side in words.neighbours.values():
        relative.append((side @ commonness + 0.25) / (counts + 0.5))
        variety.append(np.log((np.diff(side.indptr) + 1) / (counts + 1)))
    columns = [
        words.own_capital,
        words.shapes == "digit",
        words.shapes == "other",
        words.shapes == "capital",
        np.log((words.members @ counts).clip(1))[form_of] / 2,
        *variety,
        *((measure - measure.mean()) / (measure.std() + 0.05) for measure in relative),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)
