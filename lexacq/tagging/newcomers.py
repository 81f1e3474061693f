"""A model's tables with room for the words that it meets later, so that each is guessed once."""

from collections.abc import Callable, Sequence
from threading import Lock

import numpy as np

from lexacq.support.arrays import Ints
from lexacq.tagging import hmm
from lexacq.tagging.guessing import MOST_GUESSES, Guesser
from lexacq.tagging.index import ABSENT, Index, spelt

ROOM = 20_000  # new spellings that are remembered; when there are more, all are forgotten
BOUNDARY = object()  # the token between sentences


class Newcomers(dict[object, int]):
    """Numbers any tokens, and remembers them. Threads may share its `number`.

    Args:
        index: Of the words of `weights`.
        guesser: Gives the guesser, which is not made until a word needs it.
    """

    def __init__(self, weights: hmm.Hmm, index: Index, guesser: Callable[[], Guesser]) -> None:
        self._known, self._index, self._guesser = weights, index, guesser
        self._lock = Lock()
        self._lay_out(ROOM)

    def _lay_out(self, room: int) -> None:
        """Lay out the model's words, its boundary, `room` empty places, and a boundary again."""
        transitions, starts, states, odds, cues, kinds, habits, slots, classes = self._known.arrays
        self.clear()
        self.update((word, place) for place, word in enumerate([*self._index.words, BOUNDARY]))
        self._most, self._next = len(self) + room, len(kinds)
        self._waiting: list[str] = []  # words that have their places, and are not yet guessed
        self._first_kind = cues.shape[1] - cues.shape[2]  # the last kinds are the tags'
        cells, words = (0, room * MOST_GUESSES + 1), (0, room + 1)
        states, odds = np.pad(states, cells, "edge"), np.pad(odds, cells, "edge")
        starts, kinds, slots = (np.pad(array, words, "edge") for array in (starts, kinds, slots))
        starts[-2:] = len(states) - 1, len(states)
        self._room = starts, states, odds, kinds
        tables = transitions, starts, states, odds, cues, kinds, habits, slots, classes
        self._weights = hmm.Hmm.of(*tables)

    def number(self, tokens: Sequence[object]) -> tuple[hmm.Hmm, Ints]:
        """Return a model that knows all of `tokens`, and their ids in it.

        A token that is neither a string nor `BOUNDARY` raises `TypeError`.
        """
        with self._lock:
            room = self._most - len(self)
            if len(tokens) > room and len(set(tokens).difference(self)) > room:
                self._lay_out(ROOM + len(set(tokens)))
            ids = np.fromiter(map(self.__getitem__, tokens), np.int32, len(tokens))
            if waiting := self._waiting:
                self._guesser().write(waiting, self._room, self._next, self._first_kind)
                self._next, self._waiting = self._next + len(waiting), []
            return self._weights, ids

    def __missing__(self, token: object) -> int:
        if not isinstance(token, str):
            raise TypeError(f"{token!r:.60} is not a string")
        word = spelt(token, self._index.tokenizer)
        if (place := self._index.find(word)) == ABSENT:
            place = self._next + len(self._waiting)
            self._waiting.append(word)
        self[token] = place
        return place
