"""Training on tagged sentences too: a conditional random field around the hidden Markov model.

The lexicon was usually built from the very same sentences, and a model that saw it so would trust
it too far. So each sentence sees the lexicon less the tokens of its own fold (cross-fitting).
Every feature is of one word, so the result is tables of the same form as without sentences.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexacq.corpus import Corpus
from lexacq.refinement.shares import PRIOR_USES
from lexacq.support.arrays import Bools, Floats, Ints, Sparse
from lexacq.support.matrices import one_hot, scale_rows
from lexacq.support.rows import normalised, with_boundary
from lexacq.support.spelling import shape
from lexacq.tagging import crf, hmm
from lexacq.tagging.contexts import CUE_WEIGHT, TRANSITION_WEIGHT, Contexts
from lexacq.tagging.lookup import Found

UNTAGGED = -1
FOLDS = 10
CANDIDATES = 8  # tags for a word, besides those that it was seen with
STRAY_SHARE = 0.015  # of the lexicon's guess, for each candidate that it does not name
LEAST_WEIGHT = 1e-3  # of a word's likeliest tag's; a tag with less only costs time
MOST_CELLS = 4_000_000  # tokens × tags that weights are learnt from; all tokens are counted
_BLOCK = 10_000  # words laid out at once, as a dense array
# The features' scales, and so how far each one's weights may go.
AFFIX, LONGEST_AFFIX, OWN_SHARES, NEIGHBOURS_SHARES = 0.6, 4, 1.5, 0.7
# The prior weight of each of `_Lexicon.candidates`' signs, and of the two cues.
PRIOR = np.array([1, 0, 0, 0, CUE_WEIGHT, CUE_WEIGHT])


class Tagged(NamedTuple):
    """Tagged text. Each sentence is followed by a boundary: one past the last word and tag."""

    words: Ints
    tags: Ints  # or `UNTAGGED`
    vectors: Floats  # tokens × any further features, such as an encoder's


def fit(
    corpus: Corpus, words: Sequence[str], found: Found, counted: Sparse, tagged: Tagged
) -> tuple[hmm.Hmm, Floats]:
    """Return the model over `words`, and the weights of the vectors' dimensions.

    Args:
        found: What the lexicon says of `words`, of which the corpus's come first.
        counted: Words × tags: the tagged tokens that those shares rest on.
    """
    text, size = _Text(corpus, words, found), found.shares.shape
    taught = _uses(tagged, np.ones(len(tagged.words), bool), size)
    uses = counted.maximum(taught)
    added = uses - counted
    added = scale_rows(added, ~found.bound) + added * scale_rows(found.shares.sign(), found.bound)
    mass = scale_rows(found.shares, counted.sum(axis=1) + PRIOR_USES) + added
    whole = _Lexicon(text, mass, uses)

    ends = tagged.words == len(words)
    number = ends.cumsum() - ends
    stride = -(-len(ends) * size[1] // MOST_CELLS)
    parts = []
    for fold in range(min(FOLDS, number[-1] // stride + 1)):
        held = number % (stride * FOLDS) == stride * fold
        own = _uses(tagged, held, size)
        # A trace of each tag is kept, since someone may have edited its share down to nothing.
        others = _Lexicon(text, (mass - own).maximum(1e-6 * mass), uses - own)
        parts.append(others.examples(Tagged(*(column[held] for column in tagged))))
    transitions = TRANSITION_WEIGHT * np.log(text.contexts.transitions(whole.shares))
    weights = crf.fit(_joined(parts), PRIOR, transitions)
    return whole.model(weights), weights.vectors


class _Text:
    """What is the same for every fold. Features have a last row for the boundary."""

    def __init__(self, corpus: Corpus, words: Sequence[str], found: Found) -> None:
        self.contexts, self.bound = Contexts(corpus), found.bound
        self.log_count = np.log(np.pad(corpus.counts, (0, len(words) - corpus.boundary)).clip(1))
        forms = [corpus.spelling.fold(word) for word in words]
        self.forms = _indicators(forms)
        whole = [self.forms, _indicators([shape(word) for word in words])]
        parts = [part for n in range(1, LONGEST_AFFIX + 1) for part in (slice(n), slice(-n, None))]
        affixes = [AFFIX * _indicators([form[part] for form in forms]) for part in parts]
        self.own = sparse.hstack([*whole, *affixes], format="csr")
        self.own.resize(len(words) + 1, self.own.shape[1])
        self.beside = sparse.hstack(whole, format="csr")[: self.contexts.frequent]
        self.beside = self.beside[:, np.unique(self.beside.indices)]
        # Tags × tags: how often a word that may have the one may have the other.
        mixed = (found.shares.T @ found.shares).toarray() + 1e-9
        self.confusion = mixed / mixed.sum(axis=1, keepdims=True)


class _Lexicon:
    """The words' shares of the tags, and all that follows from them, given some tagged tokens."""

    def __init__(self, text: _Text, mass: Sparse, uses: Sparse) -> None:
        self._text, self._mass, self._uses = text, mass, uses
        self.shares = normalised(mass)
        self._kinds = text.contexts.kinds(self.shares)
        self._cues = np.log(text.contexts.cues(self.shares))
        self._of_forms = text.forms.T @ uses
        tags = sparse.eye_array(mass.shape[1] + 1)
        self._own = OWN_SHARES * with_boundary(self.shares)
        self._is_new = np.append(uses.sum(axis=1) == 0, False)
        frequent = self._own[: text.contexts.frequent] / OWN_SHARES
        self._beside = sparse.block_array(
            [[text.beside, NEIGHBOURS_SHARES * frequent], [None, NEIGHBOURS_SHARES * tags]],
            format="csr",
        )

    def candidates(self, words: Ints) -> tuple[Bools, Floats]:
        """Return words × states: whether each is allowed, and the signs that it is right."""
        text, is_word = self._text, words < self._mass.shape[0]
        rows = words[is_word]
        mass, uses = self._mass[rows].toarray(), self._uses[rows].toarray()
        total, seen = mass.sum(axis=1, keepdims=True), uses.sum(axis=1, keepdims=True)
        rank = mass + 1e-2 * mass @ text.confusion
        last = np.sort(rank, axis=1)[:, -CANDIDATES:][:, :1]
        allowed = np.zeros((len(words), mass.shape[1] + 1), bool)
        allowed[is_word, :-1] = np.where(
            text.bound[rows, None], mass > 0, (rank >= last) | (uses > 0)
        )
        allowed[~is_word, -1] = True
        log_share = np.log((mass + PRIOR_USES * STRAY_SHARE) / np.maximum(total, PRIOR_USES))
        in_other_case = (text.forms[rows] @ self._of_forms).toarray() - uses
        signs = np.zeros((*allowed.shape, 4), np.float32)
        signs[is_word, :-1] = np.dstack(
            [
                log_share,
                log_share * (seen == 0) * text.log_count[rows, None] / 3,
                uses > 0,
                np.log1p(in_other_case) / (1 + seen),
            ]
        )
        return allowed, signs

    def features(self, words: Ints) -> Sparse:
        """Return what a token's own word brings."""
        constants = sparse.csr_array(np.c_[np.ones(len(words)), self._is_new[words]])
        return sparse.hstack([self._text.own[words], self._own[words], constants], format="csr")

    def examples(self, tagged: Tagged) -> crf.Examples:
        allowed, signs = self.candidates(tagged.words)
        places = np.arange(len(allowed))
        likeliest = np.where(allowed, signs[..., 0], -np.inf).argmax(axis=1)
        truth = np.where(tagged.tags == UNTAGGED, likeliest, tagged.tags)
        # A token with no tag, or with one that it could never get, is only context.
        settled = (tagged.tags == UNTAGGED) | ~allowed[places, truth]
        allowed[settled] = False
        allowed[places, truth] = True
        tokens, states = allowed.nonzero()
        left, right = (self._kinds[np.roll(tagged.words, step)] for step in (1, -1))
        cues = self._cues[0, left[tokens], states], self._cues[1, right[tokens], states]
        blocks = self.features(tagged.words), self._beside[left], self._beside[right]
        features = sparse.hstack(blocks, format="csr", dtype=np.float32)
        signs = np.column_stack([signs[tokens, states], *cues])
        return crf.Examples(tokens, states, truth, signs, features, tagged.vectors)

    def model(self, weights: crf.Weights) -> hmm.Hmm:
        """Sum the weights of each word's features."""
        width = self._beside.shape[1]
        own, left, right = np.split(weights.features, [-2 * width, -width])
        cues = weights.signs[-2:, None, None] * self._cues + [
            self._beside @ left,
            self._beside @ right,
        ]
        blocks = []
        for words in np.array_split(np.arange(len(self._kinds)), len(self._kinds) // _BLOCK + 1):
            allowed, signs = self.candidates(words)
            scores = np.where(
                allowed, signs @ weights.signs[:-2] + self.features(words) @ own, -np.inf
            )
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            blocks.append(sparse.csr_array(np.where(odds >= LEAST_WEIGHT, odds, 0)))
        emissions = sparse.vstack(blocks, format="csr")
        return hmm.Hmm(np.exp(weights.transitions), emissions, np.exp(cues), self._kinds)


def _uses(tagged: Tagged, chosen: Bools, size: tuple[int, int]) -> Sparse:
    """Count the `chosen` tokens, by word and tag."""
    chosen = chosen & (tagged.tags != UNTAGGED) & (tagged.words < size[0])
    cells = tagged.words[chosen], tagged.tags[chosen]
    return sparse.csr_array((np.ones(chosen.sum()), cells), shape=size)


def _indicators(keys: list[str]) -> Sparse:
    numbers: dict[str, int] = {}
    return one_hot([numbers.setdefault(key, len(numbers)) for key in keys])


def _joined(parts: list[crf.Examples]) -> crf.Examples:
    tokens, states, truth, signs, features, vectors = zip(*parts, strict=True)
    firsts = np.cumsum([0, *map(len, truth[:-1])])
    return crf.Examples(
        np.concatenate([own + first for own, first in zip(tokens, firsts, strict=True)]),
        np.concatenate(states),
        np.concatenate(truth),
        np.vstack(signs),
        sparse.vstack(features, format="csr"),
        np.vstack(vectors),
    )
