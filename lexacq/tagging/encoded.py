"""A pretrained encoder's vector for each token, as further evidence for its tag."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from lexacq.errors import InputError
from lexacq.support.arrays import Floats, Ints
from lexacq.tagging import hmm

_WIDEST_SCORE = 20.0  # a vector unlike any in training must not overflow the chain


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """What opens it again, when a saved model is loaded."""

    def token_vectors(self, sentences: Sequence[Sequence[str]]) -> Floats:
        """Return a row for each token of each sentence."""


@dataclass(frozen=True, eq=False)
class Projection:
    """A linear map from an encoder's vectors, less their mean, to each state's log odds."""

    encoder: Encoder
    mean: Floats
    weights: Floats  # dimensions × states

    def applied(
        self, model: hmm.Hmm, ids: Ints, sentences: Sequence[Sequence[str]]
    ) -> tuple[hmm.Hmm, Ints]:
        """Return a model in which each token of `ids` is a word of its own, and their new ids."""
        vectors = self.encoder.token_vectors(sentences)
        if vectors.shape[1:] != self.mean.shape:
            problem = f"The encoder {self.encoder.name} is not the one that the model learnt from."
            raise InputError(problem, "Put that one back, or train the model again.")
        scores = _with_boundaries((vectors - self.mean) @ self.weights, sentences)
        arrays = model.arrays
        starts, states, odds = hmm.Rows(arrays.starts, arrays.states, arrays.weights).taken(ids)
        own = scores[np.arange(len(ids)).repeat(np.diff(starts)), states]
        emissions = hmm.Rows(starts, states, odds * np.exp(own.clip(-_WIDEST_SCORE, _WIDEST_SCORE)))
        habits = hmm.Habits(arrays.habits, arrays.slots[ids], arrays.classes)
        tokens = replace(model, emissions=emissions, kinds=arrays.kinds[ids], habits=habits)
        return tokens, np.arange(len(ids))


class Standardised:
    """Some sentences' vectors as `features` of about length 1, and 0 for each boundary."""

    def __init__(self, encoder: Encoder, sentences: Sequence[Sequence[str]]) -> None:
        vectors = encoder.token_vectors(sentences).astype(np.float32)
        self._encoder, self._mean = encoder, vectors.mean(axis=0)
        self._scale = 1 / vectors.shape[1] ** 0.5 / (vectors.std(axis=0) + 1e-6)
        self.features = _with_boundaries((vectors - self._mean) * self._scale, sentences)

    def projection(self, weights: Floats) -> Projection:
        """Turn the weights of the features into those of the encoder's own vectors."""
        return Projection(self._encoder, self._mean, weights * self._scale[:, None])


def _with_boundaries(rows: Floats, sentences: Sequence[Sequence[str]]) -> Floats:
    return np.insert(rows, np.cumsum([len(words) for words in sentences], dtype=int), 0, axis=0)
