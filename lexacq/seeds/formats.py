"""The table of seed formats, each known by how a file begins, whatever its name.

A format is a row here, and a module whose `read(listing)` fills a `Listing` from `listing.path`.
"""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from lexacq.corpus.conllu import looks_like_conllu
from lexacq.corpus.decoding import read_blocks
from lexacq.errors import StrPath
from lexacq.seeds.listing import Listing
from lexacq.seeds.tables.rows import HEAD_ROWS
from lexacq.seeds.tables.workbook import is_workbook

_XML_START = re.compile(r"\s*<(?:\?xml|lift[\s>]|!DOCTYPE|!--)")
# Below a comment or a code fence, JSON is still no table.
_JSON_START = re.compile(r'(?:\s*(?:```|//|# ).*\n)*+\s*(?:\[\s*)?[{[]\s*"[^"\t]+"\s*[:,]')
_TOOLBOX_FIELD = re.compile(r"\\(?:_sh|lx)\s")


class Format(NamedTuple):
    module: str
    recognises: Callable[[str, StrPath], object]  # given the start of the text, and the path

    def read(self, listing: Listing) -> None:
        """Import the module only now, because some formats' libraries are slow to load."""
        import_module(f"{__package__}.{self.module}").read(listing)


def _is_toolbox(head: str, _: StrPath) -> bool:
    """Whether the first lines are fields, of which one is Toolbox's own or a headword."""
    lines = [line.strip() for line in head.split("\n")[:HEAD_ROWS] if line.strip()]
    fields = sum(line.startswith("\\") for line in lines)
    return 2 * fields > len(lines) and any(map(_TOOLBOX_FIELD.match, lines))


# The first that recognises a file reads it.
FORMATS = {
    "lift": Format("lift", lambda head, _: _XML_START.match(head)),
    "json": Format("json_words", lambda head, _: _JSON_START.match(head)),
    "toolbox": Format("toolbox", _is_toolbox),
    "conllu": Format("conllu", looks_like_conllu),
    "table": Format("tables.word_list", lambda head, _: True),
}


def format_of(path: StrPath, encoding: str | None) -> str:
    """A pipe cannot be looked at first, so it is taken to hold a table."""
    if not Path(path).is_file() or is_workbook(path):
        return "table"
    head = next(read_blocks(path, encoding), "")
    return next(name for name, row in FORMATS.items() if row.recognises(head, path))
