"""Apertium's monolingual dictionary (.dix), with an entry for each reading of each form."""

import unicodedata
from collections.abc import Iterator
from html import escape
from typing import BinaryIO

from lexacq.exports import xml_text
from lexacq.exports.analyses import analyses
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.dictionaries.symbols import symbols_of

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
    readings = {word: dict.fromkeys(_readings(lexicon, word)) for word in lexicon}
    used = {symbol for found in readings.values() for _, symbols in found for symbol in symbols}
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<dictionary>'
    yield f"  <alphabet>{escape(''.join(sorted(alphabet)))}</alphabet>\n  <sdefs>"
    yield from (f'    <sdef n="{escape(symbol)}"/>' for symbol in sorted(used))
    yield "  </sdefs>"
    # A standard entry matches only before a non-letter, which punctuation and `il-` need not be.
    for name, kind, whole in (("main", "standard", True), ("final", "inconditional", False)):
        if words := [word for word in lexicon if (word[-1] in alphabet) == whole]:
            yield f'  <section id="{name}" type="{kind}">'
            for word in words:
                for lemma, symbols in readings[word]:
                    right = _text(lemma) + "".join(f'<s n="{escape(one)}"/>' for one in symbols)
                    pair = f"<p><l>{_text(word)}</l><r>{right}</r></p>"
                    yield f'    <e lm="{escape(lemma)}">{pair}</e>'
            yield "  </section>"
    yield "</dictionary>"


def _text(word: str) -> str:
    return escape(word).replace(" ", "<b/>")


def _readings(lexicon: Lexicon, word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each lemma with its symbols. A word with no known lemma is its own."""
    orders = next((one.symbols for one in lexicon.origin.dictionaries if one.symbols), {})
    for tag, lemma, features in analyses(lexicon, word):
        for symbols in symbols_of(features, tuple(orders.get(tag, ()))):
            yield lemma or word, (tag, *symbols)


def _alphabet(lexicon: Lexicon) -> set[str]:
    """The characters at which lt-proc must not cut a word."""
    extra = _JOINERS + (lexicon.record.settings.tokenizer.word_chars if lexicon.record else "")
    used = set("".join(lexicon))
    return {char for char in used if char in extra or unicodedata.category(char)[0] in "LMN"}
