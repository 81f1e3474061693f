"""Link the forms of a text to listed lemmas, with no example of how the language inflects.

A form is either a listed lemma with some changes, or any other string of letters. EM finds the
changes that explain many forms, for each tag. A logit then also weighs what that story leaves
out, such as the sign of a derivation: that the dictionary lists its results as well.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexacq.features.affixes import Spellings
from lexacq.morphology.changes import Changes
from lexacq.morphology.choosing import Chooser, best, best_of_rows, share_out
from lexacq.morphology.letters import log_likelihoods
from lexacq.morphology.listing import Listing, Readings
from lexacq.refinement.logit import NamedFeatures
from lexacq.support.arrays import Floats

CANDIDATES = 12  # lemmas that a form is aligned with
KEPT = 4  # readings of a form that EM hands on
COMMONEST_RUN = 400  # a run of letters in more lemmas than this finds none of them
UNTAGGED_GUESSES = 3  # tags that a headword with none may have
# One for each round of EM. Softened odds let a change at both ends gather its first support.
ANNEALING = 0.3, 0.6, 1, 1, 1
ROUNDS = 3
LEAST_LINK = 0.02  # a link that is less likely is no candidate for the lemma
_BLOCK = 2000


@dataclass(frozen=True, eq=False)
class Links:
    readings: Readings  # of the forms whose lemma was not given
    chances: Floats


def link(listing: Listing, shares: Floats, chooser: Chooser) -> Links:
    """Find each form's likely listed lemmas. `shares` is forms × tags, as guessed so far."""
    spellings, ids = Spellings(listing.forms), np.arange(len(listing.forms))
    by_chance = log_likelihoods(spellings, ids, 0 * ids, listing.lettered & (listing.counts > 0))
    state = _State(listing, _candidates(listing), by_chance)
    chances: Floats = np.zeros(len(state.forms))
    for sharpness in ANNEALING:
        chances = share_out(state.forms, sharpness * state.log_odds(state.weights(chances)))
    kept = best(state.forms, np.where(state.guessed, chances, -1), KEPT)
    kept = kept[state.guessed[kept] & (chances[kept] > 1e-6)]
    earlier, state = chances[kept], _State(listing, state.readings.take(kept), by_chance)
    chances = np.zeros(len(state.forms))
    chances[state.guessed] = earlier
    for _ in range(ROUNDS):
        features = ((name, one[state.guessed]) for name, one in state.features(chances, shares))
        asked = state.readings.take(state.guessed)
        chances[state.guessed] = chooser.chances("links", asked.forms, features, asked)
    return Links(state.readings.take(state.open), chances[state.open])


class _State:
    """Candidate readings among the given ones.

    Headwords have candidates too. Those count for nothing but to show which changes derive.
    """

    def __init__(self, listing: Listing, candidates: Readings, by_chance: Floats) -> None:
        both = candidates.followed_by(listing.examples)
        order = np.argsort(both.forms, kind="stable")
        self.readings, self.guessed = both.take(order), order < len(candidates.forms)
        self.forms = self.readings.forms
        self.open = ~listing.settled[self.forms]
        self._listing, self._by_chance = listing, by_chance[self.forms]
        self._changes = Changes(self.readings, listing.forms, listing.lemmas)
        self._given = ~self.guessed / np.bincount(self.forms, ~self.guessed).clip(1)[self.forms]
        self._tags_of_lemma = listing.lemma_tags.sum(axis=1)[self.readings.lemmas]

    def weights(self, chances: Floats) -> Floats:
        return np.where(self.open, chances, self._given)

    def log_odds(self, weights: Floats) -> Floats:
        """The odds of each reading against the form's being no listed lemma's."""
        choices = len(self._listing.lemmas) * self._tags_of_lemma.clip(1)
        odds = self._changes.log_likelihood(weights) - np.log(choices) - self._by_chance
        return np.where(self.guessed, odds, -np.inf)

    def features(self, chances: Floats, shares: Floats) -> NamedFeatures:
        listing, changes, (forms, lemmas, tags) = self._listing, self._changes, self.readings
        weights, parts = self.weights(chances), changes.parts
        derived = chances * (self.guessed & listing.headwords[forms])
        ones = np.ones(len(forms))
        odds = self.log_odds(weights).clip(-30)
        yield "constant", ones
        yield "dictionary", ones * listing.dictionary_share
        yield "odds", odds
        yield "high odds", odds.clip(0)
        yield "by chance", self._by_chance / 10
        yield "shared letters", np.log1p(changes.shared_letters)
        yield "uses of the change", np.log(changes.same_change(weights) + 0.3)
        for name, part in zip(("start", "end"), parts, strict=False):
            same = changes.tally(part.key)
            inflected, listed = same(weights), same(derived)
            yield f"{name} changes", part.key != 0
            yield f"{name} derives", (part.key != 0) * np.sqrt(listed / (listed + inflected + 1))
            yield f"uses of the {name}", (part.key != 0) * np.log(inflected + 0.3)
        yield "inside changes", parts.first_inside.key != 0
        yield "nothing changes", (parts.start.key == 0) & (parts.end.key == 0)
        yield (
            "form is shorter",
            parts.start.in_form + parts.end.in_form < (parts.start.in_lemma + parts.end.in_lemma),
        )
        listed, inflected = changes.same_change(derived), changes.same_change(weights)
        yield "change derives", np.sqrt(listed / (listed + inflected + 1))
        # Of the forms that the change could link, how many it does.
        fitting = changes.same_change(1 / self._tags_of_lemma.clip(1))
        yield "change holds", np.log((inflected + 0.3) / (fitting + 1))
        for kind, likeness in _headword_likeness(listing, changes).items():
            yield f"{kind} of a headword", likeness[forms]
        yield "tag's share", np.log(shares[forms, tags] + 0.02)
        yield "lemma's tags", np.log(self._tags_of_lemma.clip(1))
        yield "lemma's other forms", np.log1p(changes.tally(lemmas)(weights))
        yield "lemma's other forms with the tag", np.log1p(changes.tally(lemmas, tags)(weights))
        yield "lemma's count", np.log1p(listing.lemma_counts(listing.lemmas))[lemmas]
        yield "form's count", np.log1p(listing.counts[forms])
        yield "capital", listing.capital[forms]


