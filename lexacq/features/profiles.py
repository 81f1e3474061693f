"""A few measures of each word that mean much the same in every language."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexacq.features.affixes import Spellings
from lexacq.support.arrays import Floats, Ints
from lexacq.support.compiling import compiled
from lexacq.support.matrices import ranks

if TYPE_CHECKING:
    from lexacq.features.vocabulary import Vocabulary

MOST_TOKENS = 24  # of a word, whose contexts are kept
SHAPES = 3  # the first columns of a profile: whether a word has its own capital, a digit, no letter


class Tokens(NamedTuple):
    """Each word's first few tokens, word by word, with the ids of their neighbours."""

    words: Ints
    around: Ints  # 4 × tokens: the two words before and the two after, in the text's order
    places: Ints  # in the text
    starts: Ints  # of each of the corpus's words


def first_tokens(counts: Ints, text: Iterable[Ints]) -> Tokens:
    """Keep tokens of the words that have these `counts`. The next id is the boundary's."""
    kept, boundary = np.minimum(counts, MOST_TOKENS).astype(np.int64), len(counts)
    words, stops = np.arange(len(kept)).repeat(kept), kept.cumsum()
    around = np.full((4, len(words)), boundary, np.int32)
    tokens = Tokens(words, around, np.zeros_like(words), stops - kept)
    filled, done = stops - kept, 0
    for ids in text:
        padded = np.pad(np.asarray(ids, np.int32), 2, constant_values=boundary)
        _keep_tokens(padded, done, filled, stops, tokens)
        done += len(ids)
    return tokens


@compiled
def _keep_tokens(ids: Ints, done: int, filled: Ints, stops: Ints, tokens: Tokens) -> None:
    for place in range(2, len(ids) - 2):
        word = ids[place]
        if word < len(stops) and filled[word] < stops[word]:
            for row, step in enumerate((-2, -1, 1, 2)):
                tokens.around[row, filled[word]] = ids[place + step]
            tokens.places[filled[word]] = done + place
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
    relative.append(_strangeness(words.spellings["suffix"])[form_of])
    shapes = np.column_stack([words.own_capital, words.shapes == "digit", words.shapes == "other"])
    beside = np.pad(shapes[: words.corpus.boundary], ((0, 1), (0, 0)))
    columns = [
        *shapes.T,
        words.shapes == "capital",
        np.log((words.members @ counts).clip(1))[form_of] / 2,
        *variety,
        *((measure - measure.mean()) / (measure.std() + 0.05) for measure in relative),
        *(np.hstack([side @ beside for side in words.neighbours.values()]).T / (counts + 0.5)),
        _dispersion(words),
        np.array([len(word) > 1 and word.isupper() for word in words.words]),
        np.array([not word.isalpha() for word in words.words]),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def _strangeness(spellings: Spellings) -> Floats:
    """Return how rare each form's pairs of letters are, which marks names and loans."""
    letters, owners = ranks(spellings.letters.astype(int)), np.arange(len(spellings.lengths))
    before = np.roll(letters + 1, 1)
    before[spellings.starts[spellings.lengths > 0]] = 0
    pairs = ranks(before.astype(int) * (letters.max() + 1) + letters)
    surprise = np.log(np.bincount(before)[before] / np.bincount(pairs)[pairs])
    totals = np.bincount(owners.repeat(spellings.lengths), surprise, len(owners))
    return np.asarray((totals + surprise.mean()) / (spellings.lengths + 1))


def _dispersion(words: "Vocabulary") -> Floats:
    """Return how far apart a word's tokens are. A topic's names and nouns come in bursts."""
    tokens, counts = words.tokens, words.counts
    again = np.flatnonzero(np.diff(tokens.words) == 0)
    owners = tokens.words[again]
    gaps = np.log(np.diff(tokens.places)[again] * counts[owners] / counts.sum())
    totals = np.bincount(owners, gaps + 1, len(counts))  # -1 is near what chance gives
    return np.asarray(totals / (np.minimum(counts, MOST_TOKENS) + 1))
