"""The signs that a candidate is a form's lemma. Each has a row for every reading."""

import numpy as np

from lexacq.morphology.changes import Backoff, Changes, joint
from lexacq.morphology.letters import log_likelihoods
from lexacq.morphology.linking import LEAST_LINK
from lexacq.morphology.listing import Listing
from lexacq.refinement.logit import NamedFeatures
from lexacq.support.arrays import Floats, Ints


def change_features(
    listing: Listing, changes: Changes, linked: Floats, shares: Floats
) -> NamedFeatures:
    """Yield the signs that a change suits its form, from given readings and likely links."""
    (forms, _, tags), parts = changes.readings, changes.parts
    yield "constant", np.ones(len(forms))
    for name, kind, part in ("start", "prefix", parts.start), ("end", "suffix", parts.end):
        edges = [changes.form_edge(kind, size) for size in range(1, 7 if name == "end" else 4)]
        by_tag = [tags, *(joint(tags, edge) for edge in edges)]
        plain, tagged = (Backoff(forms, part, one, 3)(linked) for one in (edges, by_tag))
        yield f"{name} by letters", np.log(plain + 1e-3)
        yield f"{name} by letters and tag", np.log(tagged + 1e-3)
        yield f"{name} by letters and tag, linear", tagged
        yield f"{name} changes", part.key != 0
        yield f"uses of the {name}", np.log(changes.tally(part.key)(linked) + 0.3)
    inside = parts.first_inside.key != 0
    outer = Backoff(forms, parts.outer_end, by_tag, 3)(linked)
    yield "inside changes", inside
    yield "outer end", np.log(outer + 1e-3)
    yield "outer end, after a change inside", np.log(outer + 1e-3) * inside
    yield "uses of the inside", np.log(changes.tally(parts.first_inside.key)(linked) + 0.3) * inside
    both = changes.tally(parts.first_inside.key != 0, parts.outer_end.key)(linked)
    alike = changes.tally(parts.outer_end.key)(linked)
    yield "inside, by the outer end", np.log((both + np.where(inside, 0.1, 0.9)) / (alike + 1))
    yield "two changes inside", parts.second_inside.key != 0
    same = (parts.start.key == 0) & (parts.end.key == 0)
    yield "nothing changes", same
    yield "nothing changes, by count", same * np.log1p(listing.counts[forms])
    yield "nothing changes, by capital", same * listing.capital[forms]
    yield "uses of the change", np.log(changes.same_change(linked) + 0.3)
    yield "short stem", 1 / (1 + changes.shared_letters)
    yield "doubt of the tag", 1 - shares[forms, tags]


def lemma_features(
    listing: Listing, changes: Changes, names: list[str], linked: Floats, shares: Floats
) -> NamedFeatures:
    """Yield the signs that a candidate is a lemma: its spelling, the dictionary and the text."""
    (forms, lemmas, tags), parts = changes.readings, changes.parts
    same = (parts.start.key == 0) & (parts.end.key == 0)
    listed = lemmas < len(listing.lemmas)
    listed_ids, listed_tags = np.nonzero(listing.lemma_tags)
    spelling = log_likelihoods(
        changes.lemmas["suffix"],
        np.r_[lemmas, listed_ids],
        np.r_[tags, listed_tags],
        np.r_[np.zeros(len(lemmas)), np.ones(len(listed_ids))],
    )[: len(lemmas)]
    yield "lemma's spelling", _against_best(forms, spelling)
    inflection = changes.log_likelihood(linked)
    lemma_ends = [joint(tags, changes.lemmas["suffix"].ending_hashes(n)[lemmas]) for n in (1, 2, 3)]
    for size, key in enumerate(lemma_ends, 1):
        yield (
            f"lemma's ending of {size}",
            _against_best(forms, np.log(changes.tally(key)(linked) + 0.5)),
        )
    yield "inflection", inflection.clip(-15)
    yield "spelling and inflection", _against_best(forms, spelling + inflection)

    yield "listed", listed
    yield "link", linked
    yield "link's log", listed * np.log(linked + LEAST_LINK)
    agreement = np.zeros(len(forms))
    agreement[listed] = (shares[forms[listed]] * listing.lemma_tags[lemmas[listed]]).sum(axis=1)
    yield "listed with the tag", agreement

    places = {form: place for place, form in enumerate(listing.forms)}
    as_form = np.array([places.get(name, -1) for name in names])[lemmas]
    in_text = (as_form >= 0) & (listing.counts[as_form] > 0) & ~same
    yield "in text", in_text
    yield "in text, by count", in_text * np.log1p(listing.counts[as_form])
    yield "in text, with the tag", in_text * np.sqrt(shares[as_form, tags])
    yield "in text, short", in_text / (1 + changes.shared_letters)
    # How often the lemma of a changed form is a word of the text differs much by language and tag.
    changed = linked * ~same
    usual = (np.bincount(tags, changed * in_text) + 1) / (np.bincount(tags, changed) + 2)
    yield "not in text", (~in_text & ~same) * np.log(1 - usual[tags])


def shared_features(listing: Listing, changes: Changes, chances: Floats) -> NamedFeatures:
    """Yield the signs that come from the other forms' choices."""
    (forms, lemmas, tags), parts = changes.readings, changes.parts
    same = (parts.start.key == 0) & (parts.end.key == 0)
    of_lemma, with_tag = changes.tally(lemmas), changes.tally(lemmas, tags)
    others = of_lemma(chances)
    yield "other forms", np.log(others + 0.1)
    yield "other forms, with the tag", np.log(with_tag(chances) + 0.1)
    yield "other possible forms", np.log1p(of_lemma(np.sqrt(chances)))
    yield "other forms, short", np.log1p(others) / (1 + changes.shared_letters)
    yield "other forms, nothing changes", np.log1p(others) * same
    yield "other sure forms", np.log1p(of_lemma(chances**3))
    yield "other forms, if listed", np.log1p(others) * (lemmas < len(listing.lemmas))
    yield "is its own lemma", of_lemma(chances * same)
    yield "inflection in text", changes.log_likelihood(chances).clip(-15)
    # Changes that lead to lemmas which other forms bear out are real.
    borne_out = chances * np.minimum(others, 1)
    edges = [joint(tags, changes.form_edge("suffix", size)) for size in range(1, 5)]
    yield "end in text", np.log(Backoff(forms, parts.end, edges, 3)(borne_out) + 1e-3)


def _against_best(forms: Ints, scores: Floats) -> Floats:
    highest = np.full(forms.max(initial=0) + 1, -np.inf)
    np.maximum.at(highest, forms, scores)
    return np.asarray((scores - highest[forms]).clip(-12))
