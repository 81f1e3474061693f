"""A model's tables with room for the words that it meets later, so that each is guessed once."""

from collections.abc import Callable, Sequence
from threading import Lock

import numpy as np

from lexacq.support.arrays import Ints
from lexacq.tagging import hmm
from lexacq.tagging.guessing import MOST_GUESSES
from lexacq.tagging.index import ABSENT, Index, spelt

ROOM = 20_000  # new spellings that are remembered; when there are more, all are forgotten


class Newcomers:
    """Numbers any tokens, and None for the boundary. Threads may share it.

    Args:
        index: Of the words of `weights`.
        guess: Gives other words' rows, each with its likeliest tag first.
    """

    def __init__(
        self, weights: hmm.Hmm, index: Index, guess: Callable[[list[str]], hmm.Rows]
    ) -> None:
        self._known, self._index, self._guess = weights, index, guess
        self._lock = Lock()
        self._clear(ROOM)

    def number(self, tokens: Sequence[str | None]) -> tuple[hmm.Hmm, Ints]:
        """Return a model that knows all of `tokens`, and their ids in it."""
        with self._lock:
            if new := set(tokens).difference(self._ids):
                if len(new) > self._room:
                    self._clear(ROOM + len(set(tokens)))
                    new = set(tokens).difference(self._ids)
                self._add(list(map(str, new)))
            ids = np.fromiter(map(self._ids.__getitem__, tokens), np.int32, len(tokens))
            return self._weights, ids

    def _clear(self, room: int) -> None:
        """Lay out the model's words, its boundary, `room` empty places, and a boundary again."""
        transitions, starts, states, odds, cues, kinds, habits, slots, classes = self._known.arrays
        self._ids = {word: place for place, word in enumerate([*self._index.words, None])}
        self._room, self._next = room, len(kinds)
        cells, words = (0, room * MOST_GUESSES + 1), (0, room + 1)
        states, odds = np.pad(states, cells, "edge"), np.pad(odds, cells, "edge")
        starts, kinds, slots = (np.pad(array, words, "edge") for array in (starts, kinds, slots))
        starts[-2:] = len(states) - 1, len(states)
        tables = transitions, starts, states, odds, cues, kinds, habits, slots, classes
        self._weights = hmm.Hmm.of(*tables)

    def _add(self, tokens: list[str]) -> None:
        words = {token: spelt(token, self._index.tokenizer) for token in tokens}
        ids = {token: self._index.find(word) for token, word in words.items()}
        if unknown := [token for token in tokens if ids[token] == ABSENT]:
            starts, states, odds = self._guess([words[token] for token in unknown])
            arrays, first, stop = self._weights.arrays, self._next, self._next + len(unknown)
            cells = slice(arrays.starts[first], arrays.starts[first] + len(odds))
            arrays.starts[first : stop + 1] = cells.start + starts
            arrays.states[cells], arrays.weights[cells] = states, odds
            # The last kinds of neighbour are the tags'.
            arrays.kinds[first:stop] = states[starts[:-1]] + (
                arrays.cues.shape[1] - arrays.cues.shape[2]
            )
            ids.update(zip(unknown, range(first, stop), strict=True))
            self._next = stop
        self._ids.update(ids.items())
        self._room -= len(tokens)
