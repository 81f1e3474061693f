"""Entries from a lexicon or a review sheet that someone may have corrected."""

import logging
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from sys import intern
from typing import Literal

from lexacq.errors import InputError, StrPath
from lexacq.lexicon import Entry, nested_paths
from lexacq.seeds.listing import KEEP_A_GUESS, Listing, report_guesses
from lexacq.seeds.tables import layout, workbook
from lexacq.seeds.tables.header import Header
from lexacq.seeds.tables.rows import Row
from lexacq.seeds.tag_cells import is_known, split_tags
from lexacq.storage.lexicon_rows import CHOSEN_DECIMALS, COLUMNS
from lexacq.support.wording import some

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


def parse_chance(text: str) -> float:
    """A number from 0 to 1, perhaps with a spreadsheet's decimal comma; else a ValueError."""
    chance = float(text.replace(",", "."))
    if not 0 <= chance <= 1:
        raise ValueError(text)
    return chance


def parse_count(text: str) -> int:
    """A count, perhaps with a spreadsheet's thousands separators; else a ValueError."""
    count = int(text if text.isdecimal() else re.sub(r"[,.'\s](?=\d{3})|[,.]0+$", "", text) or 0)
    if not 0 <= count < 2**63:
        raise ValueError(text)
    return count


def parse_tags(tag_cell: str, share_cell: str) -> tuple[tuple[str, ...], dict[str, float], bool]:
    """A row's tags, their shares, and whether the tags differ from those that lexacq wrote."""
    shares, guessed = {}, []
    for item in share_cell.split():
        tag, _, share = item.rpartition("=")
        if not tag:
            raise ValueError(item)
        shares[tag := intern(tag)] = parse_chance(share)
        if len(share) == len("0.") + CHOSEN_DECIMALS:
            guessed.append(tag)
    tags = tag_cell.split()
    if tags == guessed:
        return tuple(guessed), shares, False
    typed = tuple(dict.fromkeys(tags)) if shares.keys() >= set(tags) else split_tags(tag_cell)
    # Another program's shares bear no mark, but its guess will be the likeliest tags.
    if shares and set(typed) == set(guessed or list(shares)[: len(typed)]):
        return typed, shares, False
    return typed, {}, True


def _settle_corrections(typed: dict[str, Row], known: set[str], listing: Listing) -> None:
    """Read what was `typed` for each word, now that the lexicon's own tags are `known`."""
    new: dict[str, None] = {}
    for word, (line, pieces) in typed.items():
        entry = listing.entries[word]
        # One of the lexicon's own tags is no list, though it be `NN|UTR` or `S/NP`.
        whole = [piece for piece in pieces if piece in known and not piece.isalnum()]
        parts = {part for tag in whole for part in split_tags(tag)}.difference(pieces)
        others = tuple(tag for tag in entry.tags if tag not in parts and tag not in whole)
        tags = (*dict.fromkeys(whole), *layout.typed_tags(word, others, known, listing.path, line))
        strange = [tag for tag in tags if not is_known(tag, known)]
        if not tags or sum(not tag.isupper() for tag in strange) > 1:
            raise _unclear(" ".join(entry.tags), listing.path, line)
        new.update(dict.fromkeys(strange))
        listing.entries[word] = replace(entry, tags=tags)
    if typed:
        logger.warning("%s: took the corrections as seeds: %s.", listing.path, some(typed))
    if new:
        logger.warning("%s: the corrections bring new tags: %s.", listing.path, some(new))


def _drop_spoiled_clusters(listing: Listing) -> None:
    """A spreadsheet takes bit strings for numbers. Short of zeros, they are no tree's leaves."""
    paths = sorted({entry.cluster for entry in listing.entries.values()} - {""})
    if any(path.strip("01") for path in paths) or nested_paths(paths):
        logger.warning("%s: ignored the clusters, which have become numbers.", listing.path)
        listing.entries = {w: replace(entry, cluster="") for w, entry in listing.entries.items()}


