"""Training on raw text alone: a hidden Markov model that is held to a lexicon.

The model is kept as P(tag | word) and P(tag, next) / P(tag) P(next), whose product along a sentence
is the usual one but for a constant. The first is what a lexicon states, so it needs no converting.
"""

import numpy as np
from scipy import sparse

from lexacq.corpus import Corpus
from lexacq.support.arrays import Bools, Sparse
from lexacq.support.rows import normalised, with_boundary
from lexacq.tagging import hmm
from lexacq.tagging.contexts import Contexts, affinities

# Neighbours count for less than the model would have it. Their tags and the words themselves tell
# partly the same story, and what is learnt without labels is partly wrong.
TRANSITION_WEIGHT, CUE_WEIGHT = 0.4, 0.3
ROUNDS = 2  # more add time and no accuracy
# A word's starting shares count as this many of its tokens. A lexicon's hardly bend to the contexts
# at all, since a build has weighed those already.
GUESSED_TOKENS, STATED_TOKENS = 3, 0.3


def fit(corpus: Corpus, shares: Sparse, guessed: Bools) -> hmm.Hmm:
    """Learn which tags follow which. The rows of `shares` begin with the corpus's words.

    Plain EM would drift toward rare tags, which are the cheapest to bend to one word's contexts.
    Here contexts decide which of a word's tokens get a tag, and the lexicon decides how many.
    """
    contexts, size = Contexts(corpus), corpus.boundary
    transitions = contexts.transitions(shares) ** TRANSITION_WEIGHT
    cues, kinds = contexts.cues(shares) ** CUE_WEIGHT, contexts.kinds(shares)
    stated = with_boundary(shares[:size])
    weights, seen = stated.copy(), stated.copy()
    is_guess = np.append(guessed[:size], False).repeat(np.diff(stated.indptr))
    prior = np.where(is_guess, GUESSED_TOKENS, STATED_TOKENS) * stated.data
    for _ in range(ROUNDS):
        model = hmm.Hmm(transitions, weights, cues, np.append(kinds[:size], kinds[-1]))
        pairs, uses, _ = hmm.expected_counts(model, corpus.replay())
        seen.data = uses + prior
        seen = normalised(seen)
        # A guess gives way to the shares seen. In any other word, an overused tag loses weight.
        weights.data = np.where(is_guess, seen.data, weights.data * stated.data / seen.data)
        transitions = affinities(pairs) ** TRANSITION_WEIGHT
    emissions = sparse.vstack([weights[:-1, :-1], shares[size:]], format="csr")
    return hmm.Hmm(transitions, with_boundary(emissions), cues, kinds)
