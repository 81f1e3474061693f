"""Notices of a class that the text plainly has and the seed lacks, so that no word can get it."""

from collections.abc import Iterator

import numpy as np

from lexacq.features.parts import Excerpt
from lexacq.features.vocabulary import Vocabulary
from lexacq.refinement.classes import CLASSES, UNKNOWN, named_classes, universal_classes
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Floats, Ints
from lexacq.support.wording import some

FEWEST_WORDS = 20  # that show a class plainly
LEAST_SHARE = 0.02  # and their share of the text's words
ENOUGH_NAMES = 3  # in a seed, to show that it means names to have another class's tag
SHOWN = 5


def missing_classes(words: Vocabulary, labels: Labels, confidence: Floats) -> Iterator[str]:
    """Yield a notice for names, and one for nouns or verbs, each with words to tag."""
    others = np.delete(np.arange(len(labels.words)), labels.seed_ids)
    others = others[np.isin(words.shapes[others], ("letter", "capital"))]

    def listed(ids: Ints) -> str:
        return some([labels.words[word] for word in ids[:SHOWN]])

    is_name = words.own_capital > 0.9
    names = others[is_name[others]]
    given = is_name[labels.seed_ids]
    if (
        len(names) >= max(FEWEST_WORDS, LEAST_SHARE * len(labels.words))
        and CLASSES.index("PROPN") not in named_classes(labels.tags)
        and np.count_nonzero(given) < ENOUGH_NAMES
        and not (2 * (given @ labels.shares) > labels.shares.sum(axis=0)).any()
    ):
        number = "at least " * isinstance(words.corpus, Excerpt) + f"{len(names):,}"
        yield (
            f"The seed has no tag for names, but {number} words of the text have a capital "
            f"inside a sentence. Add a few to the seed, such as {listed(names)}."
        )

    classes = universal_classes(labels.tags)
    everywhere = {"NOUN": "nouns", "VERB": "verbs"}
    lacking = [plural for tag, plural in everywhere.items() if CLASSES.index(tag) not in classes]
    # A tag with a name of the user's own may be the one that seems to be lacking.
    if lacking and UNKNOWN not in classes and len(rest := others[~is_name[others]]) >= FEWEST_WORDS:
        doubt = (1 - confidence[rest]) * np.sqrt(labels.counts[rest])
        yield (
            f"The seed has no {' or '.join(lacking)}, so those get other tags. Add a few. "
            f"Common words that fit its tags badly are {listed(rest[np.argsort(-doubt)])}."
        )
