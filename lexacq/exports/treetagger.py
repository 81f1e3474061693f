"""TreeTagger's training lexicon: `word<TAB>TAG lemma<TAB>TAG lemma`. An unknown lemma is `-`."""

import re
from typing import BinaryIO

from lexacq.exports import hunpos
from lexacq.exports.analyses import analyses
from lexacq.lexicon import Entry, Lexicon

_NUMBER = re.compile(r"[0-9]+([.,][0-9]+)*\.?")  # cardinal or ordinal


def obstacle(word: str, entry: Entry) -> str | None:
    if _NUMBER.fullmatch(word):
        return "TreeTagger learns numbers in digits from its training text"
    return hunpos.obstacle(word, entry)


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    for word in lexicon:
        lemmas: dict[str, dict[str, None]] = {}
        for tag, lemma, _ in analyses(lexicon, word):
            lemmas.setdefault(tag, {})["_".join(lemma.split()) or "-"] = None
        pairs = (f"{tag} {'|'.join(found)}" for tag, found in lemmas.items())
        file.write("\t".join((word, *pairs)).encode() + b"\n")
