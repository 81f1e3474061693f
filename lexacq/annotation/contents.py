"""The words of the page, with the evidence on each, as plain values for its script."""

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any
from unicodedata import bidirectional

import numpy as np

from lexacq.annotation.examples import SHOWN_REACH, find_examples
from lexacq.annotation.guesses import describe_build
from lexacq.annotation.missing_tags import SAMPLED, Flag, find_missing_tags
from lexacq.annotation.similar import most_alike
from lexacq.annotation.tagsets import offered_tags
from lexacq.corpus import Corpus
from lexacq.errors import InputError
from lexacq.features import parts
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.seeds.decision_files import format_download
from lexacq.seeds.labels import label
from lexacq.seeds.seed import seed_of
from lexacq.support.arrays import Ints
from lexacq.support.progress import Progress

logger = logging.getLogger(__name__)

# A browser slows down past this many guesses, and nobody checks so many.
MOST_GUESSES = 100_000
EXAMPLES = 5
COMMON_EXAMPLES, COMMON_COUNT = 12, 40  # a common word may hide a second use in five examples
ALIKE = 5


def check_corpus(lexicon: Lexicon, corpus: Corpus) -> None:
    """Refuse a text that has nothing to do with the lexicon."""
    advice, words = "Give the corpus that it was built from.", set(corpus.words)
    if words.isdisjoint(lexicon):
        raise InputError("No word of the lexicon occurs in the corpus.", advice)
    counted = (word for word, entry in lexicon.items() if entry.source != "seed" and entry.count)
    if absent := sum(word not in words for word in counted):
        logger.warning(f"The corpus lacks {absent:,} of the lexicon's guessed words. {advice}")


def _worth_showing(lexicon: Lexicon, counts: dict[str, int], words: Sequence[str]) -> list[str]:
    """Leave out the guesses in excess, those with the fewest tokens that are likely to be wrong."""

    def doubtful_tokens(word: str) -> float:
        return counts.get(word, 0) * (1 - lexicon[word].confidence if word in lexicon else 1)

    needed = {one.word for one in lexicon.origin.decisions}
    needed |= {word for word, entry in lexicon.items() if entry.source == "seed"}
    guessed = [word for word in words if word not in needed]
    if len(guessed) <= MOST_GUESSES:
        return list(words)
    excess = set(sorted(guessed, key=doubtful_tokens, reverse=True)[MOST_GUESSES:])
    logger.warning(f"The page leaves out the {len(excess):,} guesses least useful to check.")
    return [word for word in words if word not in excess]


def _identity(lexicon: Lexicon) -> str:
    """Name a lexicon by its contents. Browsers hold decisions under this name, so it must last."""
    rows = (f"{word}\t{entry.source}\t{entry.tags}" for word, entry in lexicon.entries.items())
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()[:16]


def _direction(corpus: Corpus) -> str:
    kinds = Counter(map(bidirectional, "".join(corpus.words[:1000])))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _as_text(numbers: Ints) -> str:
    """JSON, which the script parses only for the word that it shows."""
    return str(numbers.ravel().tolist()).replace(" ", "")


