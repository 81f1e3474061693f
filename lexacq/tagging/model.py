"""A trained tagger, which needs neither the corpus nor the lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from lexacq.corpus.lookalikes import Spelling
from lexacq.morphology.analyser import Analyser
from lexacq.options import TagColumn, TokenizerSettings
from lexacq.support.arrays import Floats, Ints, Sparse
from lexacq.support.rows import normalised
from lexacq.tagging import hmm
from lexacq.tagging.encoded import Projection
from lexacq.tagging.guessing import Guesser
from lexacq.tagging.index import Index, spelt
from lexacq.tagging.newcomers import BOUNDARY, Newcomers

Token = tuple[str, str] | tuple[str, str, float]


class Tagging(NamedTuple):
    """One sentence's tags, and the chance that each is right."""

    tags: list[str]
    confidences: list[float]

    def tokens(self, words: Sequence[str], confidence: bool) -> list[Token]:
        """Return (word, tag) for each word, or (word, tag, confidence)."""
        return list(zip(words, *self[: 1 + confidence], strict=True))


@dataclass(frozen=True, eq=False)
class Model:
    """Tables for a linear chain. Its last kinds of neighbour are the tags', as in `Contexts`."""

    tags: tuple[str, ...]
    words: Sequence[str]  # the corpus's, and then the others that it knows
    counts: Ints  # of `words` in the corpus
    weights: hmm.Hmm
    tokenizer: TokenizerSettings
    column: TagColumn  # of CoNLL-U, which the tags belong in
    analyser: Analyser | None = None  # if the lexicon had lemmas or features
    projection: Projection | None = None  # if it was trained with an encoder

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Tagging]:
        """Tag each sentence."""
        _, tags, chances = self._decoded(sentences)
        columns = _cut(tags, sentences), _cut(chances.tolist(), sentences)
        return list(map(Tagging, *columns))

    def tokens(self, sentences: Sequence[Sequence[str]], confidence: bool) -> list[list[Token]]:
        """Tag each sentence, and return what `Tagging.tokens` would."""
        words, tags, chances = self._decoded(sentences)
        columns = (words, tags, chances.tolist()) if confidence else (words, tags)
        return _cut(list(zip(*columns, strict=True)), sentences)

    def _decoded(self, sentences: Sequence[Sequence[str]]) -> tuple[list[Any], list[str], Floats]:
        """Return all the tokens, with a boundary after each sentence, their tags and chances."""
        tokens: list[object] = []
        for sentence in sentences:
            tokens += sentence
            tokens.append(BOUNDARY)
        weights, ids = self._newcomers.number(tokens)
        if self.projection and any(sentences):
            weights, ids = self.projection.applied(weights, ids, sentences)
        states, chances = hmm.decode(weights, ids)
        return tokens, self._names.take(states).tolist(), chances

    def tags_of(self, words: Sequence[str]) -> list[str]:
        """Return the tags of one sentence, with the least ado."""
        if self.projection:
            return self.tag([words])[0].tags
        states, _ = hmm.decode(*self._newcomers.number(words))
        tags: list[str] = self._names.take(states).tolist()
        return tags

    def analyse(self, words: Sequence[str], tags: Sequence[str]) -> tuple[list[str], list[str]]:
        """Return a tagged sentence's lemmas and features, or none of a kind that it never saw."""
        if self.analyser is None:
            return [], []
        found = self.analyser.analyse([spelt(word, self.tokenizer) for word in words], tags)
        lemmas = [one.lemma for one in found] * self.analyser.has_lemmas
        return lemmas, [one.features for one in found] * self._has_features

    @cached_property
    def _has_features(self) -> bool:
        known = self.analyser.words.values() if self.analyser else ()
        return any(features for _, features in known)

    @cached_property
    def shares(self) -> Sparse:
        """Words × tags: how a word's weight is shared out, before any context."""
        emissions = hmm.Rows.of(self.weights.emissions).as_array(len(self.tags) + 1)
        return normalised(emissions[:-1, :-1])

    @cached_property
    def _newcomers(self) -> Newcomers:
        index = Index(self.words, self.tokenizer, Spelling(self.words, self.counts.tolist()))
        guesser = cache(lambda: Guesser(self.words, self.shares, self.counts))
        return Newcomers(self.weights, index, guesser)

    @cached_property
    def _names(self) -> np.ndarray:
        return np.array([*self.tags, ""], object)


def _cut(items: list[Any], sentences: Sequence[Sequence[str]]) -> list[list[Any]]:
    """Give each sentence its tokens' items, without the boundary's."""
    found, start = [], 0
    for length in map(len, sentences):
        found.append(items[start : start + length])
        start += length + 1
    return found
