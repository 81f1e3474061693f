"""Word documents and Excel workbooks, which are archives, and known by their members."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from lexacq.corpus.archives import Archive
from lexacq.corpus.documents import Document, NotTextError, Record
from lexacq.corpus.formats import fields, tables
from lexacq.corpus.safe_xml import elements, local_name
from lexacq.corpus.workbook import read_sheets

Reader = Callable[[Document, Archive, Path], Iterator[Record]]

_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Text that was moved away, the copy of a text box for old programs, and guides to pronunciation.
_COPIES = "{*}moveFrom", "{*}Fallback", "{*}rt"


def reader_of(archive: Archive) -> Reader | None:
    if _body(archive):
        return _paragraphs
    return _rows if "xl/workbook.xml" in archive.members else None


def refuse(document: Document) -> Iterator[Record]:
    """For a file that was called a Word document, but is no archive."""
    raise NotTextError("This is not a Word document.", "Save it as .docx.", document.name)


def _body(archive: Archive) -> str:
    # Word for the web has its own name for it.
    return next(
        (n for n in ("word/document.xml", "word/document2.xml") if n in archive.members), ""
    )


def _paragraphs(_: Document, archive: Archive, __: Path) -> Iterator[Record]:
    """Tracked changes are taken as accepted. Notes, comments and page headers lie elsewhere."""
    for paragraph in elements(archive.read(_body(archive)), archive.name, "document", ["p"]):
        runs = (r for r in paragraph.iter("{*}r") if next(r.iterancestors(*_COPIES), None) is None)
        parts = ((local_name(part), part.text or "") for run in runs for part in run)
        yield Record(
            "", "".join(text if tag == "t" else _SIGNS.get(tag, "") for tag, text in parts)
        )


def _rows(document: Document, _: Archive, path: Path) -> Iterator[Record]:
    """Sheets of notes, which lack text or the header that others have, are passed over."""
    sheets = [(list(islice(rows, fields.SAMPLED)), rows) for rows in read_sheets(path)]
    sheets = [s for s in sheets if tables.header_row(document, s[0]) is not None] or sheets
    refusals = []
    for head, rest in sheets:
        try:
            yield from tables.read_rows(document, chain(head, rest))
        except NotTextError as refusal:
            refusals.append(refusal)
    if refusals and len(refusals) == len(sheets):
        raise refusals[0]
