"""From the chosen lemma of each form to a lemma for each word, spelt as a headword would be."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from os.path import commonprefix

import numpy as np

from lexacq.features.vocabulary import Vocabulary
from lexacq.morphology.choosing import best
from lexacq.morphology.lemmas import Lemmas
from lexacq.morphology.listing import Listing, given_lemmas
from lexacq.seeds.labels import Labels
from lexacq.support.spelling import shape

# In treebanks, how often a word has the lemma of a seed word that differs only in letter case,
TWIN_CONFIDENCE = 0.94
MARK_CONFIDENCE = 0.99  # and how often a mark or a figure is its own lemma.


def name_lemmas(
    words: Vocabulary,
    listing: Listing,
    lemmas: Lemmas,
    labels: Labels,
    untagged: Mapping[str, Sequence[str]],
) -> list[tuple[str, float]]:
    """Return each word's lemma and its confidence. What a person said is kept, at 1."""
    said = {form: headword for headword, forms in untagged.items() for form in forms}
    said |= {headword: headword for headword in untagged}
    for place, entry in zip(labels.seed_ids.tolist(), labels.entries, strict=True):
        if given := given_lemmas(labels.words[place], entry):
            said[labels.words[place]] = given[0][0]

    chosen, chances = np.full(len(listing.forms), -1), np.zeros(len(listing.forms))
    top = best(lemmas.readings.forms, lemmas.chances)
    chosen[lemmas.readings.forms[top]] = lemmas.readings.lemmas[top]
    chances[lemmas.readings.forms[top]] = lemmas.chances[top]
    chosen[listing.given.forms[::-1]] = listing.given.lemmas[::-1]
    chances[listing.given.forms] = TWIN_CONFIDENCE
    capitals = (words.own_capital > 0.5) & _keeps_capitals(listing)

    found = []
    families: dict[int, list[int]] = defaultdict(list)  # the words of each proposed lemma
    columns = chosen[words.form_of], chances[words.form_of], capitals
    for place, (word, lemma, chance, capital) in enumerate(
        zip(labels.words, *(column.tolist() for column in columns), strict=True)
    ):
        if word in said:
            found.append((said[word], 1.0))
        elif lemma < 0:
            found.append((word, MARK_CONFIDENCE))
        elif lemma < len(listing.lemmas):
            alike = (s for s in listing.spellings[lemma] if (shape(s) == "capital") == capital)
            found.append((next(alike, listing.spellings[lemma][0]), chance))
        else:
            found.append(("", chance))
            families[lemma].append(place)
    for lemma, members in families.items():
        # One word in small letters shows that the others' capitals are not the lemma's.
        first, capital = labels.words[members[0]], all(capitals[one] for one in members)
        name = _spelt_like(lemmas.names[lemma], first, capital, words.corpus.spelling.fold)
        for place in members:
            found[place] = name, found[place][1]
    return found


def _keeps_capitals(listing: Listing) -> bool:
    """Whether names have lemmas with a capital. Some treebanks write all lemmas without."""
    forms, lemmas, _ = listing.given
    names = lemmas[(listing.capital[forms] > 0.5) & ~listing.headwords[forms]]
    kept = sum(any(shape(s) == "capital" for s in listing.spellings[n]) for n in names.tolist())
    return 4 * (kept + 1) > len(names)


def _spelt_like(lemma: str, word: str, capital: bool, fold: Callable[[str], str]) -> str:
    """Give a folded lemma the word's own kinds of letter back, and its capitals if it has some."""
    folded = fold(word)
    if len(folded) != len(word):
        return lemma[0].title() + lemma[1:] if capital else lemma
    own = {
        plain: letter for plain, letter in zip(folded, word, strict=True) if not letter.isupper()
    }
    spelt = [own.get(letter, letter) for letter in lemma]
    if not capital:
        return "".join(spelt)
    shared = len(commonprefix([lemma, folded]))  # noqa: RUF071 (letters, not paths)
    name = word[:shared] + "".join(spelt[shared:])
    if word.isupper() and len(word) > 1:
        return name.upper()
    return name if shared else name[0].title() + name[1:]
