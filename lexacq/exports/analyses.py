"""A word's readings, for the formats that give each its own lemma."""

from lexacq.evidence import Analysis
from lexacq.lexicon import Lexicon


def analyses(lexicon: Lexicon, word: str) -> list[Analysis]:
    """For each tag, the readings that people gave, or else the lexicon's. A lemma may be empty.

    The lexicon's features are those of the likeliest tag, and would not suit another.
    """
    entry, said = lexicon[word], lexicon.evidence.get(word)
    given = said.analyses if said else ()
    features = "" if any(one.features for one in given) else entry.features
    found = (
        Analysis(tag, one.lemma or entry.lemma, one.features or features * (tag == entry.tags[0]))
        for tag in entry.tags
        for one in [one for one in given if one.tag == tag] or [Analysis(tag)]
    )
    return list(dict.fromkeys(found))
