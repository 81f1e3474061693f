"""Occurrences of words in their sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lexacq.corpus.corpus import Corpus
from lexacq.support.arrays import Ints

# Tokens shown on each side of a word: enough to tell its use, and about a line in all.
SHOWN_REACH = 7


@dataclass(frozen=True, eq=False)
class Examples:
    """Windows of word ids. Those of the i-th word asked for are rows `starts[i]:starts[i + 1]`."""

    windows: Ints  # the word is in the middle column; past its sentence is `Corpus.boundary`
    starts: Ints
    sentences: Ints  # each window's, by its number in the corpus

    @property
    def owners(self) -> Ints:
        """Each window's word, as a place among the words asked for."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


def find_examples(corpus: Corpus, ids: Ints, *, each: int | Ints, reach: int) -> Examples:
    """Take up to `each` occurrences of each of the distinct `ids`, spread evenly over the text."""
    counts = corpus.counts[ids].astype(np.int64)
    wanted = np.minimum(counts, each)
    starts = np.concatenate([[0], np.cumsum(wanted)])
    windows = np.empty((starts[-1], 2 * reach + 1), dtype=np.int32)
    place_of = np.full(corpus.boundary + 1, -1)
    place_of[ids] = np.arange(len(ids))
    seen = np.zeros(len(ids), dtype=np.int64)
    sentences, earlier = np.empty(len(windows), dtype=np.int64), 0
    for text in corpus.replay():
        positions = np.flatnonzero(place_of[text] >= 0)
        # One sort of packed keys is much quicker than a stable argsort.
        places, positions = np.divmod(
            np.sort(place_of[text[positions]] * len(text) + positions), len(text)
        )
        ranks = seen[places] + np.arange(len(places)) - np.searchsorted(places, places)
        np.add.at(seen, places, 1)
        rows, remainders = np.divmod(ranks * wanted[places], counts[places])
        taken = remainders < wanted[places]
        padded = np.pad(text, reach, constant_values=corpus.boundary)
        around = positions[taken, None] + np.arange(2 * reach + 1)
        filled, ends = (starts[places] + rows)[taken], np.flatnonzero(text == corpus.boundary)
        windows[filled] = padded[around]
        sentences[filled] = earlier + np.searchsorted(ends, positions[taken])
        earlier += len(ends)
    for side in (windows[:, reach::-1], windows[:, reach:]):
        side[np.logical_or.accumulate(side == corpus.boundary, axis=1)] = corpus.boundary
    return Examples(windows, starts, sentences)


def example_sentences(corpus: Corpus, ids: Ints, *, each: int) -> list[list[str]]:
    """Return each word's examples as text, with the word in square brackets."""
    middle = SHOWN_REACH + 1  # the outermost tokens only tell whether the sentence goes on
    examples = find_examples(corpus, ids, each=each, reach=middle)
    sentences: list[list[str]] = [[] for _ in ids]
    for owner, window in zip(examples.owners, examples.windows, strict=True):
        tokens = ["" if w == corpus.boundary else corpus.words[w] for w in window.tolist()]
        tokens[middle] = f"[{tokens[middle]}]"
        for end in (0, -1):
            tokens[end] = tokens[end] and "…"
        sentences[owner].append(" ".join(filter(None, tokens)))
    return sentences


def in_one_cell(sentences: Iterable[str]) -> str:
    """Number some examples, which also keeps a spreadsheet from reading them as a formula."""
    return "  ".join(f"({number}) {one}" for number, one in enumerate(sentences, 1))
