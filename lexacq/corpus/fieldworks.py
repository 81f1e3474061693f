"""What FieldWorks exports: interlinear texts, and forms in several writing systems."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from unicodedata import normalize

from lexacq.corpus.safe_xml import elements
from lexacq.errors import StrPath


class Word(NamedTuple):
    forms: dict[str, str]  # by writing system
    category: str  # empty unless a person chose or approved it
    is_punctuation: bool
    line: int


class Phrase(NamedTuple):
    id: str  # the text's abbreviation or title, and the segment's number
    forms: dict[str, str]  # the whole of it as written, by writing system, if that was exported
    words: list[Word]


def main_writing_system(uses: Mapping[str, int]) -> str:
    """Return the most used writing system. IPA comes last, and recordings never count."""
    written = [
        name for name in uses if "-zxxx" not in name.lower() and "x-audio" not in name.lower()
    ]
    return max(written, key=lambda name: ("fonipa" not in name, uses[name]), default="")


def lift_forms(parent: Any) -> dict[str, str]:
    """Return the text of a LIFT element's forms, by writing system. `parent` may be None."""
    forms = () if parent is None else parent.iterchildren("form")
    texts = ((form.get("lang", ""), form.find("text")) for form in forms)
    return {system: plain for system, text in texts if text is not None and (plain := _plain(text))}


def phrases(blocks: Iterable[bytes], name: StrPath) -> Iterator[Phrase]:
    """Yield the phrases in the bytes of a .flextext file."""
    text, title, number = None, "", 0
    for phrase in elements(blocks, name, "document", ["phrase"]):
        if (current := next(phrase.iterancestors("interlinear-text"), phrase)) is not text:
            titles = _items(current, "title-abbreviation") or _items(current, "title")
            text, title, number = current, next(iter(titles.values()), ""), 0
        number += 1
        segment = next(iter(_items(phrase, "segnum").values()), str(number))
        words = [_word(word) for word in phrase.iterfind("words//word")]
        yield Phrase(f"{title}.{segment}".lstrip("."), _items(phrase, "txt"), words)


def writing_systems(found: Iterable[Phrase]) -> Counter[str]:
    """Count the words in each writing system, or the phrases where they are not divided."""
    parts = (forms for one in found for forms in [w.forms for w in one.words] or [one.forms])
    return Counter(system for forms in parts for system in forms)


def _word(word: Any) -> Word:
    forms = _items(word, "txt")
    # FieldWorks marks its own guesses as "guess", "guessByHumanApproved" and the like.
    chosen = word.xpath("item[@type='pos'][not(starts-with(@analysisStatus, 'guess'))]")
    category = _plain(chosen[0]) if chosen else ""
    return Word(forms or _items(word, "punct"), category, not forms, word.sourceline)


def _items(parent: Any, kind: str) -> dict[str, str]:
    items = (item for item in parent.iterchildren("item") if item.get("type") == kind)
    return {item.get("lang", ""): text for item in items if (text := _plain(item))}


def _plain(item: Any) -> str:
    return normalize("NFC", " ".join("".join(item.itertext()).split()))
