"""Tags from a dictionary: a form takes after its headword, and linked forms teach the rest.

Headwords alone mislead, since they are all bare stems. Once forms are linked to them, thousands
of inflected words have a tag, and show what the endings and the neighbours of each class are.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from lexacq.features.vocabulary import Vocabulary
from lexacq.morphology.choosing import Chooser
from lexacq.morphology.lemmas import Lemmas
from lexacq.morphology.linking import Links
from lexacq.morphology.listing import Listing
from lexacq.refinement.logit import NamedFeatures
from lexacq.seeds.labels import Labels, Prediction
from lexacq.seeds.seed import SeedEntry
from lexacq.support.arrays import Bools, Floats, Ints

SURE_LINK = 0.6  # a form whose tag is this likely by its links alone teaches the others
SHORTLIST = 3  # tags, of which any set may be chosen


def link_shares(listing: Listing, links: Links) -> Floats:
    """Return forms × tags: the chance that a form is of a listed lemma, with that tag."""
    shares = np.zeros((len(listing.forms), listing.lemma_tags.shape[1]), np.float32)
    np.add.at(shares, (links.readings.forms, links.readings.tags), links.chances)
    return shares


def with_linked(labels: Labels, linked: Floats) -> Labels:
    """Add the words that are surely linked to the seed. `linked` is words × tags."""
    sure = linked.max(axis=1) > SURE_LINK
    sure[labels.seed_ids] = False
    added = np.flatnonzero(sure)
    tags = linked[added].argmax(axis=1)
    ids = np.r_[labels.seed_ids, added]
    order = np.argsort(ids)
    singles = np.eye(len(labels.tags), dtype=bool)
    sets, rows = np.unique(np.vstack([labels.sets, singles]), axis=0, return_inverse=True)
    rows = rows.ravel()  # numpy 2.0.0 gives a column
    seed_sets = rows[np.r_[labels.seed_sets, len(labels.sets) + tags]]
    used, seed_sets = np.unique(seed_sets[order], return_inverse=True)
    guessed = [SeedEntry((tag,)) for tag in labels.tags]
    entries = [*labels.entries, *(guessed[tag] for tag in tags.tolist())]
    return replace(
        labels,
        sets=sets[used],
        seed_ids=ids[order],
        seed_sets=seed_sets,
        entries=[entries[place] for place in order.tolist()],
    )


@dataclass(frozen=True, eq=False)
class Guesses:
    """What is thought of each word's tags."""

    first: Prediction  # from the seed alone
    second: Prediction  # from the seed and the linked words
    linked: Floats  # words × tags, from links alone
    taught: Ints  # the words that the second learnt from

    @cached_property
    def shares(self) -> Floats:
        """A word has its link's tag or, as far as it has no link, the one it looks to have."""
        unlinked = (1 - self.linked.sum(axis=1, keepdims=True)).clip(0)
        return np.asarray(self.linked + unlinked * self.second.shares)


def retag(
    guesses: Guesses,
    words: Vocabulary,
    listing: Listing,
    lemmas: Lemmas,
    by_form: Floats,
    chooser: Chooser,
) -> Prediction:
    """Choose a set of tags for each word with letters. `by_form` pools the guesses' shares."""
    tags = np.argsort(-guesses.shares, axis=1, kind="stable")[:, :SHORTLIST]
    sets = (np.arange(1, 2 ** tags.shape[1])[:, None] >> np.arange(tags.shape[1]) & 1) > 0
    signs = chain(_own_signs(guesses, tags), _lemma_signs(listing, lemmas, by_form, words, tags))
    features = chain(_of_members(signs, sets), _of_sets(guesses, words, tags, sets))
    chances = chooser.table("tags", features, (len(tags), len(sets)), (tags, sets))
    chosen = np.zeros(guesses.shares.shape, bool)
    np.put_along_axis(chosen, tags, sets[chances.argmax(axis=1)], axis=1)
    lettered, second = listing.lettered[words.form_of], guesses.second
    return Prediction(
        np.where(lettered[:, None], chosen, second.chosen),
        np.where(lettered[:, None], guesses.shares, second.shares),
        np.where(lettered, chances.max(axis=1), second.confidence),
    )


def _own_signs(guesses: Guesses, tags: Ints) -> NamedFeatures:
    """Yield words × their shortlisted tags."""
    tables = guesses.shares, guesses.first.shares, guesses.second.shares, guesses.linked
    shares, first, second, linked = (np.take_along_axis(one, tags, axis=1) for one in tables)
    taught = np.isin(np.arange(len(tags)), guesses.taught)[:, None]
    yield "share", np.log(shares + 0.01)
    yield "share, linear", shares
    yield "first guess", np.log(first + 0.01) * taught
    yield "first guess, untaught", np.log(first + 0.01) * ~taught
    yield "second guess", np.log(second + 0.01) * taught
    yield "second guess, untaught", np.log(second + 0.01) * ~taught
    yield "link", linked
    yield "link's log", np.log(linked + 0.02)
    yield "common", np.log(guesses.shares.mean(axis=0) + 1e-3)[tags]


def _lemma_signs(
    listing: Listing, lemmas: Lemmas, by_form: Floats, words: Vocabulary, tags: Ints
) -> NamedFeatures:
    """Yield words × their shortlisted tags: what their lemmas, and their other forms, have."""
    table, forms = lemmas.table(len(listing.forms)), words.form_of[:, None]
    kin = (table @ (table.T @ by_form) - table.power(2).sum(axis=1)[:, None] * by_form).clip(0)
    yield "other forms", (kin[forms, tags] + 0.1) / (kin.sum(axis=1)[forms] + 0.5)
    listed = table[:, : len(listing.lemmas)]
    has = (listed @ listing.lemma_tags.astype(np.float32))[forms, tags]
    yield "lemma's tag", has
    yield "not the lemma's tag", (listed @ listing.lemma_tags.any(axis=1))[forms] - has


def _of_members(signs: NamedFeatures, sets: Bools) -> NamedFeatures:
    sizes, head = sets.sum(axis=1), (sets & (sets.cumsum(axis=1) == 1)).T
    for name, sign in signs:
        yield name, sign @ (head * (sizes == 1))
        yield f"{name}, first of several", sign @ (head * (sizes > 1))
        yield f"{name}, further", sign @ (sets.T & ~head)


def _of_sets(guesses: Guesses, words: Vocabulary, tags: Ints, sets: Bools) -> NamedFeatures:
    sizes, log_count = sets.astype(np.float32).sum(axis=1), words.log_count[:, None]
    taught = np.isin(np.arange(len(tags)), guesses.taught)[:, None]
    yield "constant", np.ones(1)
    yield "several", sizes > 1
    yield "further", sizes - 1
    yield "further, by count", (sizes - 1) * log_count
    yield "further, by count squared", (sizes - 1) * log_count**2 / 4
    yield "more tags than tokens", sizes > np.exp(log_count) + 0.5
    yield "count", log_count
    yield "capital", words.own_capital[:, None]
    yield "taught", taught
    for name, guess in ("first", guesses.first), ("second", guesses.second):
        same = (np.take_along_axis(guess.chosen, tags, axis=1)[:, None] == sets).all(axis=2)
        yield f"{name} set", same & ~taught
        yield f"{name} set's confidence", (same & ~taught) * guess.confidence[:, None]
