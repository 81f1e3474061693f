"""Hunspell's dictionary: a .dic of full forms, and an .aff that says how words are spelt."""

from collections import Counter
from collections.abc import Iterator
from string import digits
from typing import BinaryIO
from unicodedata import normalize

import regex

from lexacq.exports import wordlist
from lexacq.exports.wordlist import unwanted as unwanted
from lexacq.lexicon import Entry, Lexicon
from lexacq.support.spelling import APOSTROPHES, plain_apostrophes

MAX_BYTES = 254  # of a word in Hunspell's table


def obstacle(word: str, entry: Entry) -> str | None:
    if len(word.encode()) > MAX_BYTES or "\\" in word:
        return f"Hunspell takes no backslash, and no word of over {MAX_BYTES} bytes"
    return wordlist.obstacle(word, entry)


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    """Write each form, with the tags and the lemma that `hunspell -m` shows."""
    file.write(f"{len(lexicon)}\n".encode())
    for word in sorted(lexicon):
        entry = lexicon[word]
        about = [f"st:{entry.lemma}"] * (entry.lemma not in ("", word) and " " not in entry.lemma)
        about += [f"po:{tag}" for tag in entry.tags]
        spelt = word.replace("/", "\\/")  # or else affix flags would follow
        file.write(f"{spelt}\t{' '.join(about)}\n".encode())


def _conversions(lexicon: Lexicon, characters: Counter[str]) -> dict[str, str]:
    """Other ways to type a letter: with its marks apart, or with another apostrophe."""
    letters = {one for word in lexicon if not word.isascii() for one in regex.findall(r"\X", word)}
    cased = {normalize("NFC", form) for one in letters for form in (one, one.upper())}
    found = {normalize("NFD", letter): letter for letter in sorted(cased)}
    used = [mark for mark in APOSTROPHES if mark in characters]
    if len(used) == 1:
        found |= dict.fromkeys(APOSTROPHES, used[0])
    return {typed: meant for typed, meant in found.items() if typed != meant}


def _affix_lines(lexicon: Lexicon) -> Iterator[str]:
    characters = Counter("".join(lexicon))
    conversions = _conversions(lexicon, characters)
    yield "SET UTF-8"
    # Suggestions try these in order. Hunspell counts characters in 16 bits.
    yield "TRY " + "".join(char for char, _ in characters.most_common() if char <= "\uffff")
    typed = {*characters, *"".join(conversions)}
    if not typed.isdisjoint(digits):  # as tone marks, of which a wrong one must stay in its word
        typed.update(digits)
    inner = sorted(c for c in typed if c <= "\uffff" and not (c.isascii() and c.isalpha()))
    # A full stop or the like would join every word to the punctuation after it.
    if inner := [c for c in inner if plain_apostrophes(c) in "'-" or not regex.match(r"\p{P}", c)]:
        yield "WORDCHARS " + "".join(inner)
    if conversions:
        yield f"ICONV {len(conversions)}"
        yield from (f"ICONV {typed} {meant}" for typed, meant in conversions.items())


def write_beside(lexicon: Lexicon, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in _affix_lines(lexicon))
