"""Tagged text with a token to a row, and how it is told from a list of words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise
from operator import itemgetter
from unicodedata import normalize

import numpy as np

from lexacq.corpus.conllu import as_token
from lexacq.corpus.decoding import split_lines
from lexacq.corpus.workbook import CONVERTED
from lexacq.errors import InputError
from lexacq.seeds.tables import layout, titles
from lexacq.seeds.tables.rows import HEAD_ROWS, Row, Table, find_table, main_tables, split_rows
from lexacq.seeds.tagged_blocks import (
    FAULT,
    Block,
    Part,
    Token,
    TokenTable,
    between_breaks,
    stretches,
)
from lexacq.seeds.tagged_sentence import TaggedSentence, given

LAYOUTS = "Give CoNLL-U, a word and its tag on each line, or sentences of word/TAG."
# Running text repeats far more of its tokens than this, and a list hardly any.
_LEAST_REPEATED = 0.1
# Columns that only a list of words has.
_OF_LISTS = frozenset(
    {"decision", "source", "written", "confirmed", "correction", "usual", "chosen", "headword"}
)


def repeats_itself(pairs: Iterable[tuple[str, str]]) -> bool:
    """Whether (word, tag) pairs recur apart, unlike the senses of a word in a dictionary."""
    apart = [pair for _, run in groupby(pairs, itemgetter(0)) for pair in set(run)]
    return len(apart) - len(set(apart)) > _LEAST_REPEATED * len(apart)


def is_running_text(table: Table) -> bool:
    """Whether no row has two tags, and the rows recur or fall into sentences. None is used up."""
    header = table.header
    if header and (_OF_LISTS.intersection(header.names) or len(header.tags) > 1):
        return False
    if header:
        places = header.word, header.tags[0]
        rows = [(n, ["".join(cells[p : p + 1]) for p in places]) for n, cells in table.head]
    else:
        rows = [(n, [*filter(None, cells), ""][:2]) for n, cells in table.head]
        rows = rows[next((place for place, row in enumerate(rows) if row[1][1]), 0) :]
    rows = [row for row in rows if not " ".join(row[1]).startswith("# ") or row[1][1].isupper()]
    # The first row may be a title.
    tags = Counter(len(cell.split()) for _, (_, cell) in rows[1:])
    if max(tags, default=0) != 1 or tags[0] > tags[1]:
        return False
    last_words = [word for (line, (word, _)), (later, _) in pairwise(rows) if later > line + 1]
    stops = sum(not any(map(str.isalnum, word)) for word in last_words)
    if 2 * stops > len(last_words) and (stops > 1 or rows[-1][1][0] in last_words):
        return True
    has_two_columns = not header or sum(map(bool, header.names)) == 2
    if not last_words and (len(rows) < layout.ENOUGH_ROWS or not has_two_columns):
        return False
    return repeats_itself((word, cell) for _, (word, cell) in rows if cell)


def sentences(tables: Iterable[Table], name: str, whole: bool = False) -> Iterator[TaggedSentence]:
    """A word may have been left without a tag, unless the tagging must be `whole`."""
    for table in tables:
        if table.header:
            rows = layout.named_columns(
                table.rows, table.header, name, "lemma", "features", "feats"
            )
            rows = (row for row in rows if not titles.is_header(*row[1][:2]))
        else:
            rows = layout.two_columns(table.rows, name)
        head = list(islice(rows, HEAD_ROWS))
        head = head if table.header else _without_titles(head, name)
        layout.check_columns([(line, cells[:2]) for line, cells in head], name)
        yield from _from_rows(chain(head, rows), name, whole)


def from_sheets(sheets: Iterable[Iterable[Row]], name: str) -> Iterator[TaggedSentence]:
    tables = [table for rows in sheets if (table := find_table(rows))]
    return sentences(main_tables(tables, name), name, whole=True)


def from_text(first: str, blocks: Iterator[str], tokens: TokenTable, name: str) -> Iterator[Part]:
    """Read a text that comes in blocks, of which the `first` shows its layout."""
    head = list(islice(split_lines([first], name), HEAD_ROWS))
    table = find_table(split_rows(iter(head), name))
    for separator in "\t ":
        if table and not table.header and _is_plain(head, table.head, separator, name):
            return _from_plain(chain([first], blocks), tokens, separator, name)
    return from_sheets([split_rows(split_lines(chain([first], blocks), name), name)], name)


def _is_plain(lines: list[str], rows: Sequence[Row], separator: str, name: str) -> bool:
    """Whether the table's reader makes no more of these lines than a word and a tag of each."""
    cut = [(number, line.split(separator)) for number, line in enumerate(lines, 1) if line]
    if cut != rows or any(len(cells) != 2 for _, cells in cut) or _without_titles(cut, name) != cut:
        return False
    layout.check_columns(cut, name)
    return True


def _from_plain(
    blocks: Iterable[str], tokens: TokenTable, separator: str, name: str
) -> Iterator[Block]:
    for number, text in stretches(blocks, "\n\n", name):
        lines = text.split("\n")
        ids = tokens.number(lines, _plain_token, separator)
        if ids[place := int(ids.argmin())] == FAULT:
            _plain_token(lines[place], separator, name, number + place)  # fails, naming the line
        yield from between_breaks(tokens, ids, np.arange(number, number + len(ids)), name)


def _plain_token(line: str, separator: str, name: str = "", number: int = 0) -> Token | None:
    line = normalize("NFC", line)
    cells = line.split("\t") if separator == "\t" else line.split(maxsplit=1)
    if len(cells) == 2 and line.split() == cells and line[0] != "\ufeff":  # as nearly all are
        return cells[0], cells[1], "", ""
    rows = [(number, list(map(str.strip, cells)))] if line.strip() else []
    found = next(_from_rows(layout.two_columns(iter(rows), name), name, whole=True), None)
    return next(found.analyses()) if found else None


def _without_titles(head: list[Row], name: str) -> list[Row]:
    """Leave out what stands above the text: lines with no tag, or with tags that are prose."""
    start = next((place for place, (_, (_, cell)) in enumerate(head) if cell), 0)
    titles.report_headings(name, [word for _, (word, _) in head[:start] if word[:2] != "# "])
    return titles.without_remarks(head[start:], name, headed=False)


def _from_rows(rows: Iterable[Row], name: str, whole: bool) -> Iterator[TaggedSentence]:
    """A sentence ends where a line is passed over, being blank or a comment."""
    tokens: list[list[str]] = []
    start = 0
    for line, (word, cell, *more) in rows:
        if tokens and line > start + len(tokens):
            yield _sentence(tokens, name, start)
            tokens = []
        word = word.lstrip("\ufeff")  # joined files keep their byte-order marks
        if word in CONVERTED or "\n" in word:  # unlike #N/A, never a corpus's own token
            layout.check_cells(word, cell, name, line)
        if word and (len(cell.split()) == 1 or not (cell or whole or word.startswith("# "))):
            start = start if tokens else line
            tokens.append([as_token(word), cell, *map(as_token, more)])
        elif not (written := f"{word} {cell}".strip()).startswith("# "):
            remedy = LAYOUTS if whole else "If this is a list of words, give --seed-format table."
            raise InputError(f"{written[:40]!r} is not a word and one tag.", remedy, name, line)
    if tokens:
        yield _sentence(tokens, name, start)


def _sentence(tokens: list[list[str]], name: str, line: int) -> TaggedSentence:
    words, tags, *more = map(list, zip(*tokens, strict=True))
    lemmas, features, feats = map(given, more) if more else ([], [], [])
    return TaggedSentence(words, tags, name, line, lemmas, features or feats)
