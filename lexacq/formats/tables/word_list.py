"""Entries from a table: a seed, a filled-in sheet, or a lexicon."""

import logging
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from lexacq.errors import InputError, StrPath
from lexacq.formats.lexicon_rows import COLUMNS, parse_chance, parse_count, parse_tags
from lexacq.formats.listing import KEEP_A_GUESS, Listing, report_guesses, some
from lexacq.formats.tables import layout, workbook
from lexacq.formats.tables.header import Header
from lexacq.formats.tables.rows import HEAD_ROWS, Row, Table, main_tables, read_tables
from lexacq.formats.tag_cells import is_known, split_alternatives, split_tags
from lexacq.lexicon import Entry, Lexicon

logger = logging.getLogger(__name__)

# How people say, in the columns `confirmed` and `correction`, that a guess is right or is not.
YES = frozenset(("ok", "okay", "yes", "correct", "✓", "✔", "✔️", "☑", "✅", workbook.TRUE.lower()))
YES_MARKS = YES | {"x", "y", "1", "+", "true", "oui", "si", "sí", "sim", "ja", "ya"}
NO = frozenset(("no", "wrong", "?", workbook.FALSE.lower()))
NO_MARKS = NO | {"", "n", "0", "-", "false", "non", "não", "nein", "tidak"}
SOURCES = frozenset(("seed", "inferred"))
BUILT_COLUMNS = (*COLUMNS[2:], "confirmed", "correction")
REMARKS = ("note", "notes", "comment", "comments", "remarks", "gloss", "meaning", "translation")
ONLY_REVIEWED = "A review sheet gives only its confirmed and corrected rows: add the first seed."


def _read_plain(rows: list[Row], listing: Listing, *, headed: bool) -> None:
    """Read rows of a word and its tags."""
    rows = layout.without_remarks(rows, listing.path, headed=headed)
    layout.check_columns(rows, listing.path)
    known = layout.tag_uses(rows)
    for line, (word, cell) in rows:
        if not cell and word not in workbook.SPOILED:
            first, *rest = word.split(maxsplit=1)
            if rest and all(is_known(tag, known) for tag in split_tags(rest[0])):
                word, cell = first, rest[0]  # a space was typed for the tab
        layout.check_cells(word, cell, listing.path, line)
        tags = split_tags(cell)
        if "/" in cell or ";" in cell:
            tags = split_alternatives(tags, known)
        listing.add(word, Entry(tags))


def _verdict(mark: str, correction: str, path: StrPath, line: int) -> tuple[bool, str]:
    """Whether a reviewer confirmed a row, and the new tags that they gave it."""
    if mark.lower() not in YES_MARKS | NO_MARKS or correction.lower() in NO:
        unclear = correction if correction.lower() in NO else mark
        raise InputError(
            f"It is not clear what {some([unclear])} asks for.",
            "Write yes under `confirmed`, or the right tags under `correction`, or nothing.",
            path,
            line,
        )
    return (True, "") if correction.lower() in YES else (mark.lower() in YES_MARKS, correction)


def _read_built(
    rows: Iterable[Row], header: Header, listing: Listing, *, as_seed: bool, has_shares: bool
) -> None:
    """Read a lexicon or a review sheet, whose rows may be guesses that nobody has looked at."""
    path, is_review = listing.path, "correction" in header.names
    ignored, corrected = 0, []
    for line, row in layout.named_columns(rows, header, path, *BUILT_COLUMNS):
        word, cell, source, count, confidence, share_cell, cluster, mark, correction = row
        if (source := source.lower()) == "source":
            continue  # the header again, where two files were joined
        try:
            tags, shares, changed = parse_tags(cell, share_cell)
            tokens, chance = parse_count(count), parse_chance(confidence or "1")
        except ValueError:
            problem = "The count, confidence or probabilities of this row cannot be read."
            raise InputError(problem, "Restore those cells, or empty them.", path, line) from None
        is_guess, changed, confirmed = source == "inferred", changed and has_shares, False
        if mark or correction:
            confirmed, correction = _verdict(mark, correction, path, line)
        if correction:
            cell, tags, shares, changed = correction, split_tags(correction), {}, True
        if changed and is_guess and tags:
            corrected.append(word)
        if as_seed and not (changed or confirmed) and (is_guess or (is_review and source)):
            ignored += is_guess
        elif is_guess and not (changed or confirmed):
            # A corpus may hold the token #N/A, but a lexicon lists it only once.
            if word in listing.entries or not word.isprintable() or not word:
                layout.check_cells(word, cell, path, line)
            listing.add(word, Entry(tags, "inferred", tokens, chance, shares, cluster))
        else:
            layout.check_cells(word, cell, path, line)
            shares = {tag: shares[tag] for tag in tags if tag in shares}
            listing.add(word, Entry(tags, "seed", tokens, 1.0, shares, cluster))
    if corrected:
        logger.warning("%s: took the corrected guesses as seeds: %s.", path, some(corrected))
    report_guesses(path, ignored, ONLY_REVIEWED if is_review else KEEP_A_GUESS)


def _without_stray_marks(
    rows: Iterable[Row], header: Header, known: Collection[str], path: StrPath
) -> Iterator[Row]:
    """Pass rows on, unless a guess has what may be a correction in a column that is not read."""
    read = {header.names[header.word], header.names[header.tags[0]], *BUILT_COLUMNS, *REMARKS}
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


def _filled(rows: list[Row], header: Header, name: str) -> set[str]:
    place = header.column(name)
    cells = () if place is None else (cell for _, row in rows for cell in row[place : place + 1])
    return {cell.lower() for cell in cells if cell}


def _read_headed(table: Table, header: Header, listing: Listing, *, as_seed: bool) -> None:
    head = list(islice(table.rows, HEAD_ROWS))
    has_shares = bool(_filled(head, header, "probabilities"))
    if "source" in header.names and not has_shares:
        head += table.rows  # a seed too may have a source, such as a speaker: look for a guess
    rows: Iterator[Row] = chain(head, table.rows)
    if _filled(head, header, "source") & (SOURCES if has_shares else {"inferred"}):
        sorted_in = [row for row in table.above if SOURCES.intersection(row[1])]
        if as_seed:
            known = {t for _, row in head for t in split_tags("".join(row[header.tags[0] :][:1]))}
            rows = _without_stray_marks(rows, header, known, listing.path)
        _read_built(chain(sorted_in, rows), header, listing, as_seed=as_seed, has_shares=has_shares)
    else:
        below = layout.within_limits(layout.named_columns(rows, header, listing.path), listing.path)
        _read_plain(layout.entries_above(table.above, header, below) + below, listing, headed=True)


def read_word_list(path: StrPath, *, encoding: str | None, as_seed: bool) -> Lexicon:
    """Read a table's entries: `as_seed`, only those that a person gave, confirmed or corrected."""
    listing = Listing(path)
    for table in main_tables(read_tables(path, encoding=encoding), path):
        if table.header:
            _read_headed(table, table.header, listing, as_seed=as_seed)
        else:
            rows = layout.within_limits(layout.two_columns(table.rows, path), path)
            _read_plain(rows, listing, headed=False)
    return listing.finish()
