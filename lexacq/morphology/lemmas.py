"""Choose each form's lemma among the listed ones that it may belong to, and new proposals.

Forms support each other: a proposal gains when other forms of the text could come from it too.
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from lexacq.morphology import signs
from lexacq.morphology.changes import Changes
from lexacq.morphology.choosing import Chooser
from lexacq.morphology.letters import Alignment
from lexacq.morphology.linking import LEAST_LINK, Links
from lexacq.morphology.listing import Listing, Readings
from lexacq.morphology.proposing import Proposer
from lexacq.refinement.logit import NamedFeatures
from lexacq.support.arrays import Bools, Floats, Ints, Sparse

LEAST_EXAMPLE = 0.3  # a link that is less likely shows no change to propose from
ROUNDS = 2  # in which forms see each other's choices


@dataclass(frozen=True, eq=False)
class Lemmas:
    """Candidate lemmas of every form that has letters, with the given ones at their share of 1."""

    names: list[str]  # the listed lemmas, then the proposed ones
    readings: Readings
    chances: Floats
    changes: Alignment

    def table(self, forms: int, keys: Ints | None = None) -> Sparse:
        """Return forms × lemmas, or × the distinct `keys` of the readings: the chance of each."""
        columns = self.readings.lemmas if keys is None else np.unique(keys, return_inverse=True)[1]
        cells = self.chances.astype(np.float32), (self.readings.forms, columns)
        return sparse.csr_array(cells, (forms, len(self.names) if keys is None else len(keys)))


def lemmatise(listing: Listing, links: Links, shares: Floats, chooser: Chooser) -> Lemmas:
    """Weigh candidate lemmas for the forms that were given none. `shares` is forms × tags."""
    names, readings, linked, guessed = _candidates(listing, links, shares.argmax(axis=1))
    changes = Changes(readings, listing.forms, names)
    asked = readings.take(guessed)
    chances = linked.copy()
    share = np.float32(listing.dictionary_share)

    def kept(features: NamedFeatures) -> list[tuple[str, Floats]]:
        return [(name, one[guessed].astype(np.float32)) for name, one in features]

    def choose(stage: str, features: list[tuple[str, Floats]]) -> Floats:
        more = ((f"{name}, in a dictionary", share * one) for name, one in features if share)
        return chooser.chances(stage, asked.forms, chain(features, more), (asked, names))

    alone = kept(signs.change_features(listing, changes, linked, shares))
    alone += kept(signs.lemma_features(listing, changes, names, linked, shares))
    chances[guessed] = choose("lemmas alone", alone)
    for _ in range(ROUNDS):
        together = kept(signs.shared_features(listing, changes, chances))
        chances[guessed] = choose("lemmas", alone + together)
    return Lemmas(names, readings, chances, changes.parts)


def _candidates(
    listing: Listing, links: Links, tags: Ints
) -> tuple[list[str], Readings, Floats, Bools]:
    """Return lemmas, readings, each one's weight as an example, and whether it is a guess."""
    given = listing.examples
    own = 1 / np.bincount(given.forms)[given.forms]
    sure = links.chances > LEAST_EXAMPLE
    examples = Changes(given.followed_by(links.readings.take(sure)), listing.forms, listing.lemmas)
    asked = np.flatnonzero(listing.lettered & ~listing.settled)
    weights = np.r_[own, links.chances[sure]]
    proposals = Proposer(listing.forms, listing.lemmas, examples, weights).propose(asked)
    proposals += [(form, listing.forms[form]) for form in asked.tolist()]

    ids = {lemma: place for place, lemma in enumerate(listing.lemmas)}
    lemmas = np.array([ids.setdefault(lemma, len(ids)) for _, lemma in proposals], int)
    forms = np.array([form for form, _ in proposals], int)
    likely = links.chances > LEAST_LINK
    forms = np.r_[forms, links.readings.forms[likely]]
    lemmas = np.r_[lemmas, links.readings.lemmas[likely]]
    pairs, rows = np.unique(forms * len(ids) + lemmas, return_inverse=True)
    linked = np.bincount(rows[len(proposals) :], links.chances[likely], len(pairs))
    forms, lemmas = np.divmod(pairs, len(ids))
    both = Readings(forms, lemmas, tags[forms]).followed_by(given)
    order = np.argsort(both.forms, kind="stable")
    return list(ids), both.take(order), np.r_[linked, own][order], order < len(pairs)
