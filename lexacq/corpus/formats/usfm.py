"""The running text of a Bible in USFM, or with a verse to a line."""

import re
from collections.abc import Iterable, Iterator

from lexacq.corpus.decoding import BLOCK_SIZE
from lexacq.corpus.documents import Document, Record

# Notes, figures and alternative numbers, which interrupt the sentence.
NOTES = "f|fe|ef|x|ex|fig|rq|ca|va|vp|cat"
# Lines of identifiers, running heads, remarks and references.
APPARATUS = r"id|ide|usfm|sts|rem|h\d?|toca?\d|cl|cp|r|mr|sr|ior?\d?|periph"
_MARKUP = re.compile(
    rf"""
      \\(?P<note>{NOTES})\s (?:[^\\]|\\(?![cv]\s|(?P=note)\s))*? \\(?P=note)\*
    | \\id[ \t]+(?P<id>\w+)[^\\\n]* | \\c\s+(?P<c>\d[^\s\\]*) | \\v\s+(?P<v>\d[^\s\\]*)
    | \\(?:{APPARATUS})[ \t][^\\\n]*
    | \|[^\\|\n]*(?=\\\+?[a-z0-9]*\*)  # attributes, as in \w word|strong="G1"\w*
    | \\\+?[a-z0-9]*\*
    | (?P<paragraph>\\(?:p|m|b|nb|[pq]?[ims]|q[rc]?|li|mt|ms|d|sp|tr)\d?(?![\w-]))
    | (?P<space>\\t[hc][rc]?\d+(?:-\d+)?|~|(?<!:)//
      |\n(?=\\(?:w|zaln-s)\s))  # aligned texts have a word a line
    | \\\+?[a-z][a-z0-9]*(?:-[se])?[ ]?
    """,
    re.VERBOSE,
)
_VERSE_LINE = re.compile(r"\s*([1-4A-Z][A-Z0-9]{2}) (\d+):(\d[\w-]*)(.*)")


class Place:
    """The book, chapter and verse that have been reached."""

    def __init__(self) -> None:
        self._numbers = ["", "", ""]

    def move(self, marker: str, number: str) -> str:
        """Follow an `id`, `c` or `v` marker, and return such as MAT.5.3."""
        level = ("id", "c", "v").index(marker)
        self._numbers[level:] = [number, "", ""][: 3 - level]
        return ".".join(filter(None, self._numbers))


def read(document: Document) -> Iterator[Record]:
    place, label = Place(), ""
    for block in _at_verses(document.blocks):
        pieces, done = [], 0
        for markup in _MARKUP.finditer(block):
            pieces.append(block[done : markup.start()])
            done = markup.end()
            if (unit := markup.lastgroup) in ("id", "c", "v"):
                yield Record(label, "".join(pieces), "")
                label, pieces = place.move(unit, markup[unit]), []
            elif markup["paragraph"] or markup["space"]:
                pieces.append("\n" if markup["paragraph"] else " ")
        yield Record(label, "".join([*pieces, block[done:]]), "")


def read_verse_lines(document: Document) -> Iterator[Record]:
    """Read lines such as `MAT 5:3 Blessed are the poor`."""
    for line in document.lines():
        verse = _VERSE_LINE.match(line)
        yield Record(".".join(verse.groups()[:3]), verse[4]) if verse else Record("", line)


def _at_verses(blocks: Iterable[str]) -> Iterator[str]:
    """Cut a text afresh. No note spans a verse marker, so that is the safe place."""
    held = ""
    for block in blocks:
        held += block
        cut = held.rfind("\\v ")
        if cut < len(held) - BLOCK_SIZE:
            cut = max(held.rfind("\n"), len(held) - BLOCK_SIZE)
        if cut > 0:
            yield held[:cut]
            held = held[cut:]
    yield held
