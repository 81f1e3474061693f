"""Entries from a table: a seed, a filled-in sheet, or a lexicon."""

from collections.abc import Iterator
from itertools import chain, islice

from lexacq.lexicon import Entry
from lexacq.seeds.limits import require_short_list
from lexacq.seeds.listing import Listing
from lexacq.seeds.tables import compounds, layout, titles, workbook
from lexacq.seeds.tables.corrections import SOURCES, read_built, without_stray_marks
from lexacq.seeds.tables.header import Header
from lexacq.seeds.tables.rows import HEAD_ROWS, Row, Table, main_tables, read_tables
from lexacq.seeds.tag_cells import is_known, split_tags


def _read_plain(rows: list[Row], listing: Listing, *, headed: bool) -> None:
    """Read rows of a word and its tags."""
    path = listing.path
    rows = compounds.join_names(titles.without_end_comments(rows), listing)
    rows = titles.without_remarks(rows, path, headed=headed)
    layout.check_columns(rows, path, headed=headed)
    known, split = layout.tag_uses(rows), compounds.tag_splitter(rows, path)
    for line, (word, cell) in rows:
        if not cell and word not in workbook.SPOILED:
            first, *rest = word.split(maxsplit=1)
            if rest and all(is_known(tag, known) for tag in split_tags(rest[0])):
                word, cell = first, rest[0]  # a space was typed for the tab
        layout.check_cells(word, cell, path, line)
        listing.add(word, Entry(layout.typed_tags(word, split(cell), known, path, line)), line)


def _filled(rows: list[Row], header: Header, name: str) -> set[str]:
    place = header.column(name)
    cells = () if place is None else (cell for _, row in rows for cell in row[place : place + 1])
    return {cell.lower() for cell in cells if cell}


def _read_headed(table: Table, header: Header, listing: Listing) -> None:
    head = list(islice(table.rows, HEAD_ROWS))
    has_shares = bool(_filled(head, header, "probabilities"))
    if "source" in header.names and not has_shares:
        head += table.rows  # a seed too may have a source, such as a speaker: look for a guess
    rows: Iterator[Row] = chain(head, table.rows)
    if _filled(head, header, "source") & (SOURCES if has_shares else {"inferred"}):
        sorted_in = [row for row in table.above if SOURCES.intersection(row[1])]
        if listing.as_seed:
            known = {t for _, row in head for t in split_tags("".join(row[header.tags[0] :][:1]))}
            rows = without_stray_marks(rows, header, known, listing.path)
        read_built(chain(sorted_in, rows), header, listing, has_shares=has_shares)
    else:
        below = layout.within_limits(layout.named_columns(rows, header, listing.path), listing.path)
        _read_plain(titles.entries_above(table.above, header, below) + below, listing, headed=True)


def read(listing: Listing) -> None:
    """Read a table's entries: as a seed, only those that a person gave, confirmed or corrected."""
    path = listing.path
    if not workbook.is_workbook(path):
        require_short_list(path, listing.encoding)
    for table in main_tables(read_tables(path, encoding=listing.encoding), path):
        if table.header:
            _read_headed(table, table.header, listing)
        else:
            rows = layout.within_limits(layout.two_columns(table.rows, path), path)
            _read_plain(rows, listing, headed=False)
