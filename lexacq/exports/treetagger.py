"""TreeTagger's training lexicon: `word<TAB>TAG lemma<TAB>TAG lemma`, with `-` for the lemma."""

import re
from typing import BinaryIO

from lexacq.exports import hunpos
from lexacq.lexicon import Entry, Lexicon

_NUMBER = re.compile(r"[0-9]+([.,][0-9]+)*\.?")  # cardinal or ordinal


def obstacle(word: str, entry: Entry) -> str | None:
    if _NUMBER.fullmatch(word):
        return "TreeTagger learns numbers in digits from its training text"
    return hunpos.obstacle(word, entry)


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    for word, entry in lexicon.items():
        file.write("\t".join((word, *(f"{tag} -" for tag in entry.tags))).encode() + b"\n")
