"""Backslash-marked texts, and the examples in a Toolbox dictionary."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from lexacq.corpus import backslash
from lexacq.corpus.documents import OWN_EXAMPLE, Document, Record
from lexacq.corpus.formats import fields

_SAMPLED = 20_000  # fields, since a dictionary's first entries may have no examples
_TEXT = "tx", "t", "text", "txt", "trs", "xv"
_LABELS = "ref", "lx"
# An interlinear sentence is wrapped over several text lines, up to its free translation.
_ENDS = "ref", "ft", "f", "l", "fte", "ftn", "tr", "xe", "xn", "xr"
_STARTS = *_LABELS, "id", "se", "sn", "rf"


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
    end = "\n" if markers.keys().isdisjoint(_ENDS) else " "
    label, before = "", ""
    for field in chain(head, found):
        label = field.value if field.marker in _LABELS else label
        is_next_example = field.marker == "xv" and before == "xv"
        if field.marker in _ENDS or field.marker in _STARTS or is_next_example:
            yield Record("", "")
        if field.marker in chosen and field.value and before != OWN_EXAMPLE:
            yield Record(label, field.value, end)
        before = OWN_EXAMPLE if field[:2] == ("rf", OWN_EXAMPLE) else field.marker
