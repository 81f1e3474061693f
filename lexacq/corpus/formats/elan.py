"""ELAN's annotation files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lexacq.corpus.documents import Document, Record
from lexacq.corpus.formats import fields
from lexacq.corpus.safe_xml import elements

# A tier's name has its speaker in it: tx@A, or A_phrase-txt-seh if FieldWorks made it.
_SPEAKER = re.compile(r"@.*|^.*?[_-](?=phrase-|word-|morph-)")
_FIELDWORKS_TEXT = re.compile(r"(?:phrase|transcription)-txt", re.IGNORECASE)
_MOST_LEVELS = 100


class _Annotation(NamedTuple):
    id: str
    text: str
    slot: str  # its start, if it is aligned in time
    parent: str  # if it is not


class _Tier(NamedTuple):
    name: str
    type: str
    is_independent: bool
    annotations: list[_Annotation]


def read(document: Document) -> Iterator[Record]:
    """Every speaker's text is read, in order of time."""
    times, tiers, time = {}, [], 0
    for element in elements(
        document.raw, document.shown, "ANNOTATION_DOCUMENT", ["TIME_SLOT", "TIER"]
    ):
        if element.tag == "TIME_SLOT":
            value = element.get("TIME_VALUE", "")
            time = int(value[:18]) if value.isdecimal() else time
            times[element.get("TIME_SLOT_ID")] = time
            continue
        annotations = [
            _Annotation(
                one.get("ANNOTATION_ID", ""),
                " ".join((one.findtext("ANNOTATION_VALUE") or "").split()),
                one.get("TIME_SLOT_REF1", ""),
                one.get("ANNOTATION_REF", ""),
            )
            for one in element.iterfind("ANNOTATION/*")
        ]
        name, kind = element.get("TIER_ID", ""), element.get("LINGUISTIC_TYPE_REF", "")
        tiers.append(_Tier(name, kind, not element.get("PARENT_REF"), annotations))
    by_id = {one.id: one for tier in tiers for one in tier.annotations}

    def start(one: _Annotation) -> int:
        for _ in range(_MOST_LEVELS):
            if one.parent not in by_id:
                break
            one = by_id[one.parent]
        return times.get(one.slot, 0)

    filled = [tier for tier in tiers if any(one.text for one in tier.annotations)]
    found = [one for tier in _chosen(document, filled) for one in tier.annotations]
    # The words into which a tier divides one annotation are one sentence.
    for _, group in groupby(sorted(found, key=start), lambda one: one.parent or one.id):
        parts = list(group)
        yield Record(parts[0].id, " ".join(part.text for part in parts))


def _chosen(document: Document, tiers: list[_Tier]) -> list[_Tier]:
    kinds, types = defaultdict(list), defaultdict(list)
    for tier in tiers:
        kinds[_SPEAKER.sub("", tier.name)].append(tier)
        types[tier.type].append(tier)
    if document.field:
        known = types | kinds | {tier.name: [tier] for tier in tiers}
        names = {tier.name for n in fields.named(document, known, "tier") for tier in known[n]}
        return [tier for tier in tiers if tier.name in names]
    possible = [kind for kind in kinds if not fields.is_about_the_text(kind)]
    found = (
        [kind for kind in possible if fields.is_conventional(kind) or _FIELDWORKS_TEXT.search(kind)]
        or [kind for kind in possible if fields.is_conventional(kinds[kind][0].type)]
        or [kind for kind in possible if kinds[kind][0].is_independent and kind != "ref"]
    )
    return kinds[fields.only(found, kinds, document, "tier")[0]]
