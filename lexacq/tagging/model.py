"""Training a hidden Markov model that is held to a lexicon, and tagging with it.

The model is kept as P(tag | word) and P(tag, next) / P(tag) P(next), whose product along a sentence
is the usual one but for a constant. The first is what a lexicon states, so it needs no converting.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from unicodedata import normalize

import numpy as np

from lexacq import hmm
from lexacq.arrays import Floats, Sparse
from lexacq.corpus import Corpus, clean_word
from lexacq.corpus.conllu import as_token
from lexacq.errors import InputError
from lexacq.lexicon import Lexicon
from lexacq.options import TokenizerSettings
from lexacq.progress import Progress, silent
from lexacq.tagging.lookup import Found, Lookup
from lexacq.tagging.rows import normalised, with_boundary, with_rows
from lexacq.tagging.shares import estimate_shares

# More rounds gain nothing; see docs/tagging.md.
ROUNDS = 2
# Neighbours count for less than the model would have it: a lexicon has used them once already,
# and transitions learnt without labels are partly wrong.
CONTEXT_WEIGHT = 0.3
CUE_WEIGHT = 0.5
CUE_WORDS = 1000
GUESS_WEIGHT = 2  # a guess from spelling counts as this many of the word's tokens


@dataclass(frozen=True, eq=False)
class Model:
    """A trained tagger."""

    lookup: Lookup
    tokenizer: TokenizerSettings
    ids: dict[str, int]  # of the words that it was trained on
    weights: hmm.Hmm

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """Return each sentence's tags."""
        words = list(dict.fromkeys(chain.from_iterable(sentences)))
        number = {word: place for place, word in enumerate([*words, None])}
        text = np.array([number[word] for sentence in sentences for word in (*sentence, None)], int)
        states = hmm.decode(self._over(words), text)
        tags = map(self.lookup.tags.__getitem__, states[text != number[None]].tolist())
        return [list(islice(tags, len(sentence))) for sentence in sentences]

    def _over(self, words: list[str]) -> hmm.Hmm:
        """Return the model with `words` as its vocabulary."""
        words = [word if word in self.ids else self._spell(word) for word in words]
        boundary = len(self.ids)
        rows = np.array([*(self.ids.get(word, boundary) for word in words), boundary])
        emissions = self.weights.emissions[rows]
        if len(new := np.flatnonzero(rows[:-1] == boundary)):
            shares = self.lookup.look_up([words[place] for place in new]).shares
            emissions = with_rows(emissions, new, with_boundary(shares)[:-1])
        kinds = self.weights.kinds[rows]
        return replace(self.weights, emissions=emissions, kinds=kinds)

    def _spell(self, token: str) -> str:
        return clean_word(as_token(normalize("NFC", token)), self.tokenizer)


def train(
    lexicon: Lexicon, corpus: Corpus, *, rounds: int = ROUNDS, progress: Progress = silent
) -> Model:
    """Learn from the raw `corpus` which tags follow which, by `rounds` of EM.

    Free to change a word's shares, EM would drift toward rare tags, which are the cheapest to bend
    to one word's contexts. So it changes only those of guessed words, and holds them to the guess.
    """
    progress("Training the tagger", 0, rounds)
    lookup = Lookup(lexicon, corpus)
    found = lookup.look_up(corpus.words)
    if len(found.guessed) == len(corpus.words):
        raise InputError(
            "No word of the corpus is in the lexicon.",
            "Check that they are in the same language and spelling.",
        )
    start = with_boundary(_starting_shares(corpus, found))
    model = _model(corpus, (start.T @ (corpus.bigrams @ start)).toarray(), start)
    for done in range(1, rounds + 1):
        counts = hmm.expected_counts(model, corpus.replay())
        learnt = normalised(counts.emissions[found.guessed] + GUESS_WEIGHT * start[found.guessed])
        model = _model(corpus, counts.transitions, with_rows(start, found.guessed, learnt))
        progress("Training the tagger", done, rounds)
    ids = {word: place for place, word in enumerate(corpus.words)}
    return Model(lookup, corpus.tokenizer, ids, model)


def _starting_shares(corpus: Corpus, found: Found) -> Sparse:
    """Estimate the shares that the lexicon does not give, learning from all its seed words."""
    if not len(found.plain):
        return found.shares
    estimates = estimate_shares(corpus, found.shares, found.seeds)
    return with_rows(found.shares, found.plain, estimates[found.plain])


def _model(corpus: Corpus, pairs: Floats, shares: Sparse) -> hmm.Hmm:
    cue_words = min(CUE_WORDS, corpus.boundary)
    sides = corpus.bigrams[:cue_words], corpus.bigrams[:, :cue_words].T
    cues = [_affinities((side.sqrt() @ shares).toarray()) ** CUE_WEIGHT for side in sides]
    kinds = np.minimum(np.arange(corpus.boundary + 1), cue_words)
    padded = np.pad(cues, ((0, 0), (0, 1), (0, 0)), constant_values=1)
    return hmm.Hmm(_affinities(pairs) ** CONTEXT_WEIGHT, shares, padded, kinds)


def _affinities(pairs: Floats) -> Floats:
    """Return how much more often than by chance each pair occurs, smoothed."""
    by_chance = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / pairs.sum()
    affinities: Floats = (pairs + 1) / (by_chance + 1)
    return affinities
