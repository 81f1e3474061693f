"""Telling a table's entries from its titles, comments and repeated headers."""

import logging
import re
from collections import Counter

from lexacq.errors import StrPath
from lexacq.lexicon import UNIVERSAL_TAGS
from lexacq.seeds.tables.header import TAG_NAMES, WORD_NAMES, Header, plain_name
from lexacq.seeds.tables.layout import tag_uses
from lexacq.seeds.tables.rows import Row
from lexacq.seeds.tag_cells import is_known, split_tags
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

# Lower-case letters. Among tags in capitals, `Prep` may be one more, but `Nature` is a heading.
LONG_FOR_A_TAG = 5
END_COMMENT = re.compile(r"\s+(?:#|//)\s*(\w.*)")


def entries_above(above: list[Row], header: Header, rows: list[Row]) -> list[Row]:
    """The rows above a header that are entries, as when it was sorted along with them."""
    known, last = tag_uses(rows) if above else Counter(), max(header.word, header.tags[0])
    cells = [(line, [c[header.word], c[header.tags[0]]]) for line, c in above if len(c) > last]
    found = [row for row in cells if all(row[1])]
    sorted_in = any(is_known(tag, known) for tag in tag_uses(found))
    return found if sorted_in else []


def _is_remark(word: str, cell: str, uses: Counter[str], *, prose_needed: int) -> bool:
    """Whether a row is a title, a comment or a header in other words, and not an entry."""
    strange = [tag for tag in split_tags(cell) if uses[tag] == 1 and not is_known(tag, ())]
    if strange and plain_name(cell) in TAG_NAMES and len(plain_name(cell)) > 2:
        return len(plain_name(word)) > 1  # not so `'s`, whose Penn tag is POS
    lower_case = [sum(map(str.islower, tag)) for tag in strange]
    if prose_needed == 1 and len(strange) == 1:
        return lower_case[0] >= LONG_FOR_A_TAG and cell.rstrip(":.").isalpha()
    return sum(letters > 1 for letters in lower_case) >= prose_needed


def without_end_comments(rows: list[Row]) -> list[Row]:
    """Cut `NOUN # check this` down to its tags. In a tag set that has `#`, nothing is cut."""
    cells = {cell for _, (_, cell) in rows}
    comments = filter(None, map(END_COMMENT.search, cells))
    cut = {c.string: c.string[: c.start()] for c in comments if c[1] not in cells}
    if not cut or "#" in cells:
        return rows
    return [(line, [word, cut.get(cell, cell)]) for line, (word, cell) in rows]


def without_remarks(rows: list[Row], path: StrPath, *, headed: bool) -> list[Row]:
    """Leave out comments, repeated headers and the titles above a list that has no header."""
    uses, later = tag_uses(rows), tag_uses(rows[max(1, len(rows) // 2) :])
    # Among tags in capitals one word of prose stands out; among others it takes a sentence.
    usual = 1 if later and all(tag == tag.upper() for tag in later) else 3
    longest = max(map(len, [*later, *UNIVERSAL_TAGS]))  # and a title's word is often longer
    kept: list[Row] = []
    remarks, at_top = [], not headed
    for place, (line, (word, cell)) in enumerate(rows):
        is_comment = word == "#" or word.startswith(("# ", "//"))
        if (is_comment and " " in word and not cell) or is_header(word, cell):
            continue
        if at_top or is_comment:
            set_apart = is_comment or (place + 1 < len(rows) and rows[place + 1][0] > line + 1)
            needed = min(usual, 2) if set_apart else usual
            is_long = len(cell) > longest and "." not in cell[:-1]  # unlike a tag such as n.masc
            stands_out = set_apart and bool(later) and uses[cell] == 1 and is_long
            if stands_out or _is_remark(word, cell, uses, prose_needed=needed):
                remarks.append(f"{word} {cell}")
                continue
        at_top &= not cell
        kept.append(rows[place])
    report_headings(path, remarks)
    return kept


def report_headings(path: StrPath, remarks: list[str]) -> None:
    if remarks:
        logger.warning("%s: skipped what looks like a heading or comment: %s.", path, some(remarks))


def is_header(word: str, cell: str) -> bool:
    """Whether a row is a header again, or the rule that Markdown draws below one."""
    is_rule = "---" in cell and "---" in word
    return is_rule or (plain_name(cell) in TAG_NAMES and plain_name(word) in WORD_NAMES)
