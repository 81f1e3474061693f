"""The type annotations of Garrette's low-resource tagger: `word|TAG`, once for each tag."""

import re
from typing import BinaryIO

from lexacq.lexicon import Entry, Lexicon

_SEPARATOR = re.compile(r"[|\s]")


def obstacle(word: str, entry: Entry) -> str | None:
    if _SEPARATOR.search(word + "".join(entry.tags)):
        return "word|TAG cannot hold a pipe or a space"
    return None


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    for word, entry in lexicon.items():
        file.write(" ".join(f"{word}|{tag}" for tag in entry.tags).encode() + b"\n")