def _headword_likeness(listing: Listing, changes: Changes) -> dict[str, Floats]:
    """Return how much likelier than usual a form with each one's edges is to be a headword."""
    used = listing.lettered & (listing.counts > 0)
    listed = listing.headwords & used
    usual = (listed.sum() + 1) / (used.sum() + 2)
    found: dict[str, Floats] = {}
    for kind, spellings in changes.forms.items():
        share = np.full(len(used), usual)
        for size in range(1, 5):
            edges = np.unique(spellings.ending_hashes(size), return_inverse=True)[1]
            hits, tries = (np.bincount(edges, one)[edges] - one for one in (listed, used))
            share = (hits + 5 * share) / (tries + 5)
        found[kind] = np.log(share / usual + 0.05) * listing.dictionary_share
    return found


def _candidates(listing: Listing) -> Readings:
    """Pair each form with the lemmas that share most of their runs of letters with it."""
    wanted = listing.lettered & (listing.counts > 0) & (listing.headwords | ~listing.settled)
    asked = np.flatnonzero(wanted)
    words = [*listing.lemmas, *(listing.forms[form] for form in asked.tolist())]
    runs = (Spellings([f"\0{word}" for word in words]).stretches(range(2, 4)) > 0).astype(float)
    lemmas, forms = runs[: len(listing.lemmas)], runs[len(listing.lemmas) :]
    holders = lemmas.sum(axis=0)
    rarity = np.log1p(len(listing.lemmas) / holders.clip(1)) * (holders <= COMMONEST_RUN)
    # Between the share of the lemma that is found, and the amount.
    lengths = (lemmas @ rarity + 1) ** 0.6
    index = (sparse.diags_array(1 / lengths) @ lemmas @ sparse.diags_array(rarity)).T.tocsr()
    index.eliminate_zeros()
    nearest = np.full((len(asked), CANDIDATES), -1)
    for start in range(0, len(asked), _BLOCK):
        scores = forms[start : start + _BLOCK] @ index
        nearest[start : start + _BLOCK] = np.append(scores.indices, -1)[
            best_of_rows(scores, CANDIDATES)
        ]
    rows, places = np.nonzero(nearest >= 0)
    form_ids, lemma_ids = asked[rows], nearest[rows, places]
    itself = {lemma: place for place, lemma in enumerate(listing.lemmas)}
    own = np.array([itself.get(form, -1) for form in listing.forms])
    other = ~listing.headwords[form_ids] | (own[form_ids] != lemma_ids)
    pairs, tags = _possible_tags(listing)[lemma_ids[other]].nonzero()
    return Readings(form_ids[other][pairs], lemma_ids[other][pairs], tags.astype(int))


def _possible_tags(listing: Listing) -> sparse.csr_array:
    tags = listing.lemma_tags.copy()
    commonest = np.argsort(-tags.sum(axis=0), kind="stable")[:UNTAGGED_GUESSES]
    tags[np.flatnonzero(~tags.any(axis=1))[:, None], commonest] = True
    return sparse.csr_array(tags)
