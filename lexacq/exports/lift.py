"""LIFT 0.13, for FieldWorks and WeSay, with guesses marked so that they never return as seeds."""

import re
import uuid
from html import escape
from typing import IO

from lexacq import __version__
from lexacq.corpus import clean_word
from lexacq.errors import InputError
from lexacq.exports.xml_text import obstacle as obstacle
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TokenizerSettings
from lexacq.seeds.lift import GUESS
from lexacq.seeds.tag_cells import tag_of_name

# GUIDs are hashes of the language, word and tag under this name, so a second import updates the
# first. It must never change.
NAMESPACE = uuid.UUID("6f1c1d0e-5b7a-4c39-9a52-3e8d47b0a6c1")
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*")


def _guid(*names: str) -> str:
    return str(uuid.uuid5(NAMESPACE, "\t".join(names)))


def _form(lang: str, text: str) -> str:
    return f'<form lang="{lang}"><text>{escape(text)}</text></form>'


def _entry(word: str, entry: Entry, lang: str, names: dict[str, str]) -> str:
    guid = _guid(lang, word)
    xml = (
        f'<entry id="{escape(word)}_{guid}" guid="{guid}">'
        f'<lexical-unit>{_form(lang, word)}</lexical-unit><trait name="morph-type" value="stem"/>'
    )
    for tag in entry.tags:
        name = names.get(tag, tag)
        xml += f'<sense id="{_guid(lang, word, tag)}"><grammatical-info value="{escape(name)}"/>'
        if entry.source == "inferred":
            mark = f"{GUESS}: {name} ({entry.confidence:.0%} sure)"
            xml += f'<note type="source">{_form("en", mark)}</note>'
        xml += "</sense>"
    return f"{xml}</entry>\n"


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
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write(f'<lift version="0.13" producer="lexacq {__version__}">\n'.encode())
    file.writelines(_entry(word, entry, lang, names).encode() for word, entry in lexicon.items())
    file.write(b"</lift>\n")