def _unclear(cell: str, path: StrPath, line: int) -> InputError:
    remedy = "Write the word's right tags, or yes under `confirmed`, or nothing."
    return InputError(f"It is not clear what {some([cell])} asks for.", remedy, path, line)


def _verdict(mark: str, correction: str, path: StrPath, line: int) -> tuple[bool, str]:
    """Whether a reviewer confirmed a row, and the new tags that they gave it."""
    if correction.lower() in NO:
        raise _unclear(correction, path, line)
    if mark.lower() not in YES_MARKS and mark.lower() not in NO_MARKS:
        raise _unclear(mark, path, line)
    return (True, "") if correction.lower() in YES else (mark.lower() in YES_MARKS, correction)


def _read_row(
    cells: list[str], path: StrPath, line: int, *, has_shares: bool
) -> tuple[Entry, Literal["unchecked", "confirmed", "corrected"]]:
    """A row's entry as if it were a guess, and what a reviewer has done to it."""
    tag_cell, _, count, confidence, share_cell, cluster, mark, correction = cells
    try:
        tags, shares, changed = parse_tags(tag_cell, share_cell)
        tokens, chance = parse_count(count), parse_chance(confidence or "1")
    except ValueError:
        problem = "The count, confidence or probabilities of this row cannot be read."
        remedy = "Restore or empty those cells, or delete the row if it is no word's."
        raise InputError(problem, remedy, path, line) from None
    confirmed, correction = _verdict(mark, correction, path, line)
    if correction:
        tags, shares = split_tags(correction), {}
    entry = Entry(tags, "inferred", tokens, chance, shares, cluster)
    if correction or (changed and has_shares):
        return entry, "corrected"
    return entry, "confirmed" if confirmed else "unchecked"


def _add_guess(word: str, entry: Entry, listing: Listing, line: int) -> None:
    if word in workbook.CONVERTED:
        listing.skipped["guesses that became dates or truth values"].append(f"row {line}")
        return
    # A corpus may hold the token #N/A, but a lexicon lists it only once.
    if word in listing.entries or not word.isprintable() or not word:
        layout.check_cells(word, " ".join(entry.tags), listing.path, line)
    listing.add(word, entry)


def _add_seed(word: str, entry: Entry, listing: Listing, line: int) -> None:
    layout.check_cells(word, " ".join(entry.tags), listing.path, line)
    shares = {tag: entry.probabilities[tag] for tag in entry.tags if tag in entry.probabilities}
    listing.add(word, replace(entry, source="seed", confidence=1.0, probabilities=shares), line)


def read_built(rows: Iterable[Row], header: Header, listing: Listing, *, has_shares: bool) -> None:
    """Read a lexicon or a review sheet, whose rows may be guesses that nobody has looked at."""
    path, as_seed = listing.path, listing.as_seed
    # A review sheet's old seed rows would undo the corrections of any seed given before it.
    only_reviewed = as_seed and "correction" in header.names
    ignored, corrected, known = 0, {}, set[str]()
    for line, (word, *cells) in layout.named_columns(rows, header, path, *BUILT_COLUMNS):
        if (source := cells[1].lower()) == "source":
            continue  # the header again, where two files were joined
        entry, status = _read_row(cells, path, line, has_shares=has_shares)
        if status != "corrected":
            known.update(entry.tags)
        elif entry.tags:
            corrected[word] = line, (cells[-1] or cells[0]).split()
        is_guess = status == "unchecked" and source == "inferred"
        if is_guess and as_seed:
            ignored += 1
        elif is_guess:
            _add_guess(word, entry, listing, line)
        elif status != "unchecked" or not source or not only_reviewed:
            _add_seed(word, entry, listing, line)
    _settle_corrections(corrected, known, listing)
    if not as_seed:
        _drop_spoiled_clusters(listing)
    report_guesses(path, ignored, ONLY_REVIEWED if only_reviewed else KEEP_A_GUESS)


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
