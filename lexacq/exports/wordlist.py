"""A plain list for spelling checkers, with a word on each line."""

from typing import BinaryIO

from lexacq.exports.proposals import NOT_A_WORD, is_word
from lexacq.lexicon import Entry, Lexicon


def obstacle(word: str, entry: Entry) -> str | None:
    if any(map(str.isspace, word)):
        return "a spelling checker takes one word at a time"
    return None if is_word(word, entry) else NOT_A_WORD


def unwanted(lexicon: Lexicon) -> dict[str, str]:
    """A checker allows `The` and `THE` wherever it has `the`, and `PARIS` if it has `Paris`."""
    return {
        variant: "they are other words with capitals"
        for word in lexicon
        for variant in (word[0].upper() + word[1:], word.upper())
        if variant != word and variant in lexicon
    }


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    file.writelines(f"{word}\n".encode() for word in sorted(lexicon))
