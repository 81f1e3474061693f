"""A Toolbox dictionary with MDF's markers, with guesses marked so that they never return as seeds.

Toolbox knows a record by its headword alone, so one that the dictionary has is written out whole.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO

from lexacq.corpus.backslash import Field, fields
from lexacq.corpus.documents import OWN_EXAMPLE
from lexacq.exports.proposals import Plan, Proposal
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.dictionaries.articles import sense
from lexacq.seeds.dictionaries.toolbox import headword, sections

HEADER = "\\_sh v3.0  400  MDF 4.0"
FREQUENCY, CONFIDENCE = "freq", "conf"
_NAMES_THE_ENTRY = frozenset(("lx", "se", "hm", "lc", "ph"))  # MDF puts these before \ps


def obstacle(word: str, entry: Entry) -> str | None:
    if any(text.split() != text.split(" ") or "\\" in text for text in (word, entry.lemma or word)):
        return "a field cannot hold a backslash, a tab or a line end"
    if any(separator in tag for tag in entry.tags for separator in ",;\\"):
        return "a category cannot hold a comma, semicolon or backslash (rename it with --tag-map)"
    return None


def _category(proposal: Proposal) -> list[str]:
    return [f"\\ps {', '.join(proposal.categories)}", f"\\nt {proposal.note}"]


def _evidence(proposal: Proposal) -> Iterator[str]:
    if not proposal.is_ours:
        return
    if proposal.example:
        yield from (f"\\rf {OWN_EXAMPLE}", f"\\xv {proposal.example}")
    yield from (f"\\va {form}" for form in proposal.forms)
    yield f"\\{FREQUENCY} {proposal.count}"
    if proposal.confidence is not None:
        yield f"\\{CONFIDENCE} {proposal.confidence:.0%}"


def _is_outdated(field: Field, proposal: Proposal) -> bool:
    if field.marker == "nt":
        return bool(sense("", field.value).guess)
    return field.marker == "ps" or (proposal.is_ours and field.marker in (FREQUENCY, CONFIDENCE))


def _updated(record: str, proposals: Sequence[Proposal]) -> list[str]:
    """The record's own lines, with the categories of its open entry and subentries filled in."""
    lines = record.split("\n")
    found = list(fields(lines))
    ends = [field.line - 1 for field in found[1:]] + [len(lines)]
    written = {field: lines[field.line - 1 : end] for field, end in zip(found, ends, strict=True)}
    by_word = {proposal.word: proposal for proposal in proposals}
    for section in sections(found, "se"):
        categories = [field for field in section if field.marker == "ps"]
        is_marked = any(sense("", field.value).guess for field in section)
        proposal = by_word.get(headword(section))
        if not proposal or (any(field.value for field in categories) and not is_marked):
            continue
        for field in section:
            if _is_outdated(field, proposal):
                written[field] = _category(proposal) if field in categories else []
        if not categories:
            naming = [field for field in section if field.marker in _NAMES_THE_ENTRY]
            written[naming[-1]] += _category(proposal)
        written[section[-1]] += _evidence(proposal)
    return [line for own in written.values() for line in own]


def make_plan(lexicon: Lexicon) -> Plan:
    return Plan(lexicon, "toolbox")


def write(lexicon: Lexicon, file: IO[bytes], *, plan: Plan) -> int:
    """Write the dictionary's records that have changed, and a record for each new lemma."""
    changed, new = defaultdict(list), []
    for proposal in plan.illustrated(lexicon.origin.examples):
        if proposal.entry:
            changed[proposal.entry.text].append(proposal)
        else:
            new.append([f"\\lx {proposal.word}", *_category(proposal), *_evidence(proposal)])
    records = [*(_updated(record, proposals) for record, proposals in changed.items()), *new]
    file.write(f"{HEADER}\n".encode())
    file.writelines("\n".join(["", *record, ""]).encode() for record in records)
    return len(records)
