"""Which of a file's fields, columns, tiers or markers holds its text."""

import html
import re
from collections.abc import Collection, Mapping, Sequence

from lexacq.corpus.documents import Document, NotTextError

SAMPLED = 200  # records show what each field holds
_NAMES_SHOWN = 30
# The conventional names, in two ranks. Primary_Text is CLDF's.
_CONVENTIONAL = (
    {"text", "primarytext", "tx", "txt", "texte", "texto", "teks"},
    {
        *("sentence", "sentences", "transcription", "transcript", "utterance", "utterances"),
        *("content", "body", "vernacular", "versetext", "trs", "orthography", "orth"),
    },
    {"tokens"},
)
_ABOUT_THE_TEXT = re.compile(
    r"transl|tradu|gloss|free|defin|meaning|descri|comment|note|remark|analy[sz]ed|morph"
    r"|licen[cs]e|copyright|^(?:ft|ge|gl|gls|mb|ps|nt|tags?|pos|labels?)$"
)
_LABEL = re.compile(r"^(?:id|ref|lang|speaker|author|date|time|url|title|name|file|path)|id$")
_CODE = re.compile(r"\S*[\d/_]\S*|[\W\d]*")
_HTML_LINE_END = re.compile(r"</?(?:p|br|div|li|[uo]l|h[1-6]|t[rdh]|table)(?:[\s/][^<>]*)?>", re.I)
_HTML_TAG = re.compile(r"</?(?:[abiu]|em|strong|span|font|su[bp]|img)(?:[\s/][^<>]*)?>", re.I)
_ENTITY = re.compile(r"&#?\w{2,8};")


def without_html(text: str) -> str:
    """Remove what scraping leaves in a field: the common tags, and entities."""
    if "<" in text:
        text = _HTML_TAG.sub("", _HTML_LINE_END.sub("\n", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def plain_name(name: str) -> str:
    """A name without case, spacing or numbering. Of a nested field, it is the last part."""
    return re.sub(r"[\W\d_]", "", name.rstrip(".").rpartition(".")[2].lower())


def is_conventional(name: str) -> bool:
    return any(plain_name(name) in names for names in _CONVENTIONAL)


def is_about_the_text(name: str) -> bool:
    """Whether a field is named as a translation, a gloss or a note is."""
    return bool(_ABOUT_THE_TEXT.search(name.lower()))


def named(document: Document, names: Collection[str], noun: str) -> list[str]:
    """Return the fields that the user has named: one, or several with commas between them."""
    field = str(document.field)
    found = []
    for wanted in [field] if field in names else map(str.strip, field.split(",")):
        alike = [name for name in names if name.casefold() == wanted.casefold()]
        inner = [name for name in names if name.endswith(f".{wanted}")]
        if not (matches := [wanted] if wanted in names else alike or inner):
            raise _refusal(f"There is no {noun} called “{wanted}”. There are", names, document)
        found += matches
    return list(dict.fromkeys(found))


def choose(document: Document, samples: Mapping[str, Sequence[str]], noun: str) -> list[str]:
    """Return the named fields, or else the conventional one, or the only one that could be text."""
    if document.field:
        return named(document, samples, noun)
    filled = [name for name, values in samples.items() if any(values)]
    possible = [name for name in filled if not is_about_the_text(name)]
    ranks = ([name for name in possible if plain_name(name) in names] for names in _CONVENTIONAL)
    if found := next(filter(None, ranks), None):
        depth = min(name.count(".") for name in found)  # a quoted post has a text too
        return only([name for name in found if name.count(".") == depth], filled, document, noun)
    found = [n for n in possible if not _LABEL.search(plain_name(n)) and _varies(samples[n])]
    has_prose = any(_is_prose(samples[name]) for name in found)
    return only(found if has_prose else [], filled, document, noun)


def only(found: list[str], every: Collection[str], document: Document, noun: str) -> list[str]:
    """Refuse to guess among several fields, or where none is likely."""
    if len(found) > 1:
        raise _refusal(f"More than one {noun} could be the text:", found, document)
    if not found:
        raise _refusal(f"No {noun} is known to hold running text. There are", every, document)
    return found


def _varies(values: Sequence[str]) -> bool:
    """Whether a field holds words, and is neither a code nor one of a few labels."""
    words = [value for value in values if not _CODE.fullmatch(value)]
    is_label = len(words) > 1 and 2 * len(set(words)) <= len(words) and not _is_prose(words)
    return 2 * len(words) > sum(map(bool, values)) and not is_label


def _is_prose(values: Sequence[str]) -> bool:
    return 2 * sum(len(value.split(None, 1)) > 1 for value in values) >= sum(map(bool, values))


def _refusal(problem: str, names: Collection[str], document: Document) -> NotTextError:
    listed = ", ".join(f"“{name[:40]}”" for name in list(names)[:_NAMES_SHOWN]) or "none"
    more = " and more" if len(names) > _NAMES_SHOWN else ""
    remedy = "Name one with --text-field, or give another --corpus-format."
    return NotTextError(f"{problem} {listed}{more}.", remedy, document.name)
