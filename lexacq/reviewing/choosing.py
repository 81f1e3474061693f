"""Which words are most worth a linguist's time."""

import hashlib
from collections.abc import Container, Sequence

import numpy as np

from lexacq.arrays import Bools, Floats, Ints, Sparse
from lexacq.corpus import Corpus
from lexacq.lexicon import Lexicon
from lexacq.reviewing.likeness import word_vectors

AT_RANDOM = "at random"
MOST_WORDS = 20_000  # weeks of work, and choosing takes time in the square of the number

TYPE_WEIGHT = 1.0
SPREAD = 0.3
SHARPNESS = 4
LEAST_DOUBT = 0.05
POOL = 1200
BATCH = 500


def draw_at_random(corpus: Corpus, known: Container[str], number: int) -> dict[int, str]:
    """Draw ids uniformly from the words that are not `known`. The same words give the same draw."""
    ids = [place for place, word in enumerate(corpus.words) if word not in known]
    digest = hashlib.sha256("\n".join(corpus.words[place] for place in ids).encode()).digest()
    drawn = np.random.default_rng(list(digest)).permutation(ids)[:number]
    return dict.fromkeys(drawn.tolist(), AT_RANDOM)


def _lesson(vectors: Sparse, teachers: Ints, learners: Ints) -> Floats:
    """Return how much of each learner's doubt would go if each teacher were tagged."""
    likeness: Floats = (vectors[teachers] @ vectors[learners].T).toarray()
    return likeness**SHARPNESS


def _choose_batch(vectors: Sparse, stakes: Floats, known: Bools, number: int) -> dict[int, bool]:
    ranked = np.flatnonzero(~known)[np.argsort(-stakes[~known], kind="stable")]
    rest = ranked[POOL:]
    sampled = rest[:: len(rest) // POOL + 1]
    pool = np.concatenate([ranked[:POOL], sampled])
    own = stakes[pool]
    weights = own.copy()
    weights[POOL:] *= len(rest) / max(1, len(sampled))
    lessons = _lesson(vectors, pool, pool)
    np.fill_diagonal(lessons, 0)
    learnt = _lesson(vectors, np.flatnonzero(known), pool).max(axis=0, initial=0)
    start = learnt.copy()
    gains = np.full(len(pool), np.inf)
    chosen: dict[int, bool] = {}
    while len(chosen) < number:
        best = int(gains.argmax())
        direct = own[best] * (1 - (learnt[best] - start[best]))
        indirect = SPREAD * np.maximum(lessons[best] - learnt, 0) @ weights
        gains[best] = direct + indirect
        if gains.argmax() == best:
            chosen[int(pool[best])] = direct >= indirect
            learnt = np.maximum(learnt, lessons[best])
            gains[best], weights[best] = -np.inf, 0
    return chosen


def choose_words(
    corpus: Corpus,
    clusters: Sequence[str],
    known: Container[str],
    guesses: Lexicon | None,
    number: int,
) -> dict[int, str]:
    """Return the ids of the best words to tag, best first, each with the reason."""
    vectors = word_vectors(corpus, clusters)
    taken = np.array([word in known for word in corpus.words])
    sure = np.array(
        [guesses[w].confidence if guesses and w in guesses else 0 for w in corpus.words]
    )
    stakes = (corpus.counts + TYPE_WEIGHT) * np.maximum(1 - sure, LEAST_DOUBT)
    chosen: dict[int, str] = {}
    while left := min(number - len(chosen), int((~taken).sum()), BATCH):
        for word, direct in _choose_batch(vectors, stakes, taken, left).items():
            taken[word] = True
            chosen[word] = "frequent" if direct else "like many other words"
    return chosen
