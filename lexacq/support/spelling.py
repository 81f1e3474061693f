"""What a word's letters say about it, for selection, refinement and tagging alike."""

import unicodedata

APOSTROPHES = "'’‘ʼʻ"
_ONE_APOSTROPHE = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def plain_apostrophes(word: str) -> str:
    """Spell every apostrophe the same way."""
    return word if word.isascii() else word.translate(_ONE_APOSTROPHE)


def fold(word: str) -> str:
    """Return the form shared by spellings that differ only in letter case or apostrophe."""
    # Python lowers İ to i and a combining dot, which no lower-case spelling has.
    return plain_apostrophes(word).replace("İ", "i").lower()


def shape(word: str) -> str:
    """Return "capital", "digit", "letter" or "other", by the first letter or digit."""
    for character in word:
        category = unicodedata.category(character)
        if category in ("Lu", "Lt"):
            return "capital"
        if category[0] == "N":
            return "digit"
        if category[0] == "L" and character not in APOSTROPHES:
            return "letter"
    return "other"
