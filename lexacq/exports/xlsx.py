"""A lexicon as a sheet to review, which comes back as a seed of what reviewers have decided."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import IO

from lexacq.errors import InputError
from lexacq.evidence import Decision
from lexacq.exports import xml_text
from lexacq.lexicon import Entry, Lexicon, Origin
from lexacq.seeds.decision_files import COLUMNS, cells_of
from lexacq.seeds.luggage import pack_luggage
from lexacq.seeds.seed import seed_of
from lexacq.seeds.tables.corrections import SHEET_TITLES
from lexacq.storage.lexicon_rows import MARKS, format_marks, format_shares
from lexacq.storage.sheets import MAX_CELL, MAX_ROWS, Cell, Sheet, write_sheets

WIDTHS = {
    "word": 24,
    "tags": 18,
    **dict(zip(SHEET_TITLES, (18, 24), strict=True)),
    "lemma": 20,
    "features": 36,
    "examples": 80,
    "source": 11,
    "count": 10,
    "confidence": 14,
    "probabilities": 48,
    **dict.fromkeys((*MARKS, "record"), 0),  # hidden
}


def obstacle(word: str, entry: Entry) -> str | None:
    if len(word) > MAX_CELL:
        return "a cell cannot hold so many characters"
    if re.search("_x[0-9A-Fa-f]{4}_", word):
        return "a spreadsheet takes the like of _x0041_ for a character's code"
    return xml_text.obstacle(word, entry)


def write(lexicon: Lexicon, file: IO[bytes], examples: Mapping[str, str] | None = None) -> None:
    """Write the sheet, with the given examples or else the lexicon's own."""
    if len(lexicon) >= MAX_ROWS:
        problem = f"A sheet holds {MAX_ROWS - 1:,} words, and this lexicon has {len(lexicon):,}."
        raise InputError(problem, "Leave out rare words with --min-count.")
    origin = seed_of(lexicon).origin
    examples = origin.examples if examples is None else examples
    unused = {"lemma", "features"}.difference(lexicon.columns) | {"" if examples else "examples"}
    widths = {name: width for name, width in WIDTHS.items() if name not in unused}
    rows = ([row[name] for name in widths] for row in _rows(lexicon, origin, examples))
    sheets = [Sheet("Words", list(widths), rows, list(widths.values()))]
    # Rows may be deleted, and CSV keeps one sheet. So earlier decisions travel in both places.
    if origin.decisions:
        earlier = (list(cells_of(one).values()) for one in origin.decisions)
        sheets.append(Sheet("Earlier decisions", COLUMNS[:-1], earlier, [24] * (len(COLUMNS) - 1)))
    write_sheets(file, sheets)


def _rows(
    lexicon: Lexicon, origin: Origin, examples: Mapping[str, str]
) -> Iterator[dict[str, Cell]]:
    words = list(lexicon)
    carried: dict[str, list[Decision]] = defaultdict(list)
    hosts: dict[str, str] = {}  # a rejected word has no row, so others take its decisions
    for one in origin.decisions:
        host = one.word if one.word in lexicon else words[len(hosts) % len(words)]
        carried[hosts.setdefault(one.word, host)].append(one)
    for place, (word, entry) in enumerate(lexicon.items()):
        shares = format_shares(entry)
        record = pack_luggage(None, carried.get(word, ()), None if place else origin)
        yield {
            "word": word,
            "tags": " ".join(entry.tags),
            **dict.fromkeys(SHEET_TITLES, ""),
            "lemma": entry.lemma,
            "features": entry.features,
            "examples": examples.get(word, ""),
            "source": entry.source,
            "count": entry.count,
            "confidence": round(entry.confidence, 2),
            "probabilities": shares,
            **dict(zip(MARKS, format_marks(entry, shares), strict=True)),
            "record": record if len(record) <= MAX_CELL else "",
        }
