"""Words to tag next, with what a linguist needs in order to tag them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

import numpy as np

from lexacq.annotation.examples import example_sentences
from lexacq.corpus import Corpus
from lexacq.evidence import AT_RANDOM
from lexacq.guarantee.draws import shuffled
from lexacq.lexicon import Lexicon
from lexacq.seeds.history import standings
from lexacq.seeds.seed import Seed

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
    return dict.fromkeys(shuffled(corpus, known)[:number], AT_RANDOM)


def rejected_words(known: Seed | Lexicon) -> set[str]:
    """Return the words that a reviewer has rejected, which nobody is asked about again."""
    return {word for word, one in standings(known.origin.decisions).items() if one.is_rejected}


def illustrate(corpus: Corpus, reasons: Mapping[int, str]) -> list[Suggestion]:
    """Give each chosen word id its count and examples."""
    sentences = example_sentences(corpus, np.fromiter(reasons, int), each=EXAMPLES)
    return [
        Suggestion(corpus.words[word], int(corpus.counts[word]), tuple(examples), reason)
        for (word, reason), examples in zip(reasons.items(), sentences, strict=True)
    ]
