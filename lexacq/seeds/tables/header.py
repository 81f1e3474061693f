"""Knowing a table's columns by the names that people give them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

# Each in order of preference, for a table that has several. English, French, Spanish,
# Portuguese, German and Indonesian are the usual working languages of field dictionaries.
WORD_NAMES = (
    *("word", "words", "wordform", "form", "token", "citationform", "headword", "lexemeform"),
    *("lexeme", "lemma", "entry", "term", "lx", "mot", "palabra", "palavra", "wort", "kata"),
)
TAG_NAMES = (
    *("tags", "tag", "tagset", "upos", "pos", "postag", "postags", "partofspeech", "partsofspeech"),
    *("xpos", "ps", "wordclass", "grammaticalcategory", "grammaticalinfo", "category", "class"),
    *("label", "labels", "catégorie", "categoría", "categoria", "wortart", "kelaskata"),
)
# The names that a table's two columns may have.
Columns = tuple[tuple[str, ...], tuple[str, ...]]
WORD_LIST = WORD_NAMES, TAG_NAMES
SYNONYMS = {
    **dict.fromkeys(("corrections", "corrected", "correctedtags", "correcttags"), "correction"),
    **dict.fromkeys(("confirm", "checked", "verified"), "confirmed"),
    **dict.fromkeys(("notes", "comment", "comments", "remarks"), "note"),
    "usualtag": "usual",
    "feats": "features",
}
# A header is a few words; the cap spares the patterns a whole paragraph.
LONGEST_NAME = 60


@lru_cache(maxsize=4096)
def plain_name(cell: str) -> str:
    """A header without case, spacing, numbering or remarks: `POS tag 2 (optional)` is `postag`."""
    return re.sub(r"\(.*\)|[\W\d_]", "", normalize("NFKC", cell[:LONGEST_NAME]).lower())


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]  # plain names
    word: int
    tags: tuple[int, ...]  # several, as in `tag 1` and `tag 2`
    titles: tuple[str, ...] = ()  # as they are written

    def column(self, name: str) -> int | None:
        return self.names.index(name) if name in self.names else None


def read_header(cells: list[str], columns: Columns = WORD_LIST) -> Header | None:
    """The header that a row is, if it names both of the `columns`."""
    names = tuple(SYNONYMS.get(name, name) for name in map(plain_name, cells))
    word, tags = (next((name for name in known if name in names), None) for known in columns)
    if not word or not tags:
        return None
    places = tuple(place for place, name in enumerate(names) if name == tags)
    return Header(names, names.index(word), places, tuple(cells))
