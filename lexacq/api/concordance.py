"""The examples that a build keeps for review sheets, so that `export` needs no text."""

from dataclasses import replace

import numpy as np

from lexacq.annotation.examples import example_sentences, in_one_cell
from lexacq.corpus import Corpus
from lexacq.lexicon import Lexicon

# An afternoon's checking. These bound the run record, and what a build spends on it.
WORDS, EACH, LONGEST = 5000, 2, 300


def with_concordance(lexicon: Lexicon, corpus: Corpus) -> Lexicon:
    """Keep examples of the commonest words, as the cells of a sheet."""
    found = example_sentences(corpus, np.arange(min(WORDS, corpus.boundary)), each=EACH)
    cells = {
        word: in_one_cell(line[:LONGEST] for line in lines)
        for word, lines in zip(corpus.words, found, strict=False)
        if word in lexicon
    }
    return replace(lexicon, origin=replace(lexicon.origin, concordance=cells))
