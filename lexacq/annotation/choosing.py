"""Which words are most worth a linguist's time.

A word's tags are modelled as a Gaussian process whose covariance is the words' similarity. How much
tagging one word shrinks the variance of the others does not depend on the answer, so a whole list
can be chosen ahead, each word given those before it. This is greedy A-optimal design.
"""

from collections.abc import Container, Iterator

import numpy as np

from lexacq.features.kernel import FeatureMatrix
from lexacq.features.text import Text, Vectors
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.labels import Labels, label
from lexacq.seeds.seed import Seed
from lexacq.support.arrays import Floats, Ints
from lexacq.support.progress import Progress, silent

# Tuned with tests/benchmarks/suggest.py, where none of them matters much.
NOISE = 1.5  # the variance of a word's tags that its features do not explain
SPREAD = 1.3  # what a word teaches about others, against having its own tags right
FIRST_SPREAD = 5.0  # the same with no seed, when nothing tells which frequent words are easy
TYPE_WEIGHT = 1.0  # a right entry is worth this many right tokens
LEAST_DOUBT = 0.02  # so that a very frequent word is asked about in the end
DOUBT_POWER = 1.3  # a slight doubt is mostly of a rare second tag, which an answer would not place
UNGUESSED_DOUBT = 0.6

# These keep the time linear in the vocabulary, the seed and the length of the list.
POOL = 1000  # the words with most at stake, and as many again to stand for the rest
MOST_KNOWN = 1500
BATCH = 250


def doubt(entry: Entry | None) -> float:
    """Return the share of a word's tokens that tagging it is expected to put right."""
    if entry is None:
        return UNGUESSED_DOUBT
    wrong = 1 - max(entry.probabilities.values(), default=entry.confidence)
    return float(max(wrong, LEAST_DOUBT) ** DOUBT_POWER)


def questions(
    text: Text,
    known: Seed,
    built: Lexicon,
    number: int,
    *,
    passed_over: Container[str] = (),
    progress: Progress = silent,
) -> dict[int, str]:
    """Choose among the words that are not `known` or `passed_over`, by the doubts of `built`."""
    labels = label(text.corpus.words, text.corpus.counts, known)
    guesses = built.entries
    doubts = np.array([0 if w in passed_over else doubt(guesses.get(w)) for w in labels.words])
    return choose_words(text.vectors(labels.words), labels, doubts, number, progress)


def choose_words(
    vectors: Vectors, labels: Labels, doubts: Floats, number: int, progress: Progress
) -> dict[int, str]:
    """Return the ids of the best words to tag, best first, each with the reason."""
    ranked = np.argsort(-labels.counts * doubts, kind="stable")
    ranked = ranked[(doubts[ranked] > 0) & ~np.isin(ranked, labels.seed_ids)]
    number = min(number, len(ranked))
    chosen: dict[int, str] = {}
    while len(chosen) < number:
        progress("Choosing words", len(chosen), number)
        known = np.r_[labels.seed_ids, list(chosen)].astype(int)
        pool, stands_for = _pool(ranked[~np.isin(ranked, known)])
        rows = vectors[np.r_[pool, known[:: len(known) // MOST_KNOWN + 1]]]
        picks = _best_first(
            _covariance(rows[: len(pool)], rows[len(pool) :]),
            counts=labels.counts[pool],
            doubts=doubts[pool],
            stands_for=stands_for,
            spread=SPREAD if len(labels.seed_ids) else FIRST_SPREAD,
            number=min(number - len(chosen), BATCH),
        )
        chosen |= {int(pool[place]): reason for place, reason in picks}
    return chosen


def _pool(ranked: Ints) -> tuple[Ints, Floats]:
    """Return the first words and an even sample of the rest, and how many each stands for."""
    first, rest = ranked[:POOL], ranked[POOL:]
    sample = rest[np.linspace(0, len(rest), min(POOL, len(rest)), endpoint=False, dtype=int)]
    stands_for = np.repeat([1, len(rest) / max(1, len(sample))], [len(first), len(sample)])
    return np.concatenate([first, sample]), stands_for


def _covariance(words: FeatureMatrix, known: FeatureMatrix) -> Floats:
    """Return the covariance of `words`, given the tags of the `known` ones."""
    among_known = known.kernel(known) + NOISE * np.eye(len(known))
    whiten = np.linalg.inv(np.linalg.cholesky(among_known)).astype(np.float32)
    explained = whiten @ known.kernel(words)
    return words.kernel(words) - explained.T @ explained


def _best_first(
    covariance: Floats,
    *,
    counts: Ints,
    doubts: Floats,
    stands_for: Floats,
    spread: float,
    number: int,
) -> Iterator[tuple[int, str]]:
    """Yield the places of the words that each put most right, given those before them."""
    variance = covariance.diagonal().copy()
    # The wrong tokens and entries that go with a unit of each word's variance.
    own_stakes = counts * doubts / variance
    stakes = ((counts + TYPE_WEIGHT) * doubts * stands_for / variance).astype(np.float32)
    reach = np.square(covariance) @ stakes
    # Each choice takes its lesson's outer product from the covariance, which is never rewritten.
    lessons = np.zeros((number, len(variance)), np.float32)
    for step in range(number):
        own = own_stakes * variance
        taught = spread * doubts * (reach - stakes * variance**2) / (variance + NOISE)
        best = int(np.where(stakes > 0, own + taught, -np.inf).argmax())
        yield best, "frequent or doubtful" if own[best] >= taught[best] else "like many other words"

        earlier = lessons[:step]
        row = covariance[best] - earlier[:, best] @ earlier
        reach -= stakes[best] * row**2
        stakes[best] = 0
        lesson = lessons[step] = row / np.sqrt(variance[best] + NOISE)
        staked = stakes * lesson
        overlap = covariance @ staked - (earlier @ staked) @ earlier
        reach += lesson * (lesson * (staked @ lesson) - 2 * overlap)
        variance -= lesson**2
