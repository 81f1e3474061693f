"""Tables: CSV, TSV, CLDF and workbooks, with a passage or a tagged word to a row."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, dropwhile, islice

from lexacq.corpus.documents import Document, Record
from lexacq.corpus.formats import cells, fields, tagged
from lexacq.corpus.formats.cells import TITLE_ROWS, Row
from lexacq.errors import InputError

_NAME = re.compile(r"[^\W\d](?:[\w.()/#-]| (?! )){0,40}(?<!\.)|#|")
_NUMBERED = re.compile(r"\D*\d+")


def read(document: Document) -> Iterator[Record]:
    return read_rows(document, cells.rows(document))


def read_rows(document: Document, rows: Iterator[Row]) -> Iterator[Record]:
    head = list(islice(rows, fields.SAMPLED))
    top = header_row(document, head)
    header = [] if top is None else _trimmed(head[top][1])
    head = head[0 if top is None else top + 1 :]
    if not header and tagged.tag_column([row for _, row in head]):
        head = list(dropwhile(lambda row: sum(map(bool, row[1])) < 2, head))  # a title
    sample = [row for _, row in head]
    if not any(map(any, sample)):
        return
    body = (row for row in chain(head, rows) if not header or _trimmed(row[1]) != header)
    width = len(header) or _usual_width(sample)
    # A column is also known by its number, which is all that it has without a header.
    names = [
        name if name and name not in header[:place] else str(place + 1)
        for place, name in enumerate(header or [""] * width)
    ]
    samples = {
        name: [row[place] for row in sample if len(row) > place and row[0][:2] != "# "]
        for place, name in enumerate(names)
    }
    if str(document.field).isdecimal() and document.field not in names:
        places = [names.index(n) for n in names if str(names.index(n) + 1) == document.field]
    else:
        places = []
    word = _word_column(header, sample)
    if not places and (document.field or word is None):
        places = list(map(names.index, fields.choose(document, samples, "column")))
    if word is not None and places in ([], [word]):
        yield from tagged.sentences(document, sample, (row for _, row in body), word, header)
        return
    label = next((n for n, name in enumerate(header) if fields.plain_name(name) == "id"), None)
    for number, (line, row) in enumerate((row for row in body if any(row[1])), 1):
        if row[0][:2] == "# " and not any(row[1:]) and width > 1:
            continue
        if any(row[width:]) and (places[-1] == width - 1 or not header):
            raise InputError(
                f"This row has {len(_trimmed(row))} cells, where others have {width}.",
                "Put quotation marks round a cell that holds the separator. "
                "If this is no table, give --corpus-format text.",
                document.name,
                line,
            )
        row = row + [""] * (width - len(row))
        own = "" if label is None else row[label]
        yield Record(
            own or str(number), fields.without_html("\n".join(row[place] for place in places))
        )


def header_row(document: Document, head: list[Row]) -> int | None:
    """Find the header, below any title: a row that names the text, or else the first."""
    rows = [_trimmed(row) for _, row in head]
    width = _usual_width(rows)
    places = [
        place
        for place, row in enumerate(rows[:TITLE_ROWS])
        if row and len(row) >= min(width, 2) and row[0][:2] != "# " and row != ["sep="]
    ]
    tags = tagged.tag_column(rows)
    wanted = str(document.field or "").casefold().split(",")
    for place in places:
        row = rows[place]
        if not all(len(name) <= 60 for name in row):
            continue
        names = set(map(fields.plain_name, row))
        # A text may have the word "text", and its tag is then one that other words have.
        is_tagged = tags and sum(r[tags[1] :][:1] == row[tags[1] :][:1] for r in rows) > 2
        if not is_tagged and (
            any(fields.is_conventional(n) and " " not in n.strip() for n in row)
            or any(name.casefold() in wanted and not name.isdecimal() for name in row if name)
            or (names & tagged.WORD_NAMES and names & {"tag", "tags", "pos", "upos", "xpos"})
        ):
            return place
    first, *others = [rows[place] for place in places] or [[]]
    if not others or (tags and tagged.WORD_NAMES.isdisjoint(map(fields.plain_name, first))):
        return None
    is_numbered = _NUMBERED.fullmatch(first[0]) and _NUMBERED.fullmatch(others[0][0])
    is_terse = all(_NAME.fullmatch(name) and len(name.split()) < 4 for name in first)
    return places[0] if is_terse and not is_numbered and len(first) > 1 else None


def _word_column(header: list[str], sample: list[list[str]]) -> int | None:
    """Return the column of words, if the table has one word to a row."""
    if not header:
        found = tagged.tag_column(sample)
        return found and found[0]
    names = list(map(fields.plain_name, header))
    if any(fields.is_conventional(name) and name not in ("sentence", "tokens") for name in names):
        return None
    return next((place for place, name in enumerate(names) if name in tagged.WORD_NAMES), None)


def _trimmed(row: list[str]) -> list[str]:
    """Spreadsheets pad rows with empty cells."""
    return row[: max((place + 1 for place, cell in enumerate(row) if cell), default=0)]


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(_trimmed(row)) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], width), default=0)
