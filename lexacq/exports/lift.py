"""LIFT 0.13, for FieldWorks and WeSay, with guesses marked so that they never return as seeds."""

import re
import uuid
from collections.abc import Iterator
from html import escape
from typing import IO

from lexacq import __version__
from lexacq.corpus.documents import OWN_EXAMPLE
from lexacq.errors import InputError
from lexacq.exports.proposals import HELD, Plan, Proposal
from lexacq.exports.xml_text import UNWRITABLE
from lexacq.exports.xml_text import obstacle as obstacle
from lexacq.lexicon import Lexicon

# GUIDs are hashes of the language and headword under this name, so a second import updates the
# first. It must never change.
NAMESPACE = uuid.UUID("6f1c1d0e-5b7a-4c39-9a52-3e8d47b0a6c1")
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*")
# FieldWorks updates a field of whole numbers with no conflict, and can sort by it.
FREQUENCY, CONFIDENCE = "lexacq frequency", "lexacq confidence"
_FIELDS = {
    FREQUENCY: "How often the entry's forms occur in the text.",
    CONFIDENCE: "The chance, in percent, that the guessed category is right.",
}
_NAMELESS = "their entries or senses have no id, so an import would double them"


def _guid(*names: str) -> str:
    return str(uuid.uuid5(NAMESPACE, "\t".join(names)))


def _form(lang: str, text: str) -> str:
    return f'<form lang="{lang}"><text>{escape(UNWRITABLE.sub(" ", text))}</text></form>'


def _header() -> str:
    kind = _form("qaa-x-spec", "Class=LexEntry; Type=Integer")
    fields = (
        f'<field tag="{tag}">{_form("en", use)}{kind}</field>' for tag, use in _FIELDS.items()
    )
    return f"<header><fields>{''.join(fields)}</fields></header>\n"


def _senses(proposal: Proposal, lang: str) -> Iterator[str]:
    """An id tells a sense's place and not its category, so a changed guess replaces the old."""
    entry, names = proposal.entry, proposal.categories
    senses = list(entry.senses) if entry else []
    if not proposal.is_ours:  # each of the user's senses lacks a category
        names += names[:1] * (len(senses) - len(names))
    owner = entry.text if entry and not entry.proposed else f"{lang}\t{proposal.word}"
    senses += [(_guid(owner, "sense", str(n)), "source") for n in range(len(senses), len(names))]
    for place, (name, (sense, note)) in enumerate(zip(names, senses, strict=False)):
        yield f'<sense id="{escape(sense)}"><grammatical-info value="{escape(name)}"/>'
        if proposal.example and place == 0:
            yield f'<example source="{OWN_EXAMPLE}">{_form(lang, proposal.example)}</example>'
        kind = f' type="{escape(note)}"' if note else ""
        yield f"<note{kind}>{_form('en', proposal.note)}</note></sense>"


def _entry(proposal: Proposal, lang: str) -> Iterator[str]:
    """What an import does not mention, FieldWorks leaves as it is."""
    word = proposal.word
    if proposal.entry:
        yield proposal.entry.text.removesuffix("</entry>")
    else:
        yield f'<entry id="{escape(word)}_{(guid := _guid(lang, word))}" guid="{guid}">'
        yield f"<lexical-unit>{_form(lang, word)}</lexical-unit>"
        yield f'<trait name="morph-type" value="{"phrase" if " " in word else "stem"}"/>'
    if proposal.is_ours:
        percent = 100 if proposal.confidence is None else round(100 * proposal.confidence)
        yield f'<trait name="{FREQUENCY}" value="{proposal.count}"/>'
        yield f'<trait name="{CONFIDENCE}" value="{percent}"/>'
    yield from (f"<variant>{_form(lang, form)}</variant>" for form in proposal.forms)
    yield from _senses(proposal, lang)
    yield "</entry>\n"


def _refusal(proposal: Proposal, taken: set[str], lang: str) -> str | None:
    """Why FieldWorks would not merge this as it is meant."""
    if not (entry := proposal.entry):
        # Someone has respelt or deleted the entry since, and must not be overruled.
        return HELD if _guid(lang, proposal.word) in taken else None
    is_named = not entry.text.startswith("<entry>") and all(sense for sense, _ in entry.senses)
    return None if is_named else _NAMELESS


def make_plan(lexicon: Lexicon, *, lang: str | None) -> Plan:
    plan = Plan(lexicon, "lift")
    if not (lang := lang or plan.target.lang):
        remedy = "Give the code of the words' writing system, as in --lang seh."
        raise InputError("The format lift needs --lang, since the lexicon names none.", remedy)
    if not LANGUAGE_TAG.fullmatch(lang):
        remedy = "Give the code of the vernacular writing system, such as seh or qaa-x-abc."
        raise InputError(f"--lang cannot be {lang!r}.", remedy)
    proposals, taken = [], set(plan.target.guids)
    for proposal in plan.proposals:
        if reason := _refusal(proposal, taken, lang):
            plan.left_out |= dict.fromkeys(proposal.words, reason)
        else:
            proposals.append(proposal)
    plan.proposals = proposals
    return plan


def write(lexicon: Lexicon, file: IO[bytes], *, lang: str | None, plan: Plan | None = None) -> int:
    """Write an entry for each new lemma, and a category for each entry that has none."""
    plan = plan or make_plan(lexicon, lang=lang)
    proposals, lang = list(plan.illustrated(lexicon.origin.examples)), lang or plan.target.lang
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write(f'<lift version="0.13" producer="lexacq {__version__}">\n{_header()}'.encode())
    file.writelines("".join(_entry(proposal, lang)).encode() for proposal in proposals)
    file.write(b"</lift>\n")
    return len(proposals)
