"""Entries from a table: a seed, a filled-in sheet, or a lexicon."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from lexacq.errors import InputError, StrPath
from lexacq.formats import layout, workbook
from lexacq.formats.header import Header, read_header
from lexacq.formats.lexicon_rows import parse_chance, parse_count, parse_tags
from lexacq.formats.listing import Listing, some
from lexacq.formats.table import Row, Table, read_tables
from lexacq.formats.tag_cells import is_known, split_alternatives, split_tags
from lexacq.lexicon import Entry, Lexicon

logger = logging.getLogger(__name__)

# What a spreadsheet leaves where it took text for something else, in its commoner languages.
SPOILED = {
    **dict.fromkeys(
        (
            *("#NAME?", "#NOM?", "#NOME?", "#¿NOMBRE?", "#NAAM?", "#ИМЯ?", "#VALUE!", "#VALEUR!"),
            *("#WERT!", "#¡VALOR!", "#VALOR!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!"),
            *("#ERROR!", "#SPILL!", "Err:501", "Err:508", "Err:509", "Err:510", "Err:511"),
        ),
        "a formula, and left {}",
    ),
    workbook.DATE: "a date",
    **dict.fromkeys((workbook.TRUE, workbook.FALSE), "a truth value"),
}
# How people say, in the columns `confirmed` and `correction`, that a guess is right or is not.
YES = frozenset(("ok", "okay", "yes", "correct", "✓", "✔", "✔️", "☑", "✅", workbook.TRUE.lower()))
YES_MARKS = YES | {"x", "y", "1", "+", "true", "oui", "si", "sí", "sim", "ja", "ya"}
NO_MARKS = frozenset(("", "no", "n", "0", "-", "?", "false", "non", "não", workbook.FALSE.lower()))
LEXICON_COLUMNS = ("source", "count", "confidence", "probabilities", "cluster")
REVIEW_COLUMNS = ("confirmed", "correction")


def _check_cells(word: str, tag_cell: str, path: StrPath, line: int) -> None:
    for cell in word, tag_cell:
        if cell in SPOILED:
            raise InputError(
                f"A spreadsheet took this cell for {SPOILED[cell].format(cell)}.",
                "Format the column as text, and type the cell again.",
                path,
                line,
            )
    if not word:
        problem = f"This row has the tags {some([tag_cell])} but no word."
        raise InputError(problem, "Fill the word in, or delete the row.", path, line)
    if "\n" in word or "\t" in word or "\r" in word:
        problem = f"The word {some([' '.join(word.split())])} holds a line break or a tab."
        raise InputError(problem, "Give each word a row, and check quotation marks.", path, line)


def _cells(table: Table, header: Header, path: StrPath, *more: str) -> Iterator[Row]:
    """Each row's word, its tags, and its cells in the columns `more`, which may be missing."""
    width, (first, *others) = len(header.names), header.tags
    places = [-1 if (place := header.column(name)) is None else place for name in more]
    beside = header.tags[-1] + 1
    unnamed = beside if beside == width or not header.names[beside] else -1
    for line, cells in table.rows:
        cells += [""] * max(1, width + 1 - len(cells))
        word, tags = cells[header.word], cells[first]
        if cells[unnamed]:
            raise layout.third_column(cells[unnamed], path, line)
        if others:
            tags = " ".join(cells[place] for place in header.tags).strip()
        if (word or tags) and not (
            tags.lower().startswith(header.names[first][0]) and _repeats(cells, header)
        ):
            yield line, [word, tags, *[cells[place] for place in places]]


def _repeats(cells: list[str], header: Header) -> bool:
    """Whether a row is the header again, as where two files were joined."""
    again = read_header(cells[: len(header.names)])
    return again is not None and again.names == header.names


