"""The tags that the page offers, each with a line on what it is for."""

import os
from collections.abc import Iterable, Mapping

from lexacq.corpus.decoding import read_lines
from lexacq.errors import InputError, StrPath
from lexacq.seeds.limits import require_few_tags

# A file with a tag and its meaning on each line, the same as a mapping, or a list of tags.
TagSource = StrPath | Mapping[str, str] | Iterable[str]

# The page takes what stands before the colon as the tag's name, which may be typed for it.
UNIVERSAL = {
    "NOUN": "noun: a person, thing, place or idea",
    "VERB": "verb: an action, event or state",
    "ADJ": "adjective: describes a noun",
    "ADV": "adverb: says how, when, where or how much",
    "PROPN": "proper noun: the name of someone or something",
    "PRON": "pronoun: stands for a noun, like “she” or “who”",
    "DET": "determiner: picks out a noun, like “the” or “every”",
    "ADP": "adposition: a preposition or postposition",
    "AUX": "auxiliary: marks tense or mood, or is a copula",
    "CCONJ": "coordinator: joins equals, like “and” or “but”",
    "SCONJ": "subordinator: opens a clause, like “if” or “that”",
    "PART": "particle: another function word, like “not”",
    "NUM": "numeral: a number, in letters or figures",
    "INTJ": "interjection: an exclamation, like “oh” or “yes”",
    "PUNCT": "punctuation: a full stop, comma, bracket and so on",
    "SYM": "symbol: read as a word, like % or $",
    "X": "other: a word that fits no class",
}


def read_tags(source: TagSource | None, encoding: str | None = None) -> dict[str, str]:
    """Return the user's own tags with their meanings, in the user's order."""
    if source is None:
        return {}
    path = source if isinstance(source, str | os.PathLike) else None
    if isinstance(source, str | os.PathLike):
        lines = list(read_lines(source, encoding))
    elif isinstance(source, Mapping):
        lines = [f"{'_'.join(tag.split())}\t{meaning}" for tag, meaning in source.items()]
    else:
        lines = ["_".join(tag.split()) for tag in source]
    rows = (line.strip().split("\t" if "\t" in line else None, 1) for line in lines if line.strip())
    tags = {"_".join(tag.split()): " ".join("".join(rest).split()) for tag, *rest in rows}
    if not tags:
        raise InputError("There are no tags.", "Write a tag and its meaning on each line.", path)
    require_few_tags(tuple(tags), path)
    return tags


def offered_tags(own: Mapping[str, str], used: Iterable[str]) -> dict[str, str]:
    """Offer the `own` tags and those `used`, or all the universal ones if there is no other."""
    used = list(used)
    universal = not own and UNIVERSAL.keys() >= set(used)
    offered = dict(UNIVERSAL if universal else own)
    return offered | {tag: "" for tag in used if tag not in offered}
