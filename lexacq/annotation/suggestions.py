"""Words to tag next, with what a linguist needs in order to tag them."""

import hashlib
from collections.abc import Container, Mapping
from dataclasses import dataclass

import numpy as np

from lexacq.annotation.examples import example_sentences
from lexacq.corpus import Corpus
from lexacq.seeds.sample import AT_RANDOM

EXAMPLES = 3  # as many as a spreadsheet's row shows


@dataclass(frozen=True)
class Suggestion:
    """A word worth tagging."""

    word: str
    count: int  # occurrences in the corpus
    examples: tuple[str, ...]  # with the word in square brackets
    reason: str


def draw_at_random(corpus: Corpus, known: Container[str], number: int) -> dict[int, str]:
    """Draw ids uniformly from the words that are not `known`. The same words give the same draw."""
    ids = [place for place, word in enumerate(corpus.words) if word not in known]
    digest = hashlib.sha256("\n".join(corpus.words[place] for place in ids).encode()).digest()
    drawn = np.random.default_rng(list(digest)).permutation(ids)[:number]
    return dict.fromkeys(drawn.tolist(), AT_RANDOM)


def illustrate(corpus: Corpus, reasons: Mapping[int, str]) -> list[Suggestion]:
    """Give each chosen word id its count and examples."""
    sentences = example_sentences(corpus, np.fromiter(reasons, int), each=EXAMPLES)
    return [
        Suggestion(corpus.words[word], int(corpus.counts[word]), tuple(examples), reason)
        for (word, reason), examples in zip(reasons.items(), sentences, strict=True)
    ]
