"""Single tags that look like lists: `Proper noun` and `NN|UTR|SIN`."""

import logging
import re
from collections import Counter
from collections.abc import Collection

from lexacq.errors import StrPath
from lexacq.seeds.listing import Listing
from lexacq.seeds.tables.layout import ABBREVIATIONS, ENOUGH_ROWS
from lexacq.seeds.tables.rows import Row
from lexacq.seeds.tag_cells import is_known, split_tags
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

# The categories of two words in FieldWorks' catalogue and in school grammars.
NAME = re.compile(
    r"\b(proper|common|verbal|(?:in|di|bi)?transitive|auxiliary|modal|copula(?:tive)?|stative"
    r"|personal|possessive|demonstrative|relative|interrogative|reflexive|reciprocal|emphatic"
    r"|(?:in)?definite|cardinal|ordinal|(?:co|sub)ordinating|question) +"
    r"(noun|name|verb|pronoun|pro-form|article|determiner|adjective|conjunction|connective"
    r"|numeral|number|particle)\b",
    re.IGNORECASE,
)
WORD_IN_FULL = re.compile(r"[^\W\d_]{5,}")  # anything shorter is taken for an abbreviation


def join_names(rows: list[Row], listing: Listing) -> list[Row]:
    """Make one tag of each name such as `Auxiliary verb`, unless a word is just `Auxiliary`."""
    cells = dict.fromkeys(cell for _, (_, cell) in rows)

    def join(name: re.Match[str]) -> str:
        return name[0] if name[1] in cells else listing.category(name[0])

    joined = {cell: NAME.sub(join, cell) for cell in cells if NAME.search(cell)}
    return [(n, [word, joined.get(cell, cell)]) for n, (word, cell) in rows] if joined else rows


def _compounds(cells: Counter[str], settled: Collection[str]) -> set[str]:
    """The tags with a bar or comma inside, if they are many and their parts are not tags.

    One that is among the `settled` tags, which were not typed, vouches for the rest.
    """
    tokens = Counter[str]()
    for cell, count in cells.items():
        tokens.update(dict.fromkeys(cell.split(), count))
    joined = {token for token in tokens if len(split_tags(token)) > 1}
    parts = {part for token in joined for part in split_tags(token)}
    tags = {p for p in parts if is_known(p, tokens) or p in settled or p.lower() in ABBREVIATIONS}
    many = sum(tokens[token] for token in joined) >= ENOUGH_ROWS
    vouched = any(len(split_tags(tag)) > 1 for tag in settled)
    if (many or vouched) and 2 * len(tags) <= len(parts):
        return joined
    return joined.intersection(settled)


def report_possible_names(cells: Collection[str], path: StrPath) -> None:
    def is_stray(tag: str) -> bool:
        return bool(WORD_IN_FULL.fullmatch(tag)) and not tag.isupper() and tag not in cells

    lists = (cell for cell in cells if 1 < len(cell.split()) == len(split_tags(cell)))
    if doubtful := sorted(c for c in lists if "," not in c and any(map(is_stray, c.split()))):
        logger.warning(
            "%s: took each of these for several tags: %s. Join the words of one tag with _.",
            path,
            some(doubtful),
        )


class TagSyntax:
    """How tags are written, judged from the typed `cells` and other `tags` of all files."""

    def __init__(self, cells: Counter[str], tags: Collection[str] = ()) -> None:
        self._whole = _compounds(cells, set(tags))
        self._split = {cell: self._tags_in(cell) for cell in cells}
        self.known = set(tags).union(*self._split.values())
        if judged := sorted(self._whole.difference(tags)):
            logger.warning("Took each of these for one tag: %s.", some(judged))

    def split(self, cell: str) -> tuple[str, ...]:
        """The distinct tags in a cell, with compound ones whole."""
        return self._split.get(cell) or self._tags_in(cell)

    def _tags_in(self, cell: str) -> tuple[str, ...]:
        tokens = cell.split()
        return split_tags(cell) if self._whole.isdisjoint(tokens) else tuple(dict.fromkeys(tokens))
