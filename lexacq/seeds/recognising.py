"""Telling a file's format from how it begins, whatever its name."""

import re
from pathlib import Path
from typing import Literal

from lexacq.corpus.conllu import looks_like_conllu
from lexacq.corpus.decoding import read_blocks
from lexacq.errors import StrPath
from lexacq.seeds.tables.rows import HEAD_ROWS
from lexacq.seeds.tables.workbook import is_workbook

Format = Literal["table", "workbook", "xml", "json", "toolbox", "conllu"]

_XML_START = re.compile(r"\s*<(?:\?xml|lift[\s>]|!DOCTYPE|!--)")
# Below a comment or a code fence, JSON is still no table.
_JSON_START = re.compile(r'(?:\s*(?:```|//|# ).*\n)*+\s*(?:\[\s*)?[{[]\s*"[^"\t]+"\s*[:,]')
_TOOLBOX_FIELD = re.compile(r"\\(?:_sh|lx)\s")


def format_of(path: StrPath, encoding: str | None) -> Format:
    """A pipe cannot be looked at first, so it is taken to hold a table."""
    if not Path(path).is_file():
        return "table"
    if is_workbook(path):
        return "workbook"
    head = next(read_blocks(path, encoding), "")
    if _XML_START.match(head):
        return "xml"
    if _JSON_START.match(head):
        return "json"
    if _is_toolbox(head):
        return "toolbox"
    return "conllu" if looks_like_conllu(head, path) else "table"


def _is_toolbox(head: str) -> bool:
    """Whether the first lines are fields, of which one is Toolbox's own or a headword."""
    lines = [line.strip() for line in head.split("\n")[:HEAD_ROWS] if line.strip()]
    fields = sum(line.startswith("\\") for line in lines)
    return 2 * fields > len(lines) and any(map(_TOOLBOX_FIELD.match, lines))
