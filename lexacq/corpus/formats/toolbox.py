"""Backslash-marked texts, and the examples in a Toolbox dictionary."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from lexacq.corpus import backslash
from lexacq.corpus.documents import OWN_EXAMPLE, Document, Record
from lexacq.corpus.formats import fields

_SAMPLED = 20_000  # fields, since a dictionary's first entries may have no examples
_TEXT = "tx", "t", "text", "txt", "trs", "xv"
_REFERENCES = "ref", "lx"
# An interlinear sentence is wrapped over several text lines, up to its free translation.
_TRANSLATIONS = "ft", "f", "l", "fte", "ftn", "tr"


def read(document: Document) -> Iterator[Record]:
    found = backslash.fields(document.lines())
    head = list(islice(found, _SAMPLED))
    markers = dict.fromkeys(field.marker for field in head if field.value)
    if document.field:
        bare = replace(document, field=document.field.replace("\\", ""))
        chosen = fields.named(bare, markers, "marker")
    else:
        usual = [m for m in markers if m in _TEXT and ("lx" not in markers or m == "xv")]
        chosen = fields.only(usual, markers, document, "marker")
    runs_on = "lx" not in markers and not markers.keys().isdisjoint(("ref", *_TRANSLATIONS))
    label, is_own = "", False
    for marker, value, _ in chain(head, found):
        if marker in _REFERENCES:
            label = value
        if marker in _REFERENCES or marker in _TRANSLATIONS or marker == "id":
            yield Record("", "")
        if marker in chosen and value and not is_own:
            yield Record(label, value, " " if runs_on else "\n")
        is_own = (marker, value) == ("rf", OWN_EXAMPLE)
