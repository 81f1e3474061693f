"""What the conditional random field sees of a token, and the tables that its weights come to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexacq.corpus import Corpus
from lexacq.refinement.shares import PRIOR_USES
from lexacq.support.arrays import Bools, Floats, Ints, Sparse
from lexacq.support.matrices import one_hot
from lexacq.support.rows import normalised, with_boundary
from lexacq.support.spelling import shape
from lexacq.tagging import crf, hmm
from lexacq.tagging.contexts import Contexts
from lexacq.tagging.lookup import Found

UNTAGGED = -1
CANDIDATES = 8  # tags for a word, besides those that it was seen with
STRAY_SHARE = 0.015  # of the lexicon's guess, for each candidate that it does not name
LEAST_WEIGHT = 1e-3  # of a word's likeliest tag's; a tag with less only costs time
LONGEST_AFFIX = 4
# The forms that were tagged most often have habits. Each takes the number of tags squared.
MOST_HABITS, HABIT_CELLS = 300, 1_000_000
_BLOCK = 10_000  # words laid out at once, as a dense array

# The features' scales, and so how far each one's weights may go. A whole word's is 1.
AFFIX, OWN_SHARES, HABIT, NEIGHBOUR, NEIGHBOURS_SHARES = 0.6, 1.5, 1.5, 1.6, 1.2
# The prior weight of each of a candidate's signs, and then of the two cues.
PRIOR = np.array([1, 0, 0, 0, 0.5, 0.5])


class Tagged(NamedTuple):
    """Tagged text. Each sentence is followed by a boundary: one past the last word and tag."""

    words: Ints
    tags: Ints  # or `UNTAGGED`
    vectors: Floats  # tokens × any further features, such as an encoder's


class Words:
    """What is the same for every fold. `own` and `slots` have a last row for the boundary."""

    def __init__(self, corpus: Corpus, words: Sequence[str], found: Found, uses: Sparse) -> None:
        self.contexts, self.bound, self.closed = Contexts(corpus), found.bound, found.closed
        self.log_count = np.log(np.pad(corpus.counts, (0, len(words) - corpus.boundary)).clip(1))
        forms = [corpus.spelling.fold(word) for word in words]
        self.forms = _indicators(forms)
        whole = [self.forms, _indicators([shape(word) for word in words])]
        parts = [part for n in range(1, LONGEST_AFFIX + 1) for part in (slice(n), slice(-n, None))]
        affixes = [AFFIX * _indicators([form[part] for form in forms]) for part in parts]
        own, tokens = sparse.hstack([*whole, *affixes], format="csr"), uses.sum(axis=1)
        self.own = own[:, np.flatnonzero(tokens @ own)]
        self.own.resize(len(words) + 1, self.own.shape[1])
        beside = sparse.hstack([NEIGHBOUR * self.forms, whole[1], *affixes[2:4]], format="csr")[
            : self.contexts.frequent
        ]
        self.beside = beside[:, np.flatnonzero(tokens[: self.contexts.frequent] @ beside)]

        of_forms, slots = tokens @ self.forms, np.zeros(self.forms.shape[1], int)
        most = min(MOST_HABITS, HABIT_CELLS // uses.shape[1] ** 2, np.count_nonzero(of_forms > 1))
        slots[np.argsort(-of_forms, kind="stable")[:most]] = 1 + np.arange(most)
        self.slots = np.append(slots[self.forms.indices], 0)  # slot 0 has no habit

        # Tags × tags: how often a word that may have the one may have the other.
        mixed = (found.shares.T @ found.shares).toarray() + 1e-9
        self.confusion = mixed / mixed.sum(axis=1, keepdims=True)


class Evidence:
    """The words' shares of the tags, and all that follows from them, given some tagged tokens.

    Args:
        mass: Words × tags: the tokens `uses`, together with the lexicon's guess as `PRIOR_USES`.
    """

    def __init__(self, words: Words, mass: Sparse, uses: Sparse) -> None:
        self._words, self._mass, self._uses = words, mass, uses
        self.shares, contexts = normalised(mass), words.contexts
        self._kinds, self._classes = contexts.kinds(self.shares), contexts.classes(self.shares)
        self._cues = np.log(contexts.cues(self.shares))
        self._of_forms = words.forms.T.tocsr() @ uses
        self._shares = with_boundary(self.shares)
        self._is_new = np.append(uses.sum(axis=1) == 0, False)
        frequent, tags = self._shares[: contexts.frequent], sparse.eye_array(mass.shape[1] + 1)
        self._beside = sparse.block_array(
            [[words.beside, NEIGHBOURS_SHARES * frequent], [None, NEIGHBOURS_SHARES * tags]],
            format="csr",
        )

    def examples(self, tagged: Tagged) -> crf.Examples:
        allowed, signs = self._candidates(tagged.words)
        places = np.arange(len(allowed))
        likeliest = np.where(allowed, signs[..., 0], -np.inf).argmax(axis=1)
        truth = np.where(tagged.tags == UNTAGGED, likeliest, tagged.tags)
        # A token with no tag, or with one that it could never get, is only context.
        allowed[(tagged.tags == UNTAGGED) | ~allowed[places, truth]] = False
        allowed[places, truth] = True
        tokens, states = allowed.nonzero()
        left, right = (self._kinds[np.roll(tagged.words, step)] for step in (1, -1))
        cues = self._cues[0, left[tokens], states], self._cues[1, right[tokens], states]
        signs = np.column_stack([signs[tokens, states], *cues])
        blocks = [self._own(tagged.words), self._beside[left], self._beside[right]]
        blocks.append(self._habits(tagged.words, left, right))
        features = sparse.hstack(blocks, format="csr", dtype=np.float32)
        return crf.Examples(tokens, states, truth, signs, features, tagged.vectors)

    def model(self, weights: crf.Weights) -> hmm.Hmm:
        """Sum the weights of each word's features."""
        words, states = np.arange(len(self._kinds)), len(weights.transitions)
        widths = self._own(words[:1]).shape[1], self._beside.shape[1], self._beside.shape[1]
        own, left, right, habits = np.split(weights.features, np.cumsum(widths))
        cues = weights.signs[-2:, None, None] * self._cues
        cues += [self._beside @ left, self._beside @ right]
        rows = []
        for block in np.array_split(words, len(words) // _BLOCK + 1):
            allowed, signs = self._candidates(block)
            scores = np.where(allowed, signs @ weights.signs[:-2] + self._own(block) @ own, -np.inf)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            rows.append(sparse.csr_array(np.where(odds >= LEAST_WEIGHT, odds, 0)))
        by_slot = np.exp(HABIT * habits.reshape(-1, 2, states, states))
        return hmm.Hmm(
            np.exp(weights.transitions),
            sparse.vstack(rows, format="csr"),
            np.exp(cues),
            self._kinds,
            hmm.Habits(by_slot, self._words.slots, self._classes),
        )

    def _candidates(self, words: Ints) -> tuple[Bools, Floats]:
        """Return words × states: whether each is allowed, and the signs that it is right."""
        facts, is_word = self._words, words < self._mass.shape[0]
        rows = words[is_word]
        mass, uses = self._mass[rows].toarray(), self._uses[rows].toarray()
        total, seen = mass.sum(axis=1, keepdims=True), uses.sum(axis=1, keepdims=True)
        rank = mass + 0.01 * mass @ facts.confusion
        likely = (rank >= np.sort(rank, axis=1)[:, -CANDIDATES:][:, :1]) | (uses > 0)
        likely &= ~facts.closed | (mass > 0)
        allowed = np.zeros((len(words), mass.shape[1] + 1), bool)
        allowed[is_word, :-1] = np.where(facts.bound[rows, None], mass > 0, likely)
        allowed[~is_word, -1] = True
        log_share = np.log((mass + PRIOR_USES * STRAY_SHARE) / total.clip(PRIOR_USES))
        if_new = log_share * (seen == 0) * facts.log_count[rows, None] / 3
        in_other_case = np.log1p((facts.forms[rows] @ self._of_forms).toarray() - uses) / (1 + seen)
        signs = np.zeros((*allowed.shape, len(PRIOR) - 2), np.float32)
        signs[is_word, :-1] = np.dstack([log_share, if_new, uses > 0, in_other_case])
        return allowed, signs

    def _own(self, words: Ints) -> Sparse:
        """Return the features that a token's own word brings."""
        constants = sparse.csr_array(np.c_[np.ones(len(words)), self._is_new[words]])
        blocks = self._words.own[words], OWN_SHARES * self._shares[words], constants
        return sparse.hstack(blocks, format="csr")

    def _habits(self, words: Ints, left: Ints, right: Ints) -> Sparse:
        """Pair each token's slot with the class of the kind on either side."""
        slots = self._words.slots[words]
        layout = self._words.slots.max() + 1, 2, self._shares.shape[1]
        places = slots[:, None], np.arange(2), self._classes[np.c_[left, right]]
        columns, values = np.ravel_multi_index(places, layout).ravel(), HABIT * (slots > 0)
        cells = values.repeat(2), columns, 2 * np.arange(len(words) + 1)
        return sparse.csr_array(cells, shape=(len(words), np.prod(layout)))


def _indicators(keys: list[str]) -> Sparse:
    numbers: dict[str, int] = {}
    return one_hot([numbers.setdefault(key, len(numbers)) for key in keys])
