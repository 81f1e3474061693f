"""LIFT 0.13, the dictionary format of FieldWorks and WeSay."""

import logging
import re
import uuid
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any
from unicodedata import normalize

from lxml import etree
from xopen import xopen

from lexacq import __version__
from lexacq.corpus import clean_word
from lexacq.errors import InputError, StrPath
from lexacq.formats.listing import Listing, some
from lexacq.formats.tag_cells import tag_of_name
from lexacq.formats.xml_text import obstacle as obstacle
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TokenizerSettings

logger = logging.getLogger(__name__)

# GUIDs are hashes of the language, word and tag under this name, so a second import updates the
# first. It must never change.
NAMESPACE = uuid.UUID("6f1c1d0e-5b7a-4c39-9a52-3e8d47b0a6c1")
# The source of a guessed sense: a field that FieldWorks shows, keeps and exports again.
GUESS = "lexacq guess"
NOT_WORDS = re.compile(r"fix|phrase")  # in FieldWorks' names of morph types
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*")


def _elements(path: StrPath) -> Iterator[Any]:
    """Each entry, freed once it has been used."""
    try:
        with xopen(path, "rb", threads=0) as file:
            events = etree.iterparse(file, events=("start", "end"), resolve_entities=False)
            _, root = next(events)
            dtd = root.getroottree().docinfo.internalDTD
            if dtd is not None and (dtd.entities() or dtd.system_url):
                problem = "This file declares XML entities, which are never expanded or fetched."
                raise InputError(problem, "Remove its DOCTYPE.", path)
            if root.tag != "lift":
                raise InputError("This is XML, but not LIFT.", "Export the lexicon as LIFT.", path)
            for event, element in events:
                if event == "end" and element.tag == "entry":
                    yield element
                    element.clear()
    except etree.XMLSyntaxError as error:
        problem = f"This XML is not well formed: {error.msg}."
        raise InputError(problem, "Export it again.", path, error.lineno) from None


def _forms(entry: Any) -> dict[str, str]:
    """The headword in each writing system. A lexical unit may be a bare root, unlike a citation."""
    forms = {}
    for form in (*entry.iterfind("lexical-unit/form"), *entry.iterfind("citation/form")):
        if text := " ".join("".join(form.xpath("text//text()")).split()):
            forms[form.get("lang", "")] = normalize("NFC", text)
    return forms


def _guid(*names: str) -> str:
    return str(uuid.uuid5(NAMESPACE, "\t".join(names)))


def _categories(entry: Any) -> tuple[list[str], list[str]]:
    """The categories that a person gave an entry, and those that are still our guesses."""
    given, guessed = [], []
    for sense in entry.xpath("sense | sense//subsense"):
        for name in sense.xpath("grammatical-info/@value"):
            name = normalize("NFC", name)
            # The mark names what was guessed, so that a category changed since is a correction.
            mark = f"{GUESS}: {' '.join(name.split())} ("
            notes = ("".join(note.itertext()) for note in sense.iterfind("note"))
            is_guess = any(mark in normalize("NFC", note) for note in notes)
            (guessed if is_guess else given).append(name)
    return given, guessed


def read_lift(path: StrPath) -> Lexicon:
    """Read the words and categories of a dictionary, in its main writing system."""
    records = [
        (
            _forms(entry),
            "".join(entry.xpath("trait[@name='morph-type']/@value")),
            *_categories(entry),
        )
        for entry in _elements(path)
        if not entry.get("dateDeleted")
    ]
    langs = Counter(lang for forms, *_ in records for lang in forms)
    main = max(langs, key=lambda lang: ("fonipa" not in lang, langs[lang]), default="")
    if len(langs) > 1:
        logger.warning("%s: of the writing systems %s, read “%s”.", path, some(langs), main)
    listing, headwords = Listing(path), {}
    for forms, morph_type, given, guessed in records:
        if not (word := forms.get(main)):
            listing.skipped["entries in other writing systems"] += forms.values()
        elif NOT_WORDS.search(morph_type):
            listing.skipped["affixes and phrases"].append(word)
        elif guessed and not given:
            listing.skipped["lexacq's own guesses"].append(word)
        else:
            listing.add_categories(word, given)
            headwords[word] = None
    return listing.finish(lift_words=headwords)


def _form(parent: Any, lang: str, text: str) -> None:
    etree.SubElement(etree.SubElement(parent, "form", lang=lang), "text").text = text


def _entry(word: str, entry: Entry, lang: str, names: dict[str, str]) -> Any:
    guid = _guid(lang, word)
    element = etree.Element("entry", id=f"{word}_{guid}", guid=guid)
    _form(etree.SubElement(element, "lexical-unit"), lang, word)
    etree.SubElement(element, "trait", name="morph-type", value="stem")
    for tag in entry.tags:
        name = names.get(tag, tag)
        sense = etree.SubElement(element, "sense", id=_guid(lang, word, tag))
        etree.SubElement(sense, "grammatical-info", value=name)
        if entry.source == "inferred":
            note = etree.SubElement(sense, "note", type="source")
            _form(note, "en", f"{GUESS}: {name} ({entry.confidence:.0%} sure)")
    return element


def held_already(lexicon: Lexicon) -> set[str]:
    """The words that came from LIFT, and would go back into it as duplicates."""
    tokenizer = lexicon.record.settings.tokenizer if lexicon.record else TokenizerSettings()
    return {clean_word(word, tokenizer) for word in lexicon.origin.lift_words}


def write(lexicon: Lexicon, file: IO[bytes], *, lang: str) -> None:
    """Write an entry for each word, with a sense for each tag."""
    if not LANGUAGE_TAG.fullmatch(lang):
        remedy = "Give the code of the vernacular writing system, such as seh or qaa-x-abc."
        raise InputError(f"--lang cannot be {lang!r}.", remedy)
    names = {tag_of_name(name): name for name in lexicon.origin.category_names}
    with etree.xmlfile(file, encoding="UTF-8") as xml:
        xml.write_declaration()
        with xml.element("lift", version="0.13", producer=f"lexacq {__version__}"):
            xml.write("\n")
            for word, entry in lexicon.items():
                xml.write(_entry(word, entry, lang, names), "\n")
    file.write(b"\n")
