"""A row of a lexicon that comes back, and what its marks say that it held when it was written."""

import re
from typing import NamedTuple

from lexacq.corpus import workbook
from lexacq.seeds.tag_cells import split_tags
from lexacq.storage import version_1
from lexacq.storage.lexicon_rows import (
    format_check,
    split_shares,
    tags_check,
)

FRACTION = re.compile(r"0[.,]\d+")


class Cells(NamedTuple):
    """A row, by the plain names of its columns."""

    word: str
    tags: str
    source: str = ""
    written: str = ""  # empty in a row that someone added
    check: str = ""
    count: str = ""  # type: ignore[assignment]  # a field has its column's name
    confidence: str = ""
    probabilities: str = ""
    cluster: str = ""
    lemma: str = ""
    lemmaconfidence: str = ""
    features: str = ""
    confirmed: str = ""
    correction: str = ""
    usual: str = ""
    note: str = ""
    record: str = ""


def migrated(row: Cells, marked: bool, has_sources: bool = True) -> Cells:
    """A row that lacks the cells `written` and `check`, with those that it had."""
    source = row.source.lower() if has_sources else "inferred"
    if not source or (source == "seed" and marked and not row.probabilities):
        return row  # someone added it
    tags = tuple(row.tags.split())
    if not split_shares(row.probabilities).keys() >= set(tags):
        tags = split_tags(row.tags)
    is_guess = source != "seed" or bool(FRACTION.fullmatch(row.confidence))
    written, check = version_1.migrate_row(tags, is_guess, row.probabilities, marked=marked)
    is_plain = not (row.lemma or row.features)  # version 1 had neither
    return row._replace(source=source, written=written, check=row.check or check * is_plain)


def is_untouched_guess(row: Cells) -> bool:
    return (
        row.source == "inferred"
        and row.written == f"inferred {row.tags}"
        and not (row.confirmed or row.correction or row.usual or row.note)
        and row.check == format_check(row.tags.split(), row.probabilities, row.lemma, row.features)
    )


def restored(rows: list[tuple[int, Cells]], untouched: set[str]) -> list[tuple[int, Cells]]:
    """Put `written` back where a tag was replaced all along a row, but not in all rows."""
    intact = untouched | {
        row.written
        for _, row in rows
        if row.check.startswith(tags_check(row.written.partition(" ")[2]))
    }
    tags_of = {tags_check(tags): tags for cell in intact if (tags := cell.partition(" ")[2])}
    found = []
    for line, row in rows:
        source, _, tags = row.written.partition(" ")
        if (old := tags_of.get(row.check.partition("-")[0], tags)) != tags and source:
            row = row._replace(written=f"{source} {old}", probabilities="")
        found.append((line, row))
    return found


def changed(row: Cells) -> list[bool]:
    """Whether the row's shares, its lemma and its features differ from those written."""
    if not row.written:
        return [True] * 3
    now = format_check(row.written.split()[1:], row.probabilities, row.lemma, row.features)
    if now == row.check or not row.check:
        return [False] * 3
    cells = row.probabilities, row.lemma, row.features
    present = [bool(cell) and cell not in workbook.SPOILED for cell in cells]
    parts = zip(f"{now}--".split("-")[1:], f"{row.check}--".split("-")[1:], present, strict=False)
    return [is_there and new != old for new, old, is_there in parts]
