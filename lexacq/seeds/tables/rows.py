"""Rows of cells, from text with any usual separator or from a workbook."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from lexacq.corpus.decoding import read_lines
from lexacq.corpus.formats.cells import read_csv as read_csv
from lexacq.corpus.workbook import is_workbook, read_sheets
from lexacq.errors import StrPath
from lexacq.seeds.tables.header import WORD_LIST, Columns, Header, read_header
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

Row = tuple[int, list[str]]  # a line number, and cells without their outer spaces
Splitter = Callable[[Iterable[str]], Iterator[Row]]

# How far down to look for the header and the separator: past any title and notes.
HEAD_ROWS = 100
PEEKED = 1000  # characters of each such line
# What follows a line's first cell. A colon needs its space, since some spellings use it for length.
FIRST_SEPARATOR = re.compile(r'(?:"(?:[^"]|"")+"|\S[^\s,;|]*?)\s*?([,;|]|:(?=\s)|\s(?=[^\s,;|:]))')
DASH = re.compile(r"\s(?:[-–—=→]|[-=]?>)\s")
QUOTED_ROW = re.compile(r'"[^\t]+"(\t("[^\t]*"|[\d.]*))+')


@dataclass(frozen=True)
class Table:
    header: Header | None
    above: list[Row]  # the rows before the header: a title, as a rule
    rows: Iterator[Row]  # the others, without blank ones
    has_columns: bool = True
    head: Sequence[Row] = ()  # the first of `rows`, to look at without using them up


def _split(lines: Iterable[str], cut: Callable[[str], list[str]]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        yield number, list(map(str.strip, cut(line)))


_tabs = partial(_split, cut=lambda line: line.split("\t"))
_colon = partial(_split, cut=lambda line: re.split(r"\s*:\s", line, maxsplit=1))
_dash = partial(_split, cut=lambda line: DASH.split(line, maxsplit=1))
_first_space = partial(_split, cut=lambda line: line.split(maxsplit=1))
_wide_spaces = partial(_split, cut=lambda line: re.split(r"\s\s+", line.strip()))


def joining_mark(lines: list[str]) -> str | None:
    """The mark in `word/TAG` or `word|TAG`. In two columns, only the words could hold it."""
    items = " ".join(lines).split()
    return next((m for m in "|/" if 2 * sum(m in item[1:-1] for item in items) > len(items)), None)


def _pairs(lines: Iterable[str], mark: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        for pair in re.finditer(r"\S+", line):
            yield number, pair[0].rsplit(mark, 1)


def _splitter(head: list[str], path: StrPath) -> Splitter:
    """Choose how to cut lines into cells: as a header is cut, or else as most lines are."""

    def quoted(separator: str, *, strict: bool = True) -> Splitter:
        return partial(read_csv, separator=separator, path=path, strict=strict)

    def has_header(split: Splitter) -> bool:
        return any(read_header(cells) for line in lines for _, cells in split([line]))

    lines = [line.strip()[:PEEKED] for line in head if line.strip()]
    tabbed = [line for line in lines if "\t" in line]
    if len(tabbed) > 1 and all(map(QUOTED_ROW.fullmatch, tabbed)):
        return quoted("\t")
    if 2 * len(tabbed) >= len(lines) or has_header(_tabs):
        return _tabs
    for separator in ",;|":
        if has_header(quoted(separator, strict=False)):
            return quoted(separator)
    for split in (_first_space, _wide_spaces):
        if has_header(split):
            return split
    if mark := joining_mark(lines):
        return partial(_pairs, mark=mark)
    if 2 * sum(bool(DASH.search(line)) for line in lines) > len(lines):
        return _dash
    found = Counter(match[1] for line in lines if (match := FIRST_SEPARATOR.match(line)))
    # On a tie the later line wins, since the earlier may be a title.
    separator = max(reversed(found), key=found.__getitem__, default=" ")
    if separator in ",;|":
        return quoted(separator)
    return _tabs if tabbed else _colon if separator == ":" else _first_space


def _rejoined(rows: Iterator[Row], *, word: int, width: int) -> Iterator[Row]:
    """Mend the rows that a line break in a quoted cell has cut in two.

    A word is literal, and may begin with a quotation mark, unless its row ends there too soon.
    """
    for row in rows:
        line, cells = row
        opens = cells[-1].startswith('"') and cells[-1].count('"') == 1
        if not opens or (len(cells) - 1 == word and (len(cells) == width or cells[-1] == '"')):
            yield row
            continue
        pieces = [row]
        for piece in rows:
            pieces.append(piece)
            if len(piece[1]) > 1 or piece[1][0].endswith('"'):
                break
        end, *rest = pieces[-1][1]
        closes = end.endswith('"') and (len(end) > 1 or len(cells) - 1 == word)
        if closes and len(cells + rest) <= width:
            whole = " ".join([cells[-1], *(piece[0] for _, piece in pieces[1:])])
            if len(cells) - 1 == word:  # as the cell would be in CSV or XLSX
                whole = "\n".join([cells[-1], *(p[0] for _, p in pieces[1:])])[1:-1].strip()
            pieces = [(line, [*cells[:-1], whole, *rest])]
        yield from pieces


def find_table(rows: Iterable[Row], columns: Columns = WORD_LIST) -> Table | None:
    """The table in some rows, with its header if it has one; None if all are blank."""
    filled = (row for row in rows if any(row[1]))
    head = list(islice(filled, HEAD_ROWS))
    for place, (_, cells) in enumerate(head):
        if header := read_header(cells, columns):
            below = _rejoined(chain(head[place + 1 :], filled), word=header.word, width=len(cells))
            return Table(header, head[:place], below, head=head[place + 1 :])
    has_columns = any(len(cells) - cells.count("") > 1 for _, cells in head)
    below = _rejoined(chain(head, filled), word=0, width=2)
    return Table(None, [], below, has_columns, head) if head else None


def split_rows(lines: Iterator[str], path: StrPath) -> Iterator[Row]:
    """The cells of each line of a text."""
    head = list(islice(lines, HEAD_ROWS))
    return _splitter(head, path)(chain(head, lines))


def read_tables(path: StrPath, *, encoding: str | None = None) -> list[Table]:
    """The table of a text file, or one for each visible sheet of a workbook; none if empty."""
    is_text = not is_workbook(path)
    sheets = [split_rows(read_lines(path, encoding), path)] if is_text else read_sheets(path)
    return [table for rows in sheets if (table := find_table(rows))]


def main_tables(tables: list[Table], path: StrPath) -> list[Table]:
    """Leave out the sheets of notes: those that lack the header or the columns that others have."""
    ranks = [(table.header is not None, table.has_columns) for table in tables]
    best = max(ranks, default=None)
    if notes := [f"sheet {number}" for number, rank in enumerate(ranks, 1) if rank != best]:
        logger.warning("%s: skipped what has no header of words and tags: %s.", path, some(notes))
    return [table for table, rank in zip(tables, ranks, strict=True) if rank == best]
