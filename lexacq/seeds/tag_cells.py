"""Tags as people type them."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

from lexacq.lexicon import UNIVERSAL_TAGS

# Excel quotes a cell that holds a comma. A lone quotation mark is a tag.
QUOTED = re.compile(r'"([^"\s](?:[^"]*[^"\s])?)\s?"')
# How Python and R write a list into a cell, and how a dictionary prints a category.
BRACKETED = re.compile(
    r"""(?:[\[{(]|c\()\s*((?:(['"])[^'"\s]+\2,?\s*)+)[\]})]|[\[(](\w[\w.,; ]*)[\])]"""
)
JOINERS = frozenset(("/", "|", ";", "-", "+", "&", "or", "and"))
# The commas and semicolons of Arabic, Ethiopic and East Asian keyboards.
PLAIN_MARKS = str.maketrans("،፣，、؛፤；", ",,,,;;;")
PLACEHOLDERS = frozenset(("?", "??", "???", "-", "--", "–", "—", "_", "n/a"))
_FEATURE = re.compile(r"[,|][\w\[\]]+=\w")
DOUBT = re.compile(r"\w\?$|^\?\w|^\(\w")


def _has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def _unjoined(token: str) -> list[str]:
    """`NOUN,VERB`, `NOUN|VERB` and `NOUN,` are lists, but `,`, `$,` and `N|Case=Nom` are tags."""
    if _FEATURE.search(token):
        return [token.rstrip(",;")]
    parts = re.split("[,|]", token.translate(PLAIN_MARKS).strip(",;|"))
    return parts if all(map(_has_letters, parts)) else [token]


@lru_cache(maxsize=4096)
def split_tags(cell: str) -> tuple[str, ...]:
    """The distinct tags in a cell."""
    cell = "".join(c for c in cell if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    if (quoted := QUOTED.fullmatch(cell)) and _has_letters(cell):
        cell = quoted[1]
    if bracketed := BRACKETED.fullmatch(cell):
        cell = bracketed[3] or re.sub(r"""['"],?""", " ", bracketed[1])
    return tuple(dict.fromkeys(tag for token in cell.split() for tag in _unjoined(token)))


def universal_tag(tag: str) -> str | None:
    """The universal tag that `tag` spells, as `Noun` and `noun.` spell NOUN."""
    plain = unicodedata.normalize("NFKC", tag).upper().removesuffix(".")
    return plain if plain in UNIVERSAL_TAGS else None


def is_known(tag: str, known: Collection[str]) -> bool:
    return tag in known or tag.upper() in UNIVERSAL_TAGS


def meant_tags(tags: Sequence[str], known: Collection[str]) -> tuple[str, ...]:
    """What a person meant by the tags typed for a word, among a file's `known` tags.

    `N/V`, `N;V` and `N or V` are two tags where each is one by itself, unlike `S/NP` or `V;PST`.
    A lone `?` or dash stands for none.
    """
    found: list[str] = []
    for tag in tags:
        parts = re.split("[/;]", tag)
        if tag not in JOINERS or len(tags) == 1:
            found += parts if all(is_known(part, known) for part in parts) else [tag]
    is_blank = len(found) == 1 and found[0].lower() in PLACEHOLDERS
    return () if is_blank else tuple(dict.fromkeys(found))


def tag_of_name(name: str) -> str:
    """The tag for a category's name, which may hold spaces."""
    return "_".join(name.split())
