"""HunPos's morphological lexicon: `word<TAB>tag<TAB>tag`."""

from typing import BinaryIO

from lexacq.lexicon import Entry, Lexicon


def obstacle(word: str, entry: Entry) -> str | None:
    if any(separator in word for separator in "\t\n\r"):
        return "a column cannot hold a tab or a line end"
    return None


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    for word, entry in lexicon.items():
        file.write("\t".join((word, *entry.tags)).encode() + b"\n")
