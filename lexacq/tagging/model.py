"""Training a hidden Markov model that is held to a lexicon, and tagging with it.

The model is kept as P(tag | word) and P(tag, next) / P(tag) P(next), whose product along a sentence
is the usual one but for a constant. The first is what a lexicon states, so it needs no converting.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from unicodedata import normalize

import numpy as np

from lexacq.corpus import Corpus, clean_word
from lexacq.corpus.conllu import as_token
from lexacq.errors import InputError
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.options import TokenizerSettings
from lexacq.refinement.shares import estimate_shares
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.progress import Progress, silent
from lexacq.support.rows import normalised, with_boundary, with_rows
from lexacq.tagging import hmm
from lexacq.tagging.lookup import Found, Lookup

logger = logging.getLogger(__name__)

ROUNDS = 2  # more add time and no accuracy
# Neighbours count for less than the model would have it. Their tags and the words themselves tell
# partly the same story, and what is learnt without labels is partly wrong.
TRANSITION_WEIGHT = 0.3
CUE_WEIGHT = 0.5
CUE_WORDS = 5000  # the most frequent words, whose cues are learnt; a rarer one has few neighbours
PRIOR_TOKENS = 3  # a word's starting shares count as this many of its tokens
MOSTLY_GUESSED = 0.6  # of the tokens; a few hundred frequent words leave less in most languages


@dataclass(frozen=True, eq=False)
class Model:
    """A trained tagger."""

    lookup: Lookup
    tokenizer: TokenizerSettings
    ids: dict[str, int]  # of the words that it was trained on
    shares: Sparse  # those words × tags, before any training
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

    Plain EM would drift toward rare tags, which are the cheapest to bend to one word's contexts.
    Here contexts decide which of a word's tokens get a tag, and the lexicon decides how many.
    """
    progress("Training the tagger", 0, rounds)
    lookup = Lookup(lexicon, corpus)
    found = lookup.look_up(corpus.words)
    _check_coverage(corpus, found)
    shares = with_boundary(_starting_shares(corpus, found))
    pairs = (shares.T @ (corpus.bigrams @ shares)).toarray()
    model = hmm.Hmm(_affinities(pairs, TRANSITION_WEIGHT), shares, *_cues(corpus, shares))
    is_guess = np.isin(np.arange(shares.shape[0]), found.guessed).repeat(np.diff(shares.indptr))
    for done in range(1, rounds + 1):
        pairs, uses = hmm.expected_counts(model, corpus.replay())
        uses.data += PRIOR_TOKENS * shares.data
        # A guess gives way to the shares seen. In any other word, an overused tag loses weight.
        seen, weights = normalised(uses).data, model.emissions.copy()
        weights.data = np.where(is_guess, seen, weights.data * shares.data / seen)
        model = replace(model, transitions=_affinities(pairs, TRANSITION_WEIGHT), emissions=weights)
        progress("Training the tagger", done, rounds)
    ids = {word: place for place, word in enumerate(corpus.words)}
    return Model(lookup, corpus.tokenizer, ids, shares[:-1, :-1], model)


def _check_coverage(corpus: Corpus, found: Found) -> None:
    remedy = "Check that they are in the same language and spelling."
    if len(found.guessed) == len(corpus.words):
        raise InputError("No word of the corpus is in the lexicon.", remedy)
    if (lacking := corpus.counts[found.guessed].sum() / corpus.counts.sum()) > MOSTLY_GUESSED:
        logger.warning(
            "The lexicon lacks %d%% of the corpus's tokens, so their tags are guesses. %s "
            "`lexacq build` extends a lexicon to a text.",
            100 * lacking,
            remedy,
        )


def _starting_shares(corpus: Corpus, found: Found) -> Sparse:
    """Estimate the shares that the lexicon does not give, learning from all its seed words."""
    if not len(found.plain):
        return found.shares
    estimates = estimate_shares(Text(corpus).features(), found.shares, found.seeds)
    return with_rows(found.shares, found.plain, estimates[found.plain])


def _cues(corpus: Corpus, shares: Sparse) -> tuple[Floats, Ints]:
    """Return the tags that each frequent word draws after and before it, and each word's row."""
    frequent = min(CUE_WORDS, corpus.boundary)
    sides = corpus.bigrams[:frequent], corpus.bigrams[:, :frequent].T
    # Square roots keep one common phrase from speaking for all of a word's neighbours.
    cues = [_affinities((side.sqrt() @ shares).toarray(), CUE_WEIGHT) for side in sides]
    # The last row says nothing. It serves the other words and the boundary.
    padded = np.pad(cues, ((0, 0), (0, 1), (0, 0)), constant_values=1)
    return padded, np.arange(corpus.boundary + 1).clip(max=frequent)


def _affinities(pairs: Floats, weight: float) -> Floats:
    """Return how much more often than by chance each pair occurs, smoothed and tempered."""
    by_chance = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / pairs.sum()
    affinities: Floats = ((pairs + 1) / (by_chance + 1)) ** weight
    return affinities
