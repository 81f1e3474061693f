"""Writing a table as an XLSX workbook."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import IO, NamedTuple

MAX_ROWS = 1_048_576  # Excel's own limit
MAX_CELL = 32_767  # characters; Excel's own limit
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


Cell = str | float | None


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    widths: Sequence[int] = ()  # 0 hides a column


def write_sheet(
    file: IO[bytes],
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    widths: Sequence[int] = (),
) -> None:
    """Write a workbook of one sheet."""
    write_sheets(file, [Sheet("Words", header, rows, widths)])


def write_sheets(file: IO[bytes], sheets: Iterable[Sheet]) -> None:
    """Write sheets with a frozen header and filters. Strings, and what is typed, stay text."""
    from xlsxwriter import Workbook

    packed = io.BytesIO()  # so that `file` may be a pipe, and a full disk is a plain OSError
    with Workbook(packed, {"constant_memory": True}) as book:
        # A fixed date, so that the same rows give the same bytes.
        book.set_properties({"author": "lexacq", "created": datetime(1980, 1, 1)})
        text, number = book.add_format({"num_format": "@"}), book.add_format()
        bold = book.add_format({"num_format": "@", "bold": True})
        for name, header, rows, widths in sheets:
            sheet, line = book.add_worksheet(name), 0
            for column, title in enumerate(header):
                width = widths[column] if widths else None
                sheet.set_column(column, column, width or None, text, {"hidden": width == 0})
                sheet.write_string(0, column, title, bold)
            for line, row in enumerate(rows, 1):
                for column, value in enumerate(row):
                    if isinstance(value, int | float):
                        sheet.write_number(line, column, value, number)
                    elif cell := value and value[:MAX_CELL]:
                        cell = cell if cell.isprintable() else _NOT_XML.sub("\ufffd", cell)
                        if cell.startswith("<r>"):  # which XlsxWriter would take for its markup
                            sheet.write_rich_string(line, column, "<", "r", cell[2:], text)
                        else:
                            sheet.write_string(line, column, cell, text)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, line, len(header) - 1)
    file.write(packed.getbuffer())
