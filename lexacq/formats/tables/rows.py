"""Rows of cells, from text with any usual separator or from a workbook."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from lexacq.corpus.decoding import read_lines
from lexacq.errors import InputError, StrPath
from lexacq.formats.tables.header import Header, read_header
from lexacq.formats.tables.workbook import is_workbook, read_sheets

Row = tuple[int, list[str]]  # a line number, and cells without their outer spaces
Splitter = Callable[[Iterable[str]], Iterator[Row]]

# How far down to look for the header and the separator: past any title and notes.
HEAD_ROWS = 100
# What follows a line's first cell. A colon needs its space, since some spellings use it for length.
FIRST_SEPARATOR = re.compile(r'(?:"(?:[^"]|"")+"|\S[^\s,;|]*?)\s*?([,;|]|:(?=\s)|\s(?=[^\s,;|:]))')
QUOTED_ROW = re.compile(r'"[^\t]+"(\t("[^\t]*"|[\d.]*))+')


@dataclass(frozen=True)
class Table:
    header: Header | None
    above: list[Row]  # the rows before the header: a title, as a rule
    rows: Iterator[Row]  # the others, without blank ones


def _split(lines: Iterable[str], cut: Callable[[str], list[str]]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        yield number, list(map(str.strip, cut(line)))


_tabs = partial(_split, cut=lambda line: line.split("\t"))
_colon = partial(_split, cut=lambda line: re.split(r"\s*:\s", line, maxsplit=1))
_first_space = partial(_split, cut=lambda line: line.split(maxsplit=1))
_wide_spaces = partial(_split, cut=lambda line: re.split(r"\s\s+", line.strip()))


def _pairs(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        for pair in line.split():
            yield number, pair.rsplit("|", 1)


def _quoted(lines: Iterable[str], separator: str, path: StrPath, strict: bool) -> Iterator[Row]:
    ended = (f"{line.rstrip()}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield number, list(map(str.strip, cells))
            number = reader.line_num + 1
    except csv.Error:
        remedy = 'Write the mark itself as """", or separate the columns with tabs.'
        raise InputError(
            "A quotation mark does not enclose a cell.", remedy, path, number
        ) from None


def _splitter(head: list[str], path: StrPath) -> Splitter:
    """Choose how to cut lines into cells: as a header is cut, or else as most lines are."""

    def quoted(separator: str, *, strict: bool = True) -> Splitter:
        return partial(_quoted, separator=separator, path=path, strict=strict)

    def has_header(split: Splitter) -> bool:
        return any(read_header(cells) for line in lines for _, cells in split([line[:1000]]))

    lines = [line.strip() for line in head if line.strip()]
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
    tokens = [token for line in lines for token in line.split()]
    if 2 * sum("|" in token[1:-1] for token in tokens) > len(tokens):
        return _pairs
    found = Counter(match[1] for line in lines if (match := FIRST_SEPARATOR.match(line[:1000])))
    # On a tie the later line wins, since the earlier may be a title.
    separator = max(reversed(found), key=found.__getitem__, default=" ")
    if separator in ",;|":
        return quoted(separator)
    return _tabs if tabbed else _colon if separator == ":" else _first_space


def _rejoined(rows: Iterator[Row], *, word: int, width: int) -> Iterator[Row]:
    """Mend the rows that a line break in a quoted cell has cut in two. Words are literal."""
    for row in rows:
        line, cells = row
        if not (cells[-1].startswith('"') and cells[-1].count('"') == 1 and len(cells) - 1 != word):
            yield row
            continue
        pieces = [row]
        for piece in rows:
            pieces.append(piece)
            if len(piece[1]) > 1 or piece[1][0].endswith('"'):
                break
        end, *rest = pieces[-1][1]
        if end.endswith('"') and len(end) > 1 and len(cells + rest) <= width:
            whole = " ".join([cells[-1], *(piece[0] for _, piece in pieces[1:])])
            pieces = [(line, [*cells[:-1], whole, *rest])]
        yield from pieces


def _table(rows: Iterator[Row]) -> Table | None:
    rows = (row for row in rows if any(row[1]))
    head = list(islice(rows, HEAD_ROWS))
    for place, (_, cells) in enumerate(head):
        if header := read_header(cells):
            below = chain(head[place + 1 :], rows)
            return Table(header, head[:place], _rejoined(below, word=header.word, width=len(cells)))
    return Table(None, [], _rejoined(chain(head, rows), word=0, width=2)) if head else None


def read_tables(path: StrPath, *, encoding: str | None = None) -> list[Table]:
    """The table of a text file, or one for each visible sheet of a workbook; none if empty."""
    if is_workbook(path):
        sheets = read_sheets(path)
    else:
        lines = read_lines(path, encoding)
        head = list(islice(lines, HEAD_ROWS))
        sheets = [_splitter(head, path)(chain(head, lines))]
    return [table for rows in sheets if (table := _table(rows))]
