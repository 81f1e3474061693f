"""A trained tagger, which needs neither the corpus nor the lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lexacq.corpus.lookalikes import Spelling
from lexacq.morphology.analyser import Analyser
from lexacq.options import TagColumn, TokenizerSettings
from lexacq.support.arrays import Ints, Sparse
from lexacq.support.rows import normalised
from lexacq.tagging import hmm
from lexacq.tagging.guessing import Guesser
from lexacq.tagging.index import ABSENT, Index, spelt

Token = tuple[str, str] | tuple[str, str, float]


class Tagging(NamedTuple):
    """One sentence's tags, and the chance that each is right."""

    tags: list[str]
    confidences: list[float]

    def tokens(self, words: Sequence[str], confidence: bool) -> list[Token]:
        """Return (word, tag) for each word, or (word, tag, confidence)."""
        return list(zip(words, *self[: 1 + confidence], strict=True))  # type: ignore[arg-type]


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

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Tagging]:
        """Tag each sentence."""
        tokens: list[str | None] = []
        for sentence in sentences:
            tokens += sentence
            tokens.append(None)
        states, chances = hmm.decode(*self._lattice(tokens))
        tags, confidences = self._names[states].tolist(), chances.tolist()
        found, start = [], 0
        for sentence in sentences:
            stop = start + len(sentence)
            found.append(Tagging(tags[start:stop], confidences[start:stop]))
            start = stop + 1
        return found

    def analyse(self, words: Sequence[str], tags: Sequence[str]) -> tuple[list[str], list[str]]:
        """Return a tagged sentence's lemmas and features, or none of a kind that it never saw."""
        if self.analyser is None:
            return [], []
        found = self.analyser.analyse([spelt(word, self.tokenizer) for word in words], tags)
        lemmas = [one.lemma for one in found] * self.analyser.has_lemmas
        return lemmas, [one.features for one in found] * self._has_features

    @cached_property
    def _has_features(self) -> bool:
        return (
            any(features for _, features in self.analyser.words.values())
            if self.analyser
            else False
        )

    @cached_property
    def shares(self) -> Sparse:
        """Words × tags: how a word's weight is shared out, before any context."""
        return normalised(self._emissions.as_array(len(self.tags) + 1)[:-1, :-1])

    def _lattice(self, tokens: list[str | None]) -> tuple[hmm.Hmm, Ints]:
        """Return a model that knows all of `tokens`, and their ids in it."""
        ids = np.fromiter(map(self._ids.get, tokens, repeat(ABSENT)), np.int32, len(tokens))
        places = np.flatnonzero(ids == ABSENT)
        if not len(places):
            return self.weights, ids
        numbers: dict[str, int] = {}
        which = [numbers.setdefault(str(tokens[place]), len(numbers)) for place in places.tolist()]
        words = [spelt(word, self.tokenizer) for word in numbers]
        rows = np.array([self._index.find(word) for word in words])
        guesses = self._guesser.guess(
            [word for word, row in zip(words, rows, strict=True) if row < 0]
        )
        # Guessed words get negative ids, and so come first in the smaller model.
        rows[rows == ABSENT] = np.arange(1 - len(guesses.indptr), 0)
        ids[places] = rows[which]
        rows, ids = np.unique(ids, return_inverse=True)
        rows = rows[len(guesses.indptr) - 1 :]
        weights = self.weights.arrays
        first_tag_kind = weights.cues.shape[1] - len(weights.transitions)
        kinds = first_tag_kind + guesses.indices[guesses.indptr[:-1]], weights.kinds[rows]
        emissions = guesses.followed_by(self._emissions.taken(rows))
        slots = np.zeros(len(kinds[0]), np.int32), weights.slots[rows]
        habits = hmm.Habits(weights.habits, np.concatenate(slots), weights.classes)
        return hmm.Hmm(
            weights.transitions, emissions, weights.cues, np.concatenate(kinds), habits
        ), ids

    @cached_property
    def _emissions(self) -> hmm.Rows:
        arrays = self.weights.arrays
        return hmm.Rows(arrays.starts, arrays.states, arrays.weights)

    @cached_property
    def _names(self) -> np.ndarray:
        return np.array([*self.tags, ""], object)

    @cached_property
    def _ids(self) -> dict[str | None, int]:
        return {word: row for row, word in enumerate([*self.words, None])}

    @cached_property
    def _index(self) -> Index:
        return Index(self.words, self.tokenizer, Spelling(self.words, self.counts.tolist()))

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.words, self.shares, self.counts)