def _examples(corpus: Corpus, words: Sequence[str], flags: dict[str, Flag]) -> dict[str, Any]:
    """Give each example as the place of its sentence's id, and then those of its tokens."""
    id_of = {word: place for place, word in enumerate(corpus.words)}
    found = [word for word in words if word in id_of]
    ids = np.array([id_of[word] for word in found], dtype=int)
    each = np.where(corpus.counts[ids] >= COMMON_COUNT, COMMON_EXAMPLES, EXAMPLES)
    each[[word in flags for word in found]] = SAMPLED
    examples = find_examples(corpus, ids, each=each, reach=SHOWN_REACH + 1)
    # The commonest words get the shortest numbers, and the boundary gets 0.
    shown = np.zeros(corpus.boundary + 1, dtype=bool)
    shown[examples.windows] = True
    shown[corpus.boundary] = False
    numbers = np.where(shown, np.cumsum(shown, dtype=np.int32), 0)
    sentences, places = np.unique(examples.sentences, return_inverse=True)
    table = np.c_[places.astype(np.int32), numbers[examples.windows]]
    rows = dict(zip(found, np.split(table, examples.starts[1:-1]), strict=True))
    for word, flag in flags.items():
        others = np.delete(rows[word], flag.witnesses, axis=0)
        fewer = others[:: len(others) // COMMON_EXAMPLES + 1]
        rows[word] = np.concatenate([rows[word][flag.witnesses], fewer])
    return {
        "reach": SHOWN_REACH + 1,
        "spellings": ["", *compress(corpus.words, shown)],
        "sentences": [corpus.sentence_ids[number] for number in sentences.tolist()],
        "examples": [_as_text(rows[word]) if word in rows else "[]" for word in words],
    }


def shared_contents(
    lexicon: Lexicon, text: Text, words: Sequence[str], progress: Progress
) -> dict[str, Any]:
    """Gather what the page needs of `words` however it stores its decisions."""
    corpus = text.corpus
    counts = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
    shown = _worth_showing(lexicon, counts, words)
    progress("Checking the seed", 0, None)
    vectors = text.vectors(label(corpus.words, corpus.counts, lexicon).words)
    flags = find_missing_tags(corpus, lexicon, vectors)
    progress("Finding examples", 0, None)
    return _examples(corpus, shown, flags) | {
        "direction": _direction(corpus),
        "tokens": int(corpus.counts.sum()),
        "leftOut": len(words) - len(shown),
        "flags": [[word, flag.tag, len(flag.witnesses)] for word, flag in flags.items()],
        "words": [[w, counts.get(w, 0), lexicon[w].cluster if w in lexicon else ""] for w in shown],
        "seed": format_download(seed_of(lexicon)),
        "contested": [one[1:].partition("”: ")[0] for one in lexicon.origin.disagreements],
    }


def _alike(text: Text, words: list[str], ids: Ints, clusters: Sequence[str], known: Ints) -> Ints:
    """Return the places of the `known` words most like each of `ids`, a batch at a time."""
    vectors, found = text.vectors(words), []
    size = parts.PART_WORDS // 2 if text.is_divided else len(ids)
    for batch in np.split(np.arange(len(ids)), range(size, len(ids), size)):
        rows = np.union1d(batch, known)
        own = [clusters[row] for row in rows.tolist()]
        alike = most_alike(vectors[ids[rows]], own, np.searchsorted(rows, known), each=ALIKE)
        found.append(rows[alike[np.searchsorted(rows, batch)]])
    return np.concatenate(found)


def offline_contents(lexicon: Lexicon, corpus: Corpus, progress: Progress) -> dict[str, Any]:
    """Gather all that a page with no server needs."""
    progress("Describing words", 0, None)
    text = Text.of_lexicon(lexicon, corpus, progress)
    id_of = {word: i for i, word in enumerate(label(corpus.words, corpus.counts, lexicon).words)}
    # A rejected word has no entry, but the decision on it can be withdrawn.
    rejected = [one.word for one in lexicon.origin.decisions if one.word in id_of]
    contents = shared_contents(lexicon, text, list(dict.fromkeys([*lexicon, *rejected])), progress)
    words, _, clusters = zip(*contents["words"], strict=True)

    progress("Comparing words", 0, None)
    ids = np.array([id_of[word] for word in words])
    known = np.flatnonzero([word in lexicon and lexicon[word].source == "seed" for word in words])
    alike = _alike(text, list(id_of), ids, clusters, known)
    return contents | {
        "identity": _identity(lexicon),
        "tags": list(offered_tags({}, lexicon.tags).items()),
        "alike": [_as_text(row) for row in alike],
        "fit": describe_build(lexicon, words),
    }
