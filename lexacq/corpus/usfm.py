"""The running text of a Bible in USFM, without its markers."""

import re
from collections.abc import Iterable, Iterator

from lexacq.corpus.decoding import BLOCK_SIZE

_SIGNATURE = re.compile(r"\\(?:id [0-9A-Z]{3}\b|[cv] +\d)")
_MARKUP = re.compile(
    r"""
    # Notes, figures and alternative numbers go whole: they interrupt the sentence.
      \\(?P<note>f|fe|ef|x|ex|fig|rq|ca|va|vp|cat)\s (?:[^\\]|\\(?![cv]\s|(?P=note)\s))*?
      \\(?P=note)\*
    # So do lines of identifiers, running heads, remarks and references.
    | \\(?:id|ide|usfm|sts|rem|h\d?|toca?\d|cl|cp|r|mr|sr|ior?\d?|periph)[ \t][^\\\n]*
    | \\[cv]\s+\d[^\s\\]*
    | \|[^\\|\n]*(?=\\\+?[a-z0-9]*\*)  # attributes, as in \w word|strong="G1"\w*
    | \\\+?[a-z0-9]*\*
    | (?P<paragraph>\\(?:p|m|b|nb|[pq]?[ims]|q[rc]?|li|mt|ms|d|sp|tr)\d?(?![\w-]))
    | (?P<space>\\t[hc]r?\d|~|(?<!:)//|\n(?=\\(?:w|zaln-s)\s))  # aligned texts have a word a line
    | \\\+?[a-z][a-z0-9]*(?:-[se])?[ ]?
    """,
    re.VERBOSE,
)


def looks_like_usfm(head: str) -> bool:
    """Tell USFM by a book, chapter or verse marker."""
    return "\\" in head and bool(_SIGNATURE.search(head))


def strip_usfm(blocks: Iterable[str]) -> Iterator[str]:
    """Yield the text of `blocks` with no markup."""
    held = ""
    for block in blocks:
        held += block
        # No note spans a verse marker, so that is the safe place to cut.
        cut = held.rfind("\\v ")
        if cut < len(held) - BLOCK_SIZE:
            cut = max(held.rfind("\n"), len(held) - BLOCK_SIZE)
        if cut > 0:
            yield _MARKUP.sub(_replacement, held[:cut])
            held = held[cut:]
    yield _MARKUP.sub(_replacement, held)


def _replacement(markup: re.Match[str]) -> str:
    # A carriage return ends a sentence without upsetting the line numbers in messages.
    return "\r" if markup["paragraph"] else " " if markup["space"] else ""
