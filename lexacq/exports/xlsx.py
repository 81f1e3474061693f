"""A lexicon as a sheet to review, which comes back as a seed of what was confirmed or changed."""

import re
from typing import IO

from lexacq.errors import InputError
from lexacq.exports import xml_text
from lexacq.lexicon import Entry, Lexicon
from lexacq.storage.lexicon_rows import format_shares
from lexacq.storage.sheets import MAX_CELL, MAX_ROWS, write_sheet

WIDTHS = {
    "word": 24,
    "tags": 18,
    "confirmed (yes)": 18,
    "correction (new tags)": 24,
    "source": 11,
    "count": 10,
    "confidence": 14,
    "probabilities": 48,
}


def obstacle(word: str, entry: Entry) -> str | None:
    if len(word) > MAX_CELL:
        return "a cell cannot hold so many characters"
    if re.search("_x[0-9A-Fa-f]{4}_", word):
        return "a spreadsheet takes the like of _x0041_ for a character's code"
    return xml_text.obstacle(word, entry)


def write(lexicon: Lexicon, file: IO[bytes]) -> None:
    if len(lexicon) >= MAX_ROWS:
        problem = f"A sheet holds {MAX_ROWS - 1:,} words, and this lexicon has {len(lexicon):,}."
        raise InputError(problem, "Leave out rare words with --min-count.")
    rows = (
        (w, " ".join(e.tags), "", "", e.source, e.count, round(e.confidence, 2), format_shares(e))
        for w, e in lexicon.items()
    )
    write_sheet(file, list(WIDTHS), rows, widths=list(WIDTHS.values()))
