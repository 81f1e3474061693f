"""The words of tagged text, in columns or as `word/TAG`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lexacq.corpus.documents import Document, NotTextError, Record
from lexacq.corpus.formats.fields import plain_name

WORD_NAMES = {"word", "words", "form", "wordform", "token", "mot", "palabra", "palavra", "kata"}
_SENTENCE_NAMES = {"sentence", "sent", "sentenceid", "sentid"}
_TAG = re.compile(r"[A-Z][A-Z0-9$*+:._-]*(?:[| ].*)?")
_MOST_TAGS = 60  # in the head of a text
_MOST = 0.6  # of the tags are in capitals, where some are punctuation
# Running text repeats far more of its rows than this, and a word list hardly any.
_LEAST_REPEATED = 0.1
_STOPS = frozenset(".!?።।؟۔")


def joining_mark(lines: list[str]) -> str | None:
    """Return the mark in `word/TAG`, `word|TAG` or `word_TAG`, if nearly every item has it."""
    text = " ".join(lines[:50])
    for mark in filter(text.__contains__, "|/_"):
        items = text.split(None, 500)[:500]
        tags = [item.rpartition(mark)[2] for item in items if mark in item[1:-1]]
        if len(tags) > max(2, 0.8 * len(items)) and (
            _in_capitals(tags)
            or (mark != "_" and len(set(tags)) <= _MOST_TAGS and all(map(_is_short, tags)))
        ):
            return mark
    return None


def read(document: Document) -> Iterator[Record]:
    """Read lines of `word/TAG`, or columns if that is how the text is tagged."""
    if not (mark := joining_mark(document.head_lines)):
        from lexacq.corpus.formats import tables

        yield from tables.read(document)
        return
    for line in document.lines():
        yield Record("", [item.rpartition(mark)[0] or item for item in line.split()])


def tag_column(rows: Sequence[Sequence[str]]) -> tuple[int, int] | None:
    """Return the places of the words and of their tags, if rows with no header have them."""
    full = [row for row in rows if any(row[1:]) and row[0][:2] != "# "]
    width = sorted(map(len, full))[len(full) // 2] if full else 0
    columns = [[row[place] for row in full if len(row) >= width] for place in range(min(width, 10))]
    tags = [place for place, cells in enumerate(columns) if _in_capitals(cells)]
    words = [
        place
        for place, cells in enumerate(columns)
        if place not in tags and _most(not cell.isdigit() for cell in cells)
    ]
    if not words or not _most(" " not in cell for cell in columns[words[0]]):
        return None
    if tags:
        return (words[0], tags[0]) if abs(words[0] - tags[0]) <= 2 else None
    # Tags in small letters, such as n and vt, are known by how few they are.
    if len(words) == 2 and all(map(_is_short, kinds := set(columns[words[1]]))):
        is_few = 2 < len(kinds) <= min(_MOST_TAGS, len(set(columns[words[0]])) / 2)
        return (words[0], words[1]) if is_few else None
    return None


def sentences(
    document: Document,
    head: list[list[str]],
    rows: Iterable[list[str]],
    word: int,
    names: Sequence[str],
) -> Iterator[Record]:
    """Yield the sentences in a column of words, which ends one at a blank row or a new number."""
    number = next((n for n, name in enumerate(names) if plain_name(name) in _SENTENCE_NAMES), None)
    filled = [tuple(row) for row in head if any(row)]
    has_blanks = any(not any(row) for row in head[1:-1]) and 20 * len(head) > 20.1 * len(filled)
    words = [row[word] for row in filled if len(row) > word]
    repeats = len(words) - len(set(words)) > _LEAST_REPEATED * len(words)
    if not (has_blanks or repeats or number is not None or document.field):
        raise NotTextError(
            "This is a list of words, and not running text.",
            "Give it as --seed. If it is a text, put a blank line after each sentence.",
            document.name,
        )
    width = Counter(map(len, filled)).most_common(1)[0][0]
    tokens: list[str] = []
    last = ""
    for row in rows:
        label = (row[number] if number is not None and len(row) > number else "") or last
        stopped = not has_blanks and number is None and tokens and tokens[-1] in _STOPS
        if tokens and (not any(row) or label != last or stopped):
            yield Record(last, tokens)
            tokens = []
        last = label
        # A hash may be a word too, and then it has the other rows' width.
        is_comment = row and (row[0][:2] == "# " or (row[0] == "#" and len(row) != width))
        if len(row) > word and row[word] not in ("", "-DOCSTART-") and not is_comment:
            tokens.append(row[word])
    yield Record(last, tokens)


def _most(facts: Iterable[object]) -> bool:
    found = list(map(bool, facts))
    return sum(found) > _MOST * len(found)


def _in_capitals(cells: Sequence[str]) -> bool:
    if len(set(cells)) == len(cells[0] if cells else ()) == 1:  # such as the word I
        return False
    # An id such as S12 is no tag.
    return _most(_TAG.fullmatch(cell) and not cell[-2:].isdigit() for cell in cells) and (
        len(cells) < 10 or len(set(cells)) < len(cells)
    )


def _is_short(tag: str) -> bool:
    return len(tag) <= 12 and tag.isascii() and tag.count(" ") < 2
