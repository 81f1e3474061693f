"""FieldWorks' interlinear texts, and the examples in a LIFT dictionary."""

import re
from collections import Counter
from collections.abc import Iterator

from lexacq.corpus.documents import OWN_EXAMPLE, Document, NotTextError, Record
from lexacq.corpus.fieldworks import lift_forms, main_writing_system, phrases, writing_systems
from lexacq.corpus.formats import fields
from lexacq.corpus.safe_xml import elements

_MARK = re.compile(r"\.+|\S")  # FieldWorks keeps adjacent marks together, as in ,"


def read_texts(document: Document) -> Iterator[Record]:
    """The words stay as FieldWorks has divided them, if it has."""
    found = list(phrases(document.raw, document.shown))
    system = _writing_system(document, writing_systems(found))
    is_divided = all(phrase.words or not phrase.forms for phrase in found)
    for phrase in found:
        tokens = []
        for word in phrase.words:
            if word.is_punctuation:
                tokens += _MARK.findall(
                    word.forms.get(system) or next(iter(word.forms.values()), "")
                )
            elif system in word.forms:
                tokens.append(word.forms[system])
        yield Record(
            phrase.id, tokens if is_divided else phrase.forms.get(system) or " ".join(tokens)
        )


def read_examples(document: Document) -> Iterator[Record]:
    examples = []
    headwords = Counter[str]()
    for entry in elements(document.raw, document.shown, "lift", ["entry"]):
        if not entry.get("dateDeleted"):
            headword = lift_forms(entry.find("lexical-unit"))
            headwords.update(headword.keys())
            label = next(iter(headword.values()), "")
            examples += [
                (label, lift_forms(example))
                for example in entry.iter("example")
                if example.get("source") != OWN_EXAMPLE
            ]
    uses = Counter(system for _, forms in examples for system in forms)
    if not uses:
        remedy = "Give it as --seed, and running text as --corpus."
        raise NotTextError("This dictionary has no example sentences.", remedy, document.name)
    # A form in a system that no headword has is a translation, entered in the wrong place.
    system = _writing_system(document, uses if document.field else (headwords & uses) or uses)
    return (Record(label, forms[system]) for label, forms in examples if system in forms)


def _writing_system(document: Document, uses: Counter[str]) -> str:
    if document.field:
        return fields.named(document, uses, "writing system")[0]
    return main_writing_system(uses)
