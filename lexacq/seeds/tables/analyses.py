"""A seed table's further columns: `usual`, `headword`, `lemma` and `features`."""

import re
from collections.abc import Mapping
from typing import Any

from lexacq.errors import InputError, StrPath
from lexacq.evidence import Analysis
from lexacq.seeds.history import NOTHING
from lexacq.seeds.listing import Listing
from lexacq.seeds.tables.answers import NO_MARKS, YES_MARKS
from lexacq.seeds.tables.header import Header
from lexacq.seeds.tag_cells import tag_of_name

COLUMNS = ("usual", "headword", "lemma", "features")
_FEATURE = re.compile(r"([^\s=|;,]+)\s*=\s*([^\s=|;,]+(?:\s*,\s*[^\s=|;,]++(?!\s*=))*)[\s|;,]*")


def parse_features(cell: str, word: str, listing: Listing) -> str:
    """Features in UD's syntax and order, whatever was typed between them."""
    cell = cell.strip('"')
    if cell in ("", NOTHING, "-"):
        return ""
    if _FEATURE.sub("", cell):
        listing.skipped["features that are not written as Case=Nom|Number=Sing"].append(word)
        return ""
    pairs = sorted(_FEATURE.findall(cell), key=lambda pair: pair[0].lower())
    return "|".join(f"{name}={''.join(values.split())}" for name, values in pairs)


def parse_usual(cell: str, tags: tuple[str, ...], path: StrPath, line: int) -> str:
    """The usual tag: one that is named, or the row's only tag if it is ticked."""
    name = tag_of_name(cell)
    if found := [tag for tag in tags if tag == name] or [
        t for t in tags if t.lower() == name.lower()
    ]:
        return found[0]
    if cell.lower() in (*NO_MARKS, NOTHING):
        return ""
    if cell.lower() in YES_MARKS and len(tags) == 1:
        return tags[0]
    problem = f"The usual tag “{cell[:40]}” is not one of this row's tags."
    raise InputError(problem, "Add it to them, or name one of them.", path, line)


def evidence_of(
    word: str,
    tags: tuple[str, ...],
    row: Mapping[str, str],
    header: Header,
    listing: Listing,
    line: int,
) -> dict[str, Any]:
    """The fields of a `SeedEntry` that a row's cells in `COLUMNS` give."""
    words_are = header.names[header.word]
    given = (row[name] for name in ("lemma", "headword") if name != words_are)
    lemma = " ".join(
        next((cell for cell in given if cell != NOTHING or word == cell if cell), "").split()
    )
    features = parse_features(row["features"], word, listing)
    return {
        "usual": parse_usual(row["usual"], tags, listing.path, line) if tags else "",
        "headword": words_are == "lemma" or row["headword"] == word,
        "analyses": tuple(Analysis(tag, lemma, features) for tag in tags if lemma or features),
    }
