"""What the review page says about each word, as plain values for its script."""

import hashlib
import logging
from collections import Counter
from itertools import compress, islice
from typing import Any
from unicodedata import bidirectional

import numpy as np

from lexacq.annotation.examples import SHOWN_REACH, find_examples
from lexacq.annotation.missing_tags import SAMPLED, Flag, find_missing_tags
from lexacq.annotation.similar import most_alike
from lexacq.corpus import Corpus
from lexacq.errors import InputError
from lexacq.features.kernel import FeatureMatrix
from lexacq.features.text import Text
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.labels import label
from lexacq.support.arrays import Ints
from lexacq.support.progress import Progress

logger = logging.getLogger(__name__)

# A browser slows down past this many guesses, and nobody checks so many.
MOST_GUESSES = 100_000
EXAMPLES = 5
COMMON_EXAMPLES, COMMON_COUNT = 12, 40  # a common word may hide a second use in five examples
ALIKE = 5
LIKELY_TAGS = 5  # more would push the examples out of sight
FLAG_WEIGHT = 0.02  # the share of a flagged word's tokens that checking it is likely to put right
_NONE = np.empty(0, int)


def _check_corpus(lexicon: Lexicon, counts: dict[str, int]) -> None:
    advice = "Give the corpus that it was built from."
    if counts.keys().isdisjoint(lexicon):
        raise InputError("No word of the lexicon occurs in the corpus.", advice)
    if absent := sum(w not in counts for w, entry in lexicon.items() if entry.source != "seed"):
        logger.warning(f"The corpus lacks {absent:,} of the lexicon's guessed words. {advice}")


def _by_usefulness(lexicon: Lexicon, counts: dict[str, int], flags: dict[str, Flag]) -> list[str]:
    """Order words by how many tokens are likely to be wrong, and leave out the excess guesses."""

    def doubtful_tokens(word: str) -> float:
        doubt = FLAG_WEIGHT if word in flags else 1 - lexicon[word].confidence
        return doubt * counts.get(word, 0)

    ranked = sorted(lexicon, key=doubtful_tokens, reverse=True)
    excess = set([word for word in ranked if lexicon[word].source != "seed"][MOST_GUESSES:])
    if excess:
        logger.warning(f"The page leaves out the {len(excess):,} guesses least useful to check.")
    return [word for word in ranked if word not in excess]


def _percentages(entry: Entry) -> str:
    shares = islice(entry.probabilities.items(), max(LIKELY_TAGS, len(entry.tags)))
    return " ".join(f"{tag} {100 * share:.0f}" for tag, share in shares)


def _identity(lexicon: Lexicon) -> str:
    """Name a lexicon by its contents, so that a browser keeps its decisions apart."""
    rows = (f"{word}\t{entry.source}\t{entry.tags}" for word, entry in lexicon.entries.items())
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()[:16]


def _direction(corpus: Corpus) -> str:
    kinds = Counter(map(bidirectional, "".join(corpus.words[:1000])))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _alike(vectors: FeatureMatrix, lexicon: Lexicon, words: list[str]) -> Ints:
    """Return, for each of `words`, the places among them of the seed words most like it."""
    clusters = [lexicon[word].cluster for word in words]
    seeds = np.flatnonzero([lexicon[word].source == "seed" for word in words])
    return most_alike(vectors, clusters, seeds, each=ALIKE)


def _examples(
    corpus: Corpus, ids: Ints, flags: dict[str, Flag]
) -> tuple[list[str], dict[str, Ints]]:
    """Return the spellings that examples use, and each word's examples as places among them."""
    words = [corpus.words[word] for word in ids]
    each = np.where(corpus.counts[ids] >= COMMON_COUNT, COMMON_EXAMPLES, EXAMPLES)
    each[[word in flags for word in words]] = SAMPLED
    examples = find_examples(corpus, ids, each=each, reach=SHOWN_REACH + 1)
    # The commonest words get the shortest numbers, and the boundary gets 0.
    shown = np.zeros(corpus.boundary + 1, dtype=bool)
    shown[examples.windows] = True
    shown[corpus.boundary] = False
    numbers = np.where(shown, np.cumsum(shown, dtype=np.int32), 0)
    split = np.split(numbers[examples.windows], examples.starts[1:-1])
    windows = dict(zip(words, split, strict=True))
    for word, flag in flags.items():
        others = np.delete(windows[word], flag.witnesses, axis=0)
        fewer = others[:: len(others) // COMMON_EXAMPLES + 1]
        windows[word] = np.concatenate([windows[word][flag.witnesses], fewer])
    return ["", *compress(corpus.words, shown)], windows


def page_contents(lexicon: Lexicon, corpus: Corpus, progress: Progress) -> dict[str, Any]:
    """Gather the words, the most useful to check first, with the evidence on each."""
    counts = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
    _check_corpus(lexicon, counts)
    progress("Describing words", 0, None)
    labels = label(corpus.words, corpus.counts, lexicon)
    id_of = {word: place for place, word in enumerate(labels.words)}
    vectors = Text.of_lexicon(lexicon, corpus, progress).features(labels.words).matrix

    progress("Checking the seed", 0, None)
    flags = find_missing_tags(corpus, lexicon, vectors)
    words = _by_usefulness(lexicon, counts, flags)
    entries = [lexicon[word] for word in words]
    ids = np.array([id_of[word] for word in words])

    progress("Comparing words", 0, None)
    alike = _alike(vectors[ids], lexicon, words)

    progress("Finding examples", 0, None)
    spellings, examples = _examples(corpus, ids[ids < corpus.boundary], flags)

    return {
        "identity": _identity(lexicon),
        "direction": _direction(corpus),
        "reach": SHOWN_REACH + 1,
        "spellings": spellings,
        "tokens": int(corpus.counts.sum()),
        "tags": lexicon.tags,
        "flags": [[word, flag.tag, len(flag.witnesses)] for word, flag in flags.items()],
        # Text, which the script parses only for the word that it shows.
        "evidence": [
            f"{others},{examples.get(word, _NONE).ravel().tolist()}".replace(" ", "")
            for word, others in zip(words, alike.tolist(), strict=True)
        ],
        "words": [
            [
                word,
                " ".join(entry.tags),
                int(entry.source == "seed"),
                counts.get(word, 0),
                round(100 * entry.confidence),
                entry.cluster,
                _percentages(entry),
            ]
            for word, entry in zip(words, entries, strict=True)
        ],
    }
