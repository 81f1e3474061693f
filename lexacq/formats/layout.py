"""Telling a word list's entries from its titles, and seeing when it is no word list at all."""

import re
from collections import Counter
from collections.abc import Collection

from lexacq.errors import InputError, StrPath
from lexacq.formats.header import TAG_NAMES, Header, plain_name
from lexacq.formats.listing import Listing, some
from lexacq.formats.table import Row
from lexacq.formats.tag_cells import is_known, split_tags

# A pattern must hold for this share of the rows before a file is refused for it,
MOST = 0.8
# and, if it rests on counts alone, in this many rows.
ENOUGH_ROWS = 20
# Tags are seldom spelt out this long in lower case, unless their fellows are too.
PROSE = re.compile(r"[^\W\dA-Z_]{3}")


def third_column(cell: str, path: StrPath, line: int) -> InputError:
    return InputError(
        f"A further column has no header, so {some([cell])} may be a tag or a gloss.",
        "Put a word's tags in one cell, or name each column in a header row: word, tags, gloss.",
        path,
        line,
    )


def _uses(rows: list[Row]) -> Counter[str]:
    return Counter(tag for _, (_, cell) in rows for tag in split_tags(cell))


def two_columns(rows: list[Row], path: StrPath) -> list[Row]:
    """The word and tags of each row of a table with no header, leaving out empty columns."""
    filled = Counter(place for _, cells in rows for place, cell in enumerate(cells) if cell)
    # A title may stand to the left of the table.
    start = min((p for p in filled if filled[p] > 1 or len(rows) < 3), default=0)
    found = []
    for line, cells in rows:
        word, *rest = cells[start:] if not any(cells[:start]) else [c for c in cells if c]
        tags, *further = [cell for cell in rest if cell] or [""]
        if further:
            raise third_column(further[0], path, line)
        found.append((line, [word, tags]))
    return found


def entries_above(above: list[Row], header: Header, rows: list[Row]) -> list[Row]:
    """The rows above a header that are entries, as when it was sorted along with them."""
    known, last = _uses(rows) if above else Counter(), max(header.word, header.tags[0])
    cells = [(line, [c[header.word], c[header.tags[0]]]) for line, c in above if len(c) > last]
    found = [row for row in cells if all(row[1])]
    sorted_in = any(is_known(tag, known) for tag in _uses(found))
    return found if sorted_in else []


def _is_remark(word: str, cell: str, uses: Counter[str], styled: Collection[str]) -> bool:
    """Whether a row is a title, a comment or a header in other words, and not an entry."""
    tags = split_tags(cell)
    if plain_name(cell) in TAG_NAMES and all(uses[tag] == 1 for tag in tags):
        # The Penn tag POS belongs to `'s`.
        return cell != "POS" or (word.isalpha() and len(word) > 1)
    strange = [tag for tag in tags if uses[tag] == 1 and not is_known(tag, ())]
    prose = [tag for tag in strange if PROSE.search(tag)]
    return bool(prose) and (
        len(prose) > 1 if styled else len(strange) == len(tags) or len(prose) > 1
    )


def without_remarks(rows: list[Row], listing: Listing, *, headed: bool) -> list[Row]:
    """Leave out comments and, where there is no header, the titles above the first entry."""
    uses = _uses(rows)
    kept: list[Row] = []
    styled = [
        t for _, (w, cell) in rows[len(rows) // 2 :] for t in split_tags(cell) if t != t.upper()
    ]
    at_top = not headed
    for line, (word, cell) in rows:
        if not cell and word.startswith("#") and " " in word:
            continue
        if cell and (at_top or word.startswith("#")) and _is_remark(word, cell, uses, styled):
            listing.skipped["what looks like a heading or comment"].append(f"{word} {cell}")
            continue
        at_top &= not cell
        kept.append((line, [word, cell]))
    return kept


def _looks_swapped(words: list[str], cells: list[str]) -> bool:
    def share_of_tags(column: list[str]) -> tuple[float, float]:
        universal = sum(all(is_known(tag, ()) for tag in split_tags(cell)) for cell in column)
        return universal / len(column), sum(map(str.isupper, column)) / len(column)

    (universal, capitals), (tags_universal, tags_capitals) = map(share_of_tags, (words, cells))
    if tags_universal >= 0.5:
        return False
    variety = len(set(cells)) / len(set(words))
    return (
        (universal >= MOST and capitals >= tags_capitals)
        or (capitals >= 0.5 and tags_capitals < 1 - MOST and variety > 1)
        or (len(words) >= ENOUGH_ROWS and variety > 2 and capitals >= tags_capitals)
    )


def check_columns(rows: list[Row], path: StrPath) -> None:
    """Refuse a table whose second column does not hold tags."""
    rows = [row for row in rows if all(row[1])]
    if not rows:
        return
    line, (word, cell) = rows[0]
    if _looks_swapped([row[0] for _, row in rows], [row[1] for _, row in rows]):
        raise InputError(
            f"The columns look swapped: {some([word])} would be a word and {some([cell])} its tag.",
            "Put the word first and its tags second, or name the columns rightly in a header row.",
            path,
            line,
        )
    uses = _uses(rows)
    lone = {
        tag: None
        for tag, n in uses.items()
        if n == 1 and not tag.isupper() and not is_known(tag, ())
    }
    glossed = sum(not lone.keys().isdisjoint(split_tags(cell)) for _, (_, cell) in rows)
    after_tags = all(cell.split()[0].isupper() for _, (_, cell) in rows)
    if glossed >= MOST * len(rows) and len(rows) >= (2 if after_tags else ENOUGH_ROWS):
        raise InputError(
            f"Nearly every row has a tag of its own, so these look like glosses: {some(lone)}.",
            "Separate the columns with tabs, and name them in a header row: word, tags, gloss.",
            path,
        )
