"""Drawing words uniformly, and finding such a draw in a seed."""

import hashlib
from collections.abc import Collection, Container, Iterator, Mapping
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from lexacq.corpus import Corpus
from lexacq.evidence import AT_RANDOM, Decision, SeedEntry
from lexacq.lexicon import Lexicon
from lexacq.seeds.seed import Seed
from lexacq.selection.guarantee import COPIED_SHARE, frequency_skew
from lexacq.support.arrays import Ints

FEWEST_WORDS = 30  # a smaller sample guarantees next to nothing
SKEW_LIMIT = 3.0  # standard deviations; one random seed in a hundred fails one of the tests

Entries = Mapping[str, SeedEntry]


class Draw(NamedTuple):
    words: list[str]  # uniformly from the corpus's words outside `earlier`, in random order
    earlier: Entries  # the seed at the time, which cannot depend on the draw
    verified: bool  # False if it only looks random


def shuffled(corpus: Corpus, known: Container[str]) -> list[int]:
    """Shuffle the ids of the words that are not `known`. The same words give the same order."""
    ids = [place for place, word in enumerate(corpus.words) if word not in known]
    return _shuffle(corpus, ids)


def _shuffle(corpus: Corpus, ids: list[int]) -> list[int]:
    digest = hashlib.sha256("\n".join(corpus.words[place] for place in ids).encode()).digest()
    return list(np.random.default_rng(list(digest)).permutation(ids).tolist())


def find_draw(corpus: Corpus, seed: Seed) -> Draw | None:
    """Return the seed's latest whole draw or, if it marks none, the seed if that looks like one.

    A marked draw counts only if drawing again gives just the same words. That shows that it is of
    this text, that no hard word was deleted, and which entries came before it.
    """
    if not (marked := set(seed.origin.sample)):
        return _whole_seed(corpus, seed)
    for earlier in _earlier_seeds(seed, marked):
        order = [corpus.words[place] for place in shuffled(corpus, earlier)[: 2 * len(marked)]]
        words = list(takewhile(marked.__contains__, order))
        # Marked words just past the end mean that one was taken out.
        after = sum(word in marked for word in order[len(words) : len(words) + 5])
        if len(words) >= FEWEST_WORDS and after < 2:
            return Draw(words, earlier, verified=True)
    return None


def seen_by(related: Lexicon | None, words: Collection[str], seed: Seed) -> bool:
    """Whether a --prior-from lexicon may have been built from these entries of the seed."""
    if related is None:
        return False
    shared = (word for word in words if word in seed and word in related)
    copied = sum(set(related[word].tags) == set(seed[word].tags) for word in shared)
    return copied > COPIED_SHARE * len(words)


def _earlier_seeds(seed: Seed, marked: set[str]) -> Iterator[Entries]:
    """Yield what the seed may have been at each draw, the latest first."""
    history, seen, is_new = seed.origin.decisions, set[str](), []
    for decision in history:
        is_new.append(decision.chosen == AT_RANDOM and decision.word not in seen)
        seen |= {decision.word} if is_new[-1] else set()
    starts = [at for at, (last, new) in enumerate(pairwise([False, *is_new])) if new and not last]
    for start in reversed(starts):
        yield _before(seed, history[start:])
    # A sheet has no times. What came before it is in the files named earlier, and has no decision.
    undecided = _before(seed, history)
    files = list(dict.fromkeys(entry.said.source for entry in seed.values()))
    for sheet in dict.fromkeys(e.said.source for w, e in list(seed.items())[::-1] if w in marked):
        for entries in seed, undecided:
            drawn = {w for w in marked if w in entries and entries[w].said.source == sheet}
            rest = {word: entry for word, entry in entries.items() if word not in drawn}
            yield rest
            later = files[files.index(sheet) + 1 :]
            yield {word: entry for word, entry in rest.items() if entry.said.source not in later}


def _before(seed: Seed, later: tuple[Decision, ...]) -> Entries:
    """Undo the `later` decisions."""
    was = {d.word: d.was for d in reversed(later) if d.decision != "skipped"}
    kept = {word: entry for word, entry in seed.items() if word not in was}
    return kept | {word: SeedEntry(tags) for word, tags in was.items() if tags}


def _whole_seed(corpus: Corpus, seed: Seed) -> Draw | None:
    ids = [place for place, word in enumerate(corpus.words) if word in seed]
    cut = corpus.tokenizer
    if (
        not FEWEST_WORDS <= len(seed) == len(ids)
        or seed.origin.decisions
        or any(entry.headword or not entry.listed for entry in seed.values())
        or any((cut.clitics, cut.whole, cut.letters, cut.splits))  # then it chose the words too
        or any(abs(frequency_skew(key, np.array(ids))) > SKEW_LIMIT for key in _keys(corpus))
    ):
        return None
    return Draw([corpus.words[place] for place in _shuffle(corpus, ids)], {}, verified=False)


def _keys(corpus: Corpus) -> Iterator[Ints]:
    """Yield what people choose words by: count, length, and place in the alphabet."""
    yield corpus.counts
    yield np.array([len(word) for word in corpus.words])
    ranks = np.argsort(sorted(range(corpus.boundary), key=corpus.words.__getitem__))
    yield ranks
    yield np.abs(ranks - len(ranks) // 2)