def _read_plain(rows: list[Row], listing: Listing) -> None:
    """Read rows of a word and its tags."""
    known = Counter(tag for _, (_, cell) in rows for tag in split_tags(cell))
    for line, (word, cell) in rows:
        if not cell and word not in SPOILED:
            first, *rest = word.split(maxsplit=1)
            if rest and all(is_known(tag, known) for tag in split_tags(rest[0])):
                word, cell = first, rest[0]  # a space was typed for the tab
        _check_cells(word, cell, listing.path, line)
        tags = split_tags(cell)
        if "/" in cell or ";" in cell:
            tags = split_alternatives(tags, known)
        listing.add(word, Entry(tags))


def _is_confirmed(mark: str, path: StrPath, line: int) -> bool:
    if mark.lower() not in YES_MARKS and mark.lower() not in NO_MARKS:
        remedy = "Write yes or no there, and put new tags under `correction`."
        raise InputError(f"The column `confirmed` holds {some([mark])}.", remedy, path, line)
    return mark.lower() in YES_MARKS


def _read_built(table: Table, header: Header, listing: Listing, *, as_seed: bool) -> None:
    """Read a lexicon or a review sheet, whose rows may be guesses that nobody has looked at."""
    path, has_shares = listing.path, "probabilities" in header.names
    is_review = "correction" in header.names
    ignored, corrected = 0, []
    for line, row in _cells(table, header, path, *LEXICON_COLUMNS, *REVIEW_COLUMNS):
        word, cell, source, count, confidence, share_cell, cluster, mark, correction = row
        try:
            tags, shares, changed = parse_tags(cell, share_cell)
            is_guess = source.lower() == "inferred"
            chance = parse_chance(confidence or "1") if is_guess else 1.0
            tokens = parse_count(count)
        except ValueError:
            problem = "The count, confidence or probabilities of this row cannot be read."
            raise InputError(problem, "Restore those cells, or empty them.", path, line) from None
        changed &= has_shares
        confirmed = correction.lower() in YES or bool(mark and _is_confirmed(mark, path, line))
        if correction and correction.lower() not in YES:
            cell, tags, shares, changed = correction, split_tags(correction), {}, True
        if changed and is_guess and tags:
            corrected.append(word)
        if changed or confirmed:
            is_guess, chance = False, 1.0
        elif as_seed and (is_guess or (is_review and source)):
            ignored += is_guess
            continue
        _check_cells(word, cell, path, line)
        kind: Literal["seed", "inferred"] = "inferred" if is_guess else "seed"
        listing.add(word, Entry(tags, kind, tokens, chance, shares, cluster))
    if corrected:
        logger.warning("%s: took the corrected guesses as seeds: %s.", path, some(corrected))
    if ignored:
        how = "mark it `confirmed`" if is_review else "change its source to `seed`"
        guesses = "1 guess" if ignored == 1 else f"{ignored:,} guesses"
        logger.warning("%s: ignored %s. To keep one as a seed, %s.", path, guesses, how)


def _is_built(table: Table, header: Header) -> tuple[Table, bool]:
    """Whether a table is a lexicon. A seed too may have a `source`, such as a speaker."""
    if "source" not in header.names:
        return table, False
    if "probabilities" in header.names:
        return table, True
    rows, place = list(table.rows), header.names.index("source")
    sources = {cell.lower() for _, cells in rows for cell in cells[place : place + 1]}
    return replace(table, rows=iter(rows)), "inferred" in sources


def read_word_list(path: StrPath, *, encoding: str | None, as_seed: bool) -> Lexicon:
    """Read a table's entries: `as_seed`, only those that a person gave, confirmed or corrected."""
    listing = Listing(path)
    tables = list(read_tables(path, encoding=encoding))
    headed = any(table.header for table in tables)
    for number, table in enumerate(tables, 1):
        if header := table.header:
            table, built = _is_built(table, header)
            if built:
                _read_built(table, header, listing, as_seed=as_seed)
                continue
            rows = list(_cells(table, header, path))
            rows = layout.entries_above(table.above, header, rows) + rows
        elif headed:
            listing.skipped["sheets with no header of words and tags"].append(f"sheet {number}")
            continue
        else:
            rows = layout.two_columns(list(table.rows), path)
        rows = layout.without_remarks(rows, listing, headed=headed)
        layout.check_columns(rows, path)
        _read_plain(rows, listing)
    return listing.finish()
