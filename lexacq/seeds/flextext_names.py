"""FieldWorks exports categories by name in a dictionary, but abbreviated in a text."""

import logging
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace

from lexacq.seeds.listing import Listing

logger = logging.getLogger(__name__)


def spell_out(listings: Sequence[Listing], mapped: Container[str] = ()) -> None:
    """Give the tags of each .flextext the names that the other seeds use, unless `mapped`."""
    others = [listing for listing in listings if listing.format != "flextext"]
    for text in (listing for listing in listings if listing.format == "flextext"):
        names = {short: name for short, name in _names(text, others).items() if short not in mapped}
        if names:
            read = ", ".join(f"{short} as {name}" for short, name in names.items())
            logger.warning("%s: read %s. A --tag-map overrules that.", text.path, read)
            text.evidence = {word: entry.renamed(names) for word, entry in text.evidence.items()}
            for word, entry in text.evidence.items():
                text.entries[word] = replace(text.entries[word], tags=entry.tags)


def _names(text: Listing, others: list[Listing]) -> dict[str, str]:
    """Match a tag with the name that most of its words have, or else the one that it shortens."""
    known = {tag for other in others for entry in other.entries.values() for tag in entry.tags}
    shorts = sorted({tag for entry in text.entries.values() for tag in entry.tags} - known)
    shared = Counter(
        (short, name)
        for other in others
        for word in sorted(text.entries.keys() & other.entries.keys())
        for short in text.entries[word].tags
        for name in other.entries[word].tags
    )
    names: dict[str, str] = {}
    for (short, name), _ in shared.most_common():
        # Two categories of the text never become one.
        is_free = short in shorts and short not in names and name not in names.values()
        if is_free and Counter(_letters(short)) <= Counter(_letters(name)):
            names[short] = name
    for short in shorts:
        free = [name for name in known.difference(names.values()) if _shortens(short, name)]
        if short not in names and len(free) == 1:
            names[short] = free[0]
    return dict(sorted(names.items()))


def _letters(tag: str) -> str:
    return "".join(filter(str.isalnum, tag.lower()))


def _shortens(short: str, name: str) -> bool:
    """As `adv` does Adverb, and `vt` Transitive_verb."""
    initials = sorted(word[:1] for word in name.lower().split("_"))
    letters = _letters(short)
    return bool(letters) and (_letters(name).startswith(letters) or initials == sorted(letters))
