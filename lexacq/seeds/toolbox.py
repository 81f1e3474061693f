"""Toolbox dictionaries, with the markers of the Multi-Dictionary Formatter."""

import re
from collections.abc import Iterable, Iterator

from lexacq.corpus.decoding import read_lines
from lexacq.seeds.listing import Listing

FIELD = re.compile(r"\s*\\(lx|lc|se|ps)(?:\s|$)(.*)")


def _records(lines: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each entry or subentry's word, in its citation form if it has one, and categories."""
    word = ""
    names: list[str] = []
    for marker, text in (field.groups() for field in map(FIELD.match, lines) if field):
        value = " ".join(text.split())
        if marker == "lx" or (marker == "se" and value):
            yield word, names
            word, names = value, []
        elif marker == "lc":
            word = value or word
        elif marker == "ps":
            names += re.split("[,;]", value)
    yield word, names


def read(listing: Listing) -> None:
    for word, names in _records(read_lines(listing.path, listing.encoding)):
        if " " in word or word.strip("-=") not in (word, ""):
            listing.skipped["affixes and phrases"].append(word)
        elif word:
            listing.add_categories(word, names, headword=True)
