"""From a seed with headwords, lemmas or features to those of every word."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from lexacq.features.text import Text
from lexacq.lexicon import Entry
from lexacq.morphology import attributes, retagging
from lexacq.morphology.choosing import Chooser
from lexacq.morphology.headwords import guess_headwords
from lexacq.morphology.lemmas import Lemmas, lemmatise
from lexacq.morphology.linking import link
from lexacq.morphology.listing import Listing
from lexacq.morphology.naming import name_lemmas
from lexacq.refinement import Refinement, first_guess
from lexacq.refinement.allowed import open_tags, restrict, with_respellings
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Floats, Ints
from lexacq.support.progress import Progress, silent

# With a smaller share of headwords, the seed's other words teach tags as well as links would.
LEAST_DICTIONARY = 0.1


@dataclass(frozen=True, eq=False)
class Morphology:
    """What was learnt. The sequences run over `Labels.words`, or are empty if nothing was."""

    refinement: Refinement  # with the tags that links to headwords have improved
    lemmas: Sequence[tuple[str, float]] = ()  # each with its confidence
    features: Sequence[str] = ()
    headwords: Mapping[str, tuple[str, float]] = field(default_factory=dict)  # guessed tags

    def added_to(self, entries: Mapping[str, Entry]) -> dict[str, Entry]:
        """Return the entries with lemmas and features, and one for each untagged headword."""
        words = self.refinement.labels.words
        lemmas = self.lemmas or [("", 0.0)] * len(words)
        features = self.features or [""] * len(words)
        found = dict(entries)
        for word, (lemma, sure), values in zip(words, lemmas, features, strict=True):
            found[word] = replace(found[word], lemma=lemma, lemma_confidence=sure, features=values)
        for word, (tag, sure) in self.headwords.items():
            entry = found.get(word) or Entry((tag,), "inferred", lemma=word, lemma_confidence=1.0)
            shares = entry.probabilities if entry.tags == (tag,) else {}
            found[word] = replace(
                entry, tags=(tag,), confidence=sure, probabilities=shares or {tag: 1.0}
            )
        return found


def learn(
    text: Text,
    refined: Refinement,
    *,
    untagged: Mapping[str, Sequence[str]] | None = None,
    closed_tags: Collection[str] = (),
    chooser: Chooser | None = None,
    progress: Progress = silent,
) -> Morphology:
    """Find lemmas if the seed has some, and features if it has some.

    Args:
        text, refined: The text, and the tags that the seed alone gave its words.
        untagged: Headwords that have no tag, each with its listed forms.
        closed_tags: Tags that only their seed words have.
        chooser: Weights in place of the shipped ones.
    """
    labels, chooser = refined.labels, chooser or Chooser.tuned()
    seed = {labels.words[word] for word in labels.seed_ids.tolist()}
    untagged = {word: forms for word, forms in (untagged or {}).items() if word not in seed}
    features = text.features(labels.words)
    words = features.vocabulary
    listing = Listing.of(words, labels, untagged)
    found, lemmas = Morphology(refined), None
    if listing.lemmas:
        progress("Finding lemmas", 0, None)
        refined, lemmas, looks = learn_lemmas(text, refined, listing, chooser, closed_tags)
        names = name_lemmas(words, listing, lemmas, labels, untagged)
        allowed = np.array([tag not in closed_tags for tag in labels.tags])
        guesses = guess_headwords(
            {word: words.corpus.spelling.fold(word) for word in untagged},
            listing,
            lemmas,
            looks * allowed,
            chooser,
        )
        tagged = {word: (labels.tags[tag], sure) for word, (tag, sure) in guesses.items()}
        found = Morphology(refined, names, headwords=tagged)
    if any(one.features for entry in labels.entries for one in entry.analyses):
        progress("Finding features", 0, None)
        found = replace(found, features=attributes.predict(features, refined, lemmas, chooser))
    return found


def learn_lemmas(
    text: Text,
    refined: Refinement,
    listing: Listing,
    chooser: Chooser,
    closed: Collection[str] = (),
) -> tuple[Refinement, Lemmas, Floats]:
    """Let tags and links inform each other. Also return forms × tags: each tag's share."""
    labels, first = refined.labels, refined.prediction
    words, spelling = text.features(labels.words).vocabulary, text.corpus.spelling
    shares = _by_form(first.shares, labels, words.form_of)
    links = link(listing, shares, chooser)
    headwords = sum(entry.headword for entry in labels.entries)
    if not refined.refined or headwords < LEAST_DICTIONARY * len(labels.entries):
        return refined, lemmatise(listing, links, shares, chooser), shares
    allowed = with_respellings(open_tags(labels, closed, spelling), labels, spelling)
    linked = retagging.link_shares(listing, links)[words.form_of] * allowed
    taught = retagging.with_linked(labels, linked)
    second = first_guess(text, taught, closed)
    guesses = retagging.Guesses(first, second, linked, taught.seed_ids)
    shares = _by_form(guesses.shares, labels, words.form_of)
    lemmas = lemmatise(listing, links, shares, chooser)
    final = retagging.retag(guesses, words, listing, lemmas, shares, chooser)
    return replace(refined, prediction=restrict(final, allowed)), lemmas, shares


def _by_form(shares: Floats, labels: Labels, form_of: Ints) -> Floats:
    """Pool the tags' shares over the spellings of each form. A seed word has its own tags."""
    shares, targets = shares.copy(), labels.targets
    shares[labels.seed_ids] = targets / targets.sum(axis=1, keepdims=True)
    pooled = np.zeros((form_of.max() + 1, shares.shape[1]), np.float32)
    np.add.at(pooled, form_of, shares * labels.counts.clip(1)[:, None].astype(np.float32))
    return np.asarray(pooled / pooled.sum(axis=1, keepdims=True))
