"""The small neural networks that weigh the evidence. No weight belongs to a language."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from lexacq.support.arrays import Floats, Ints
from lexacq.support.matrices import softmax
from lexacq.support.threads import parallel_map

TUNED = files(__package__) / "networks.npz"  # written by tests/benchmarks/tune.py
_BLOCK = 512  # words at once, so that the hidden layers stay in the processor's cache


class Inputs(NamedTuple):
    """What is known of some words, of the tags, and of each word with each of its candidates."""

    words: Floats  # words × features
    tags: Floats  # tags × features
    pairs: Floats  # words × candidates × features
    candidates: Ints  # words × candidates: rows of `tags`
    offset: Floats  # words × options, added to the log odds

    def rows(self, words: Ints | slice) -> "Inputs":
        parts = self.pairs[words], self.candidates[words], self.offset[words]
        return Inputs(self.words[words], self.tags, *parts)


class Network(NamedTuple):
    """Two hidden layers of rectified linear units, which every candidate goes through alike."""

    from_words: Floats
    from_tags: Floats
    from_pairs: Floats
    first_bias: Floats
    hidden: Floats
    second_bias: Floats
    output: Floats  # a column for each option that a candidate stands for

    def layers(self, inputs: Inputs) -> tuple[Floats, Floats, Floats]:
        """Return both hidden layers, with a row for each pair, and words × options of log odds."""
        shape = *inputs.candidates.shape, len(self.first_bias)
        first = inputs.pairs.reshape(inputs.candidates.size, -1) @ self.from_pairs
        by_word = first.reshape(shape)
        by_word += (inputs.tags @ self.from_tags + self.first_bias)[inputs.candidates]
        by_word += (inputs.words @ self.from_words)[:, None]
        second = np.maximum(first, 0, out=first) @ self.hidden + self.second_bias
        odds = np.maximum(second, 0, out=second) @ self.output
        return first, second, odds.reshape(inputs.offset.shape) + inputs.offset

    def chances(self, inputs: Inputs) -> Floats:
        """Return words × options, in which a row sums to 1."""
        blocks = (slice(start, start + _BLOCK) for start in range(0, len(inputs.words), _BLOCK))
        return softmax(
            np.vstack(parallel_map(lambda rows: self.layers(inputs.rows(rows))[2], blocks))
        )


@cache
def tuned() -> Mapping[str, Network]:
    """Return the shipped networks, by the name of their stage."""
    with TUNED.open("rb") as file, np.load(file) as arrays:
        stages = dict.fromkeys(name.partition(".")[0] for name in arrays)
        return {s: Network(*(arrays[f"{s}.{part}"] for part in Network._fields)) for s in stages}
