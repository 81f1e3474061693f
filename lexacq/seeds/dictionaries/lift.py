"""LIFT, the dictionary format of FieldWorks and WeSay."""

import re
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from lxml import etree

from lexacq.corpus.fieldworks import lift_forms
from lexacq.dictionary import Dictionary, OpenEntry
from lexacq.seeds.dictionaries import articles as said
from lexacq.seeds.dictionaries.articles import Article
from lexacq.seeds.dictionaries.lift_files import choose_writing_system, lift_entries
from lexacq.seeds.limits import require_few_rows
from lexacq.seeds.listing import Listing

# LIFT has no field for inflected forms, so projects make their own, and name it so.
_INFLECTED = re.compile(r"plur|singul|paradigm|inflect", re.IGNORECASE)
# A sense has one note of each type. FieldWorks shows and exports all of these.
NOTE_TYPES = ("source", "bibliography", "grammar", "discourse", "encyclopedic", "anthropology")
_HASHED_GUID = re.compile(r"\w{8}-\w{4}-5.*")  # FieldWorks makes random ones, of version 4

Spellings = dict[str, str]  # by writing system


@dataclass
class _Entry:
    """An entry in all its writing systems, since the one to read is known only at the end."""

    article: Article
    guid: str
    names: list[str]  # by which other entries may point to it
    variant_of: list[str]
    lexeme: Spellings
    citation: Spellings
    forms: list[Spellings]
    allomorphs: list[tuple[Spellings, bool]]  # and whether each is confined to an environment
    is_bound: bool  # then a hyphen is a marker, and not part of the spelling as in `il-`

    def spelt(self, lang: str) -> Article:
        """The headword is the citation form, if there is one: a lexeme may be a bare root."""
        article, lexeme = self.article, self._bare(self.lexeme.get(lang, ""))
        article.word = self._bare(self.citation.get(lang, "")) or lexeme
        is_root = lexeme not in ("", article.word)
        article.stems += [lexeme] * is_root
        for spellings, is_confined in self.allomorphs:
            forms = said.listed_forms(self._bare(spellings.get(lang, "")))
            if is_root and is_confined:
                article.stems += forms
            else:
                article.forms += [(form, ()) for form in forms]
        for spellings in self.forms:
            article.forms += [(form, ()) for form in said.listed_forms(spellings.get(lang, ""))]
        return article

    def _bare(self, word: str) -> str:
        return said.bare(word.strip("-") if self.is_bound else word)


def _text(element: Any) -> str:
    return "".join(piece for text in element.iter("text") for piece in text.itertext())


def _traits(element: Any) -> dict[str, str]:
    return {trait.get("name"): trait.get("value", "") for trait in element.iterchildren("trait")}


def _sense(element: Any) -> said.Sense:
    about = element.find("grammatical-info")
    notes = " ".join(map(_text, element.iterchildren("note")))
    return said.sense("" if about is None else about.get("value", ""), notes)


def _note_type(sense: Any) -> str:
    """The note that has lexacq's mark already, or else one that the user has not written in."""
    notes = {note.get("type", ""): _text(note) for note in sense.iterchildren("note")}
    marked = (kind for kind, text in notes.items() if said.sense("", text).guess)
    return next(marked, next((kind for kind in NOTE_TYPES if kind not in notes), ""))


def _outline(entry: Any) -> OpenEntry:
    """What identifies the entry. FieldWorks resets a homograph number that an import omits."""
    kept = {name: entry.get(name) for name in ("id", "guid", "order") if entry.get(name)}
    outline = etree.Element("entry", kept)
    for part in entry.xpath("lexical-unit | citation | trait[@name='morph-type']"):
        outline.append(copy := deepcopy(part))
        copy.tail = None
    # A later guess goes where the earlier is, though someone has put a sense before it.
    marked_first = sorted(entry.iterchildren("sense"), key=lambda sense: not _sense(sense).guess)
    senses = [(sense.get("id", ""), _note_type(sense)) for sense in marked_first]
    has_example = entry.find("sense/example/form") is not None
    text = etree.tostring(outline, encoding="unicode")
    return OpenEntry("", text=text, senses=tuple(senses), has_example=has_example)


def _entry(element: Any) -> _Entry:
    sense_elements = list(element.iter("sense", "subsense"))
    senses = list(map(_sense, sense_elements))
    morph_type = _traits(element).get("morph-type", "")
    article = Article("", senses, is_affix="fix" in morph_type, line=element.sourceline)
    article.time = element.get("dateModified", "")
    if all(one.guess or not one.category for one in senses):
        article.outline = _outline(element)
    # The same relation leads from a compound or a derivative to its parts.
    has_category = any(one.category for one in senses)
    variant_of = [
        relation.get("ref", "")
        for relation in element.iterfind("relation[@type='_component-lexeme']")
        if "variant-type" in (traits := _traits(relation))
        or not (has_category or "complex-form-type" in traits)
    ]
    guid = element.get("guid", "")
    fields = (f for holder in (element, *sense_elements) for f in holder.iterchildren("field"))
    return _Entry(
        article,
        guid,
        [guid, element.get("id", ""), *(sense.get("id", "") for sense in sense_elements)],
        variant_of,
        lift_forms(element.find("lexical-unit")),
        lift_forms(element.find("citation")),
        [lift_forms(field) for field in fields if _INFLECTED.search(field.get("type", ""))],
        [
            (lift_forms(variant), "environment" in traits)
            for variant in element.iterchildren("variant")
            if "fix" not in (traits := _traits(variant)).get("morph-type", "")
        ],
        morph_type.startswith("bound"),
    )


def read(listing: Listing) -> None:
    """Read a dictionary's headwords, forms and categories, in one writing system."""
    entries, deleted = [], []
    for element in lift_entries(listing.path):
        if element.get("dateDeleted"):
            deleted.append(element.get("guid", ""))
        else:
            entries.append(_entry(element))
            require_few_rows(len(entries), listing.path)
    langs = Counter(lang for entry in entries for lang in entry.lexeme | entry.citation)
    lang = choose_writing_system(langs, listing.writing_system, listing.path)
    named = {said.plain(name): entry.article for entry in entries for name in entry.names if name}
    for entry in entries:
        if not entry.spelt(lang).word:
            listing.skipped["entries in other writing systems"] += entry.lexeme.values()
        entry.article.main = [named[r] for r in map(said.plain, entry.variant_of) if r in named]
    guids = filter(_HASHED_GUID.fullmatch, [*(entry.guid for entry in entries), *deleted])
    about = Dictionary("lift", lang, guids=tuple(guids))
    said.add_articles(listing, [entry.article for entry in entries], about)
