"""Entries from a lexicon or a review sheet that someone may have corrected."""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise

from lexacq.errors import InputError, StrPath
from lexacq.formats.lexicon_rows import COLUMNS, parse_chance, parse_count, parse_tags
from lexacq.formats.listing import KEEP_A_GUESS, Listing, report_guesses, some
from lexacq.formats.tables import layout, workbook
from lexacq.formats.tables.header import Header
from lexacq.formats.tables.rows import Row
from lexacq.formats.tag_cells import is_known, split_tags
from lexacq.lexicon import Entry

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


def _settle_corrections(lines: dict[str, int], known: set[str], listing: Listing) -> None:
    """Read the corrections on `lines` as typed, now that the lexicon's own tags are `known`."""
    new: dict[str, None] = {}
    for word, line in lines.items():
        entry = listing.entries[word]
        tags = layout.typed_tags(word, entry.tags, known, listing.path, line)
        strange = [tag for tag in tags if not is_known(tag, known)]
        if not tags or sum(not tag.isupper() for tag in strange) > 1:
            raise _unclear(" ".join(entry.tags), listing.path, line)
        new.update(dict.fromkeys(strange))
        listing.entries[word] = replace(entry, tags=tags)
    if lines:
        logger.warning("%s: took the corrections as seeds: %s.", listing.path, some(lines))
    if new:
        logger.warning("%s: the corrections bring new tags: %s.", listing.path, some(new))


def _drop_spoiled_clusters(listing: Listing) -> None:
    """A spreadsheet takes bit strings for numbers. Short of zeros, they are no tree's leaves."""
    paths = sorted({entry.cluster for entry in listing.entries.values()} - {""})
    if any(path.strip("01") for path in paths) or any(b.startswith(a) for a, b in pairwise(paths)):
        logger.warning("%s: ignored the clusters, which have become numbers.", listing.path)
        listing.entries = {w: replace(entry, cluster="") for w, entry in listing.entries.items()}


def _unclear(cell: str, path: StrPath, line: int) -> InputError:
    remedy = "Write the word's right tags, or yes under `confirmed`, or nothing."
    return InputError(f"It is not clear what {some([cell])} asks for.", remedy, path, line)


def _verdict(mark: str, correction: str, path: StrPath, line: int) -> tuple[bool, str]:
    """Whether a reviewer confirmed a row, and the new tags that they gave it."""
    if mark.lower() not in YES_MARKS | NO_MARKS or correction.lower() in NO:
        raise _unclear(correction if correction.lower() in NO else mark, path, line)
    return (True, "") if correction.lower() in YES else (mark.lower() in YES_MARKS, correction)


def read_built(
    rows: Iterable[Row], header: Header, listing: Listing, *, as_seed: bool, has_shares: bool
) -> None:
    """Read a lexicon or a review sheet, whose rows may be guesses that nobody has looked at."""
    path, is_review = listing.path, "correction" in header.names
    ignored, corrected, known = 0, {}, set[str]()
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
        if not changed:
            known.update(tags)
        elif tags:
            corrected[word] = line
        if as_seed and not (changed or confirmed) and (is_guess or (is_review and source)):
            ignored += is_guess
        elif is_guess and not (changed or confirmed) and word in workbook.CONVERTED:
            listing.skipped["guesses that became dates or truth values"].append(f"row {line}")
        elif is_guess and not (changed or confirmed):
            # A corpus may hold the token #N/A, but a lexicon lists it only once.
            if word in listing.entries or not word.isprintable() or not word:
                layout.check_cells(word, cell, path, line)
            listing.add(word, Entry(tags, "inferred", tokens, chance, shares, cluster))
        else:
            layout.check_cells(word, cell, path, line)
            shares = {tag: shares[tag] for tag in tags if tag in shares}
            listing.add(word, Entry(tags, "seed", tokens, 1.0, shares, cluster))
    _settle_corrections(corrected, known, listing)
    if not as_seed:
        _drop_spoiled_clusters(listing)
    report_guesses(path, ignored, ONLY_REVIEWED if is_review else KEEP_A_GUESS)


def without_stray_marks(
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
