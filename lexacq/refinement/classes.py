"""Which universal part of speech a tag's name stands for, if it is one or a usual abbreviation."""

import re
from collections.abc import Sequence

import numpy as np

from lexacq.support.arrays import Floats, Ints

# The classes of Universal Dependencies, each with the names that dictionaries and glosses give it.
_NAMES = {
    "NOUN": "n nn subst sbst substantive commonnoun",
    "VERB": "v vb vi vt vtr vintr vblex transitiveverb intransitiveverb",
    "PROPN": "nprop propn npr nnp name propernoun propername",
    "ADJ": "aj jj adjective",
    "ADV": "rb adverb",
    "NUM": "cd card numeral number cardnum cardinal cardinalnumeral",
    "PRON": "pro prn pronoun",
    "DET": "dt art dem determiner article demonstrative",
    "ADP": "prep post postp adposition preposition postposition",
    "AUX": "cop vaux auxiliary copula auxiliaryverb",
    "CCONJ": "cc conj conn coordconn conjunction connective",
    "SCONJ": "subordconn comp complementizer",
    "PART": "prt ptcl particle",
    "PUNCT": "punc pun pct punctuation",
    "SYM": "symbol",
    "INTJ": "interj intj interjection",
    "X": "",
}
CLASSES = tuple(_NAMES)
UNKNOWN = len(CLASSES)
OPEN = range(5)  # nouns, verbs, names, adjectives and adverbs
_CLASS_OF = {
    name: place
    for place, (universal, names) in enumerate(_NAMES.items())
    for name in (universal.lower(), *names.split())
}


def named_classes(tags: Sequence[str]) -> Ints:
    """Return each tag's place in `CLASSES`, or `UNKNOWN`. Case and marks do not count."""
    names = (re.sub(r"[\W_]", "", tag.lower()) for tag in tags)
    return np.array([_CLASS_OF.get(name, UNKNOWN) for name in names])


def universal_classes(tags: Sequence[str]) -> Ints:
    """Do as `named_classes` does if most tags have such names. Otherwise all are `UNKNOWN`.

    In a finer tag set, such as the Penn Treebank's, NN is only some of the nouns.
    """
    classes = named_classes(tags)
    return classes if np.mean(classes != UNKNOWN) >= 2 / 3 else np.full(len(tags), UNKNOWN)


def indicators(classes: Ints, names: Sequence[str] = CLASSES) -> Floats:
    """Return tags × `names`: 1 where the tag is of that class."""
    return np.asarray(classes[:, None] == [CLASSES.index(name) for name in names], np.float32)
