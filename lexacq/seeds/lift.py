"""Reading LIFT, the dictionary format of FieldWorks and WeSay."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from unicodedata import normalize

from lxml import etree
from xopen import xopen

from lexacq.errors import InputError, StrPath
from lexacq.lexicon import Origin
from lexacq.seeds.listing import Listing
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

# Begins the source note of a guessed sense, a standard field that editors can show and export.
GUESS = "lexacq guess"
MARK = re.compile(rf"{GUESS}: (.{{1,200}}?) \(\d+ ?% sure\)")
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
        if text := _plain("".join(form.xpath("text//text()"))):
            forms[form.get("lang", "")] = text
    return forms


class _Sense(NamedTuple):
    category: str
    guess: str | None  # the category that lexacq's mark names, which a correction leaves behind


def _plain(text: str) -> str:
    return normalize("NFC", " ".join(text.split()))


def _senses(entry: Any) -> list[_Sense]:
    senses = []
    for sense in entry.xpath("sense | sense//subsense"):
        mark = MARK.search(_plain(" ".join(sense.xpath("note//text()"))))
        for name in sense.xpath("grammatical-info/@value"):
            senses.append(_Sense(_plain(name), mark[1] if mark else None))
    return senses


def _unchecked(senses: Iterable[_Sense]) -> set[_Sense]:
    """The senses that are still our guesses, though their category may have been renamed."""
    counts = Counter(sense for sense in senses if sense.guess)
    outcomes = Counter(sense.guess for sense in counts)
    return {
        sense
        for sense, count in counts.items()
        if sense.category.casefold() == str(sense.guess).casefold()
        # Every such guess has changed alike, and to a name that was never guessed.
        or (count > 1 and outcomes[sense.guess] == 1 and sense.category not in outcomes)
    }


def read(listing: Listing) -> None:
    """Read the words and categories of a dictionary, in its main writing system."""
    path = listing.path
    records = [
        (
            _forms(entry),
            "".join(entry.xpath("trait[@name='morph-type']/@value")),
            {"line": entry.sourceline, "time": entry.get("dateModified", "")},
            _senses(entry),
        )
        for entry in _elements(path)
        if not entry.get("dateDeleted")
    ]
    langs = Counter(lang for forms, *_ in records for lang in forms)
    main = max(langs, key=lambda lang: ("fonipa" not in lang, langs[lang]), default="")
    if len(langs) > 1:
        logger.warning("%s: of the writing systems %s, read “%s”.", path, some(langs), main)
    headwords = []
    guesses = _unchecked(sense for *_, senses in records for sense in senses)
    for forms, morph_type, said, senses in records:
        given = [sense.category for sense in senses if sense not in guesses]
        if not (word := forms.get(main)):
            listing.skipped["entries in other writing systems"] += forms.values()
        elif NOT_WORDS.search(morph_type):
            listing.skipped["affixes and phrases"].append(word)
        elif senses and not given:
            listing.skipped["lexacq's own guesses"].append(word)
        else:
            listing.add_categories(word, given, headword=True, **said)
            headwords.append(word)
    listing.origin = Origin(lift_words=tuple(dict.fromkeys(headwords)))
