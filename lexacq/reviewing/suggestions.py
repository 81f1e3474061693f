"""Words to tag next, with what a linguist needs in order to tag them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lexacq.corpus import Corpus
from lexacq.reviewing.examples import example_sentences

EXAMPLES = 3  # as many as a spreadsheet's row shows


@dataclass(frozen=True)
class Suggestion:
    """A word worth tagging."""

    word: str
    count: int  # occurrences in the corpus
    examples: tuple[str, ...]  # with the word in square brackets
    reason: str


def illustrate(corpus: Corpus, reasons: Mapping[int, str]) -> list[Suggestion]:
    """Give each chosen word id its count and examples."""
    sentences = example_sentences(corpus, np.fromiter(reasons, int), each=EXAMPLES)
    return [
        Suggestion(corpus.words[word], int(corpus.counts[word]), tuple(examples), reason)
        for (word, reason), examples in zip(reasons.items(), sentences, strict=True)
    ]
