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
from lexacq.corpus.workbook import is_workbook
from lexacq.errors import InputError, StrPath
from lexacq.seeds import dictionaries
from lexacq.seeds.listing import Listing
from lexacq.seeds.tables.rows import HEAD_ROWS, joining_mark
from lexacq.seeds.tagged_tables import repeats_itself

_XML_START = re.compile(r"\s*<(?:\?xml|html[\s>]|!DOCTYPE|!--)", re.IGNORECASE)
# Below a comment or a code fence, JSON is still no table.
_JSON_START = re.compile(
    r'(?:\s*(?:```|//|# ).*\n)*+\s*(?:\[\s*)?[{[]\s*"(?:[^"\\\t]|\\.)++"\s*[:,]'
)


class Format(NamedTuple):
    module: str
    recognises: Callable[[str, StrPath], object]  # given the start of the text, and the path

    def read(self, listing: Listing) -> None:
        """Import the module only now, because some formats' libraries are slow to load."""
        import_module(f"{__package__}.{self.module}").read(listing)


def first_lines(head: str) -> list[str]:
    lines = head.split("\n", HEAD_ROWS)
    return [line for line in lines[:-1] or lines if line.strip()]  # the last may be cut short


def _is_flextext(head: str, _: StrPath) -> bool:
    return head.lstrip().startswith("<") and "<interlinear-text" in head


def _is_joined_text(head: str, _: StrPath) -> bool:
    """Sentences of `word/TAG`. With a word to a line, or as `word|TAG`, it may be a list."""
    lines = first_lines(head)
    if not (mark := joining_mark(lines)):
        return False
    sentences = [[item.rpartition(mark)[::2] for item in line.split()] for line in lines]
    has_sentences = any(len(dict(pairs)) > 1 for pairs in sentences)
    pairs = [pair for sentence in sentences for pair in sentence]
    return all(map(all, pairs)) and has_sentences and (mark == "/" or repeats_itself(pairs))


# The first that recognises a file reads it.
FORMATS = {
    "flextext": Format("tagged_seed", _is_flextext),
    "lift": Format("dictionaries.lift", dictionaries.is_lift),
    "dix": Format("dictionaries.dix", dictionaries.is_dix),
    "json": Format("json_words", lambda head, _: _JSON_START.match(head)),
    "toolbox": Format("dictionaries.toolbox", dictionaries.is_toolbox),
    "conllu": Format("tagged_seed", looks_like_conllu),
    "lt-expand": Format("dictionaries.apertium", dictionaries.is_expanded_dix),
    "tagged": Format("tagged_seed", _is_joined_text),
    "table": Format("tables.word_list", lambda head, _: True),
    "plain": Format("plain", lambda head, _: False),
}


def recognise(head: str, path: StrPath) -> str:
    found = next(name for name, row in FORMATS.items() if row.recognises(head, path))
    if found in ("tagged", "table") and _XML_START.match(head):
        problem = "This markup is not LIFT, a .flextext or an Apertium dictionary."
        raise InputError(problem, "Save its words and tags as a table.", path)
    return found


def format_of(path: StrPath, encoding: str | None) -> str:
    """A pipe cannot be looked at first, so it is taken to hold a table."""
    if Path(path).is_dir() or is_workbook(path):
        return "lift" if dictionaries.is_lift("", path) else "table"
    if not Path(path).is_file():
        return "table"
    return recognise(next(read_blocks(path, encoding), ""), path)


def read_file(listing: Listing) -> None:
    """Fill `listing` from its file, in the format that it names or else the one recognised."""
    if listing.format not in (None, *FORMATS):
        problem = f"--seed-format cannot be {listing.format!r}."
        raise InputError(problem, f"Use {', '.join(sorted(FORMATS))}.")
    name = listing.format or format_of(listing.path, listing.encoding)
    if name == "flextext":
        listing.format = name  # its tags may be abbreviations of the other seeds'
    FORMATS[name].read(listing)
