"""Apertium's monolingual dictionary (.dix), in which each word is its own lemma."""

import unicodedata
from collections.abc import Iterator
from html import escape
from typing import BinaryIO

from lexacq.exports import xml_text
from lexacq.lexicon import Entry, Lexicon

_SOFT_HYPHEN = "\u00ad"
_JOINERS = "\u200c\u200d"
_TAG_SYNTAX = frozenset("<>\\")  # lt-proc prints a tag between < and >, and escapes nothing in it


def obstacle(word: str, entry: Entry) -> str | None:
    if _SOFT_HYPHEN in word:
        return "lttoolbox drops soft hyphens"
    if not _TAG_SYNTAX.isdisjoint("".join(entry.tags)):
        return "Apertium's tags cannot hold <, > or \\ (rename them with --tag-map)"
    return xml_text.obstacle(word, entry)


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in _lines(lexicon))


def _lines(lexicon: Lexicon) -> Iterator[str]:
    alphabet = _alphabet(lexicon)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<dictionary>'
    yield f"  <alphabet>{escape(''.join(sorted(alphabet)))}</alphabet>\n  <sdefs>"
    yield from (f'    <sdef n="{escape(tag)}"/>' for tag in lexicon.tags)
    yield "  </sdefs>"
    # A standard entry matches only before a non-letter, which punctuation and `il-` need not be.
    for name, kind, whole in (("main", "standard", True), ("final", "inconditional", False)):
        if words := [word for word in lexicon if (word[-1] in alphabet) == whole]:
            yield f'  <section id="{name}" type="{kind}">'
            for word in words:
                form = escape(word).replace(" ", "<b/>")
                for tag in lexicon[word].tags:
                    yield f'    <e><p><l>{form}</l><r>{form}<s n="{escape(tag)}"/></r></p></e>'
            yield "  </section>"
    yield "</dictionary>"


def _alphabet(lexicon: Lexicon) -> set[str]:
    """The characters at which lt-proc must not cut a word."""
    extra = _JOINERS + (lexicon.record.settings.tokenizer.word_chars if lexicon.record else "")
    used = set("".join(lexicon))
    return {char for char in used if char in extra or unicodedata.category(char)[0] in "LMN"}
