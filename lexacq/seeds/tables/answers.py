"""What reviewers type into a lexicon or a review sheet."""

import re
from collections import Counter
from collections.abc import Collection

from lexacq.corpus import workbook
from lexacq.errors import InputError, StrPath
from lexacq.seeds.tables import layout
from lexacq.seeds.tables.compounds import TagSyntax
from lexacq.seeds.tag_cells import is_known
from lexacq.support.wording import some

# How people say, in the columns `confirmed` and `correction`, that a guess is right or is not.
YES = frozenset(("ok", "okay", "yes", "correct", "✓", "✔", "✔️", "☑", "✅", workbook.TRUE.lower()))
YES_MARKS = YES | {"x", "y", "1", "+", "true", "oui", "si", "sí", "sim", "ja", "ya"}
NO = frozenset(("no", "wrong", "?", "✗", "✘", "×", "❌", workbook.FALSE.lower()))
NO_MARKS = NO | {"", "n", "0", "-", "false", "non", "não", "nein", "tidak"}
REJECTED = frozenset(("reject", "rejected"))


def parse_count(text: str) -> int:
    """A count, perhaps with a spreadsheet's thousands separators; else a ValueError."""
    count = int(text if text.isdecimal() else re.sub(r"[,.'\s](?=\d{3})|[,.]0+$", "", text) or 0)
    if not 0 <= count < 2**63:
        raise ValueError(text)
    return count


def _unclear(cell: str, path: StrPath, line: int) -> InputError:
    remedy = (
        "Write the word's right tags, or `rejected`, or yes under `confirmed`, or nothing. "
        "A new tag that looks like a mark goes under `tags`."
    )
    return InputError(f"It is not clear what {some([cell])} asks for.", remedy, path, line)


def verdict(
    mark: str, correction: str, known: Collection[str], path: StrPath, line: int
) -> tuple[bool, str]:
    """Whether a reviewer confirmed a row, and the new tags that they gave it."""
    if mark.lower() not in YES_MARKS and mark.lower() not in NO_MARKS:
        raise _unclear(mark, path, line)
    if correction and correction not in known:
        if correction.lower() in YES:
            return True, ""
        # A cross may mean right, wrong or the tag X.
        if correction.lower() in YES_MARKS | NO_MARKS:
            raise _unclear(correction, path, line)
    return mark.lower() in YES_MARKS, correction


def typed_tags(
    word: str, cell: str, known: Collection[str], path: StrPath, line: int
) -> tuple[str, ...]:
    """The tags of a correction, in a lexicon that has the `known` tags."""
    # One of the lexicon's own tags is no list, though it be `NN|UTR` or `S/NP`.
    whole = [piece for piece in cell.split() if piece in known and not piece.isalnum()]
    others = " ".join(piece for piece in cell.split() if piece not in whole)
    rest = TagSyntax(Counter([others]), known).split(others)
    tags = (*dict.fromkeys(whole), *layout.typed_tags(word, rest, known, path, line))
    if not tags or sum(not tag.isupper() and not is_known(tag, known) for tag in tags) > 1:
        raise _unclear(cell, path, line)
    spellings = {tag.lower(): tag for tag in sorted(known)}
    return tuple(dict.fromkeys(t if t in known else spellings.get(t.lower(), t) for t in tags))
