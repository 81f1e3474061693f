"""Knowing a table for a lexicon or a review sheet, whatever has become of its columns."""

import logging
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from lexacq.errors import InputError, StrPath
from lexacq.seeds.built_rows import FRACTION, Cells, migrated
from lexacq.seeds.edits import SOURCES, read_built
from lexacq.seeds.listing import Listing
from lexacq.seeds.tables import layout
from lexacq.seeds.tables.answers import YES
from lexacq.seeds.tables.header import Header
from lexacq.seeds.tables.rows import HEAD_ROWS, Row, Table
from lexacq.seeds.tag_cells import is_known, split_tags
from lexacq.storage import version_1
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

SHEET_TITLES = ("confirmed (yes)", "correction (new tags)")
REMARKS = ("examples", "gloss", "meaning", "translation")


def _filled(rows: list[Row], header: Header, name: str) -> set[str]:
    place = header.column(name)
    cells = () if place is None else (cell for _, row in rows for cell in row[place : place + 1])
    return {cell.lower() for cell in cells if cell}


def read_if_built(table: Table, header: Header, listing: Listing) -> Iterator[Row] | None:
    """Read a table that lexacq wrote. Of any other, return the rows."""
    head = list(islice(table.rows, HEAD_ROWS))
    shares = _filled(head, header, "probabilities")
    has_marks = any(cell.split()[0] in SOURCES for cell in _filled(head, header, "written"))
    if "source" in header.names and not (shares or has_marks):
        head += table.rows  # a seed too may have a source, such as a speaker: look for a guess
    rows: Iterator[Row] = chain(head, table.rows)
    has_sources = _filled(head, header, "source") & (SOURCES.keys() if shares else {"inferred"})
    is_sheet = not set(SHEET_TITLES).isdisjoint(header.titles)
    if not (has_marks or has_sources or is_sheet or {"confirmed", "correction"} <= {*header.names}):
        _refuse_unmarked(head, header, listing)
        return rows
    if listing.as_seed:
        known = {t for _, row in head for t in split_tags("".join(row[header.tags[0] :][:1]))}
        rows = _without_stray_marks(rows, header, known, listing.path)
    sorted_in = [row for row in table.above if not SOURCES.keys().isdisjoint(row[1])]
    cells = _cells(chain(sorted_in, rows), header, listing.path)
    if not has_marks:
        marked = any(map(version_1.has_decimal_marks, shares))
        if not marked and listing.as_seed:
            logger.warning(
                "%s has lost its column `written`, so a change under `tags` may go unseen.",
                listing.path,
            )
        cells = ((line, migrated(row, marked, bool(has_sources))) for line, row in cells)
    read_built(cells, listing, is_sheet=is_sheet or "correction" in header.names)
    return None


def _refuse_unmarked(head: list[Row], header: Header, listing: Listing) -> None:
    """Refuse as a seed a lexicon that no longer says which of its rows are guesses."""
    doubts = any(map(FRACTION.fullmatch, _filled(head, header, "confidence")))
    ours = {"count", "probabilities", "cluster", "check"}.intersection(header.names)
    if listing.as_seed and head and len(ours) + doubts > 1 and (doubts or "probabilities" in ours):
        raise InputError(
            "This is a lexicon without its column `source`, so its guesses cannot be told from "
            "what people said.",
            "Restore that column. If every row has been checked, keep only `word` and `tags`.",
            listing.path,
        )


def _cells(rows: Iterable[Row], header: Header, path: StrPath) -> Iterator[tuple[int, Cells]]:
    for line, row in layout.named_columns(rows, header, path, *Cells._fields[2:]):
        cells = Cells._make(row)
        if cells.source.lower() != "source":  # the header again, where two files were joined
            yield line, cells


def _without_stray_marks(
    rows: Iterable[Row], header: Header, known: Collection[str], path: StrPath
) -> Iterator[Row]:
    """Pass rows on, unless a guess has what may be a correction in a column that is not read."""
    read = {header.names[header.word], header.names[header.tags[0]], *Cells._fields, *REMARKS}
    unread = [place for place, name in enumerate(header.names) if name not in read]
    for line, cells in rows:
        if unread or len(cells) > len(header.names):
            for cell in chain(
                (cells[p] for p in unread if p < len(cells)), cells[len(header.names) :]
            ):
                tags = split_tags(cell)
                if cell.lower() in YES or (tags and all(is_known(tag, known) for tag in tags)):
                    raise InputError(
                        f"{some([cell])} may be a correction, in a column that is not read.",
                        "Name that column `correction`, `confirmed` or, to ignore it, `notes`.",
                        path,
                        line,
                    )
        yield line, cells
