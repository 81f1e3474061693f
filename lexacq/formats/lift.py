"""Reading LIFT, the dictionary format of FieldWorks and WeSay."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from lxml import etree
from xopen import xopen

from lexacq.errors import InputError, StrPath
from lexacq.formats.listing import Listing, some
from lexacq.lexicon import Lexicon

logger = logging.getLogger(__name__)

# Begins the source note of a guessed sense, a standard field that editors can show and export.
GUESS = "lexacq guess"
NOT_WORDS = re.compile(r"fix|phrase")  # in FieldWorks' names of morph types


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


def _categories(entry: Any) -> tuple[list[str], list[str]]:
    """The categories that a person gave an entry, and those that are still our guesses."""
    given: list[str] = []
    guessed: list[str] = []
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
    listing, headwords = Listing(path), []
    for forms, morph_type, given, guessed in records:
        if not (word := forms.get(main)):
            listing.skipped["entries in other writing systems"] += forms.values()
        elif NOT_WORDS.search(morph_type):
            listing.skipped["affixes and phrases"].append(word)
        elif guessed and not given:
            listing.skipped["lexacq's own guesses"].append(word)
        else:
            listing.add_categories(word, given)
            headwords.append(word)
    return listing.finish(lift_words=dict.fromkeys(headwords))
