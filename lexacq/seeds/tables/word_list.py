"""Entries from a table: a seed, a filled-in sheet, a file of decisions or a lexicon."""

from collections.abc import Iterator
from functools import partial

from lexacq.corpus import workbook
from lexacq.evidence import AT_RANDOM, Decision
from lexacq.lexicon import Entry
from lexacq.seeds import decision_files, tagged_seed, tagged_tables
from lexacq.seeds.limits import require_short_list
from lexacq.seeds.listing import Listing
from lexacq.seeds.tables import analyses, compounds, layout, titles
from lexacq.seeds.tables.corrections import read_if_built
from lexacq.seeds.tables.header import Header
from lexacq.seeds.tables.rows import Row, Table, main_tables, read_tables
from lexacq.seeds.tag_cells import is_known, split_tags

FURTHER = (*analyses.COLUMNS, "chosen")


def _read_plain(
    rows: list[Row], listing: Listing, header: Header | None, further: dict[int, dict[str, str]]
) -> None:
    """Read rows of a word and its tags. `further` has their other cells, by line."""
    path = listing.path
    rows = compounds.join_names(titles.without_end_comments(rows), listing)
    rows = titles.without_remarks(rows, path, headed=bool(header))
    layout.check_columns(rows, path, headed=bool(header))
    cells = [cell for _, (_, cell) in rows]
    compounds.report_possible_names(set(cells), path)
    listing.cells.update(cells)
    listing.pending.append(partial(_add_rows, rows, listing, header, further))


def _add_rows(
    rows: list[Row],
    listing: Listing,
    header: Header | None,
    further: dict[int, dict[str, str]],
    syntax: compounds.TagSyntax,
) -> None:
    path, known, split = listing.path, syntax.known, syntax.split
    for line, (word, cell) in rows:
        more = further.get(line, {})
        cell = cell or more.get("usual", "")
        if not cell and word not in workbook.SPOILED:
            first, *rest = word.split(maxsplit=1)
            if rest and all(is_known(tag, known) for tag in split_tags(rest[0])):
                word, cell = first, rest[0]  # a space was typed for the tab
        layout.check_cells(word, cell, path, line)
        tags = layout.typed_tags(word, split(cell), known, path, line)
        said = header and more and analyses.evidence_of(word, tags, more, header, listing, line)
        listing.add(word, Entry(tags), line, **said or {})
        if more.get("chosen", "").lower() == AT_RANDOM:
            listing.recorded.append(Decision(word, decision="skipped", chosen=AT_RANDOM))


def _read_headed(table: Table, header: Header, listing: Listing) -> None:
    if decision_files.holds_decisions(header):
        decision_files.read_rows(table.rows, header, listing)
        return
    if (rows := read_if_built(table, header, listing)) is None:
        return
    further, has_further = {}, not set(FURTHER).isdisjoint(header.names)

    def words_and_tags() -> Iterator[Row]:
        for line, (word, tags, *more) in layout.named_columns(rows, header, listing.path, *FURTHER):
            if has_further:
                further[line] = dict(zip(FURTHER, more, strict=True))
            yield line, [word, tags]

    below = layout.within_limits(words_and_tags(), listing.path)
    _read_plain(titles.entries_above(table.above, header, below) + below, listing, header, further)


def read_found(tables: list[Table], listing: Listing) -> None:
    """Read tables' entries: as a seed, only those that a person gave, confirmed or corrected."""
    path = listing.path
    tables = main_tables(tables, path)
    if listing.format != "table" and tables and all(map(tagged_tables.is_running_text, tables)):
        tagged_seed.add_sentences(tagged_tables.sentences(tables, str(path)), listing)
        return
    for table in tables:
        if table.header:
            _read_headed(table, table.header, listing)
        else:
            rows = layout.within_limits(layout.two_columns(table.rows, path), path)
            _read_plain(rows, listing, None, {})


def read(listing: Listing) -> None:
    if not workbook.is_workbook(listing.path):
        require_short_list(listing.path, listing.encoding)
    read_found(read_tables(listing.path, encoding=listing.encoding), listing)
