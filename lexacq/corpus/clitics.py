"""Seed forms with an apostrophe or a hyphen at an edge, such as `il-`, `'r` and `'yan`."""

import re
from collections.abc import Iterable

from lexacq.corpus.seed_forms import marks_at
from lexacq.options import TokenizerSettings
from lexacq.support.spelling import APOSTROPHES, fold

HYPHENS = "-‐‑"
MARKS = APOSTROPHES + HYPHENS
_ANY_MARK = f"[{re.escape(MARKS)}]"
_APOSTROPHE_LETTERS = "ʼʻ"
# A turned comma before a vowel is the consonant okina: ‘i must not be cut from Hawai‘i.
_OKINA = "[‘ʻ][aeiouāēīōū]"
_CUT = re.compile(rf"(?!(?<=\w){_OKINA})({_ANY_MARK})", re.IGNORECASE)
_OPENS_ENCLITIC = re.compile(f"(?!{_OKINA}){_ANY_MARK}", re.IGNORECASE)

# A token with a mark, unless it is a web or mail address.
_MARKED_WORD = re.compile(rf"(?<!\S)(?=[^\s{re.escape(MARKS)}]*+\S)(?!www\.|\S*(?:@|://))\S+")

find_mark = re.compile(_ANY_MARK).search


def _key(parts: Iterable[str]) -> str:
    return fold("".join(parts)).replace("‐", "-").replace("‑", "-")


class Clitics:
    """Finds listed forms in a word, in any letter case and with any apostrophe."""

    def __init__(self, settings: TokenizerSettings) -> None:
        forms, word_chars = settings.clitics, settings.word_chars
        self._first, self._last = (marks_at(place, settings.letters) for place in (0, 2))
        self._punctuation = set(MARKS) - set(_APOSTROPHE_LETTERS + word_chars)
        self._forms = {_key(form) for form in forms}
        self._proclitics = {_key(form) for form in forms if form[-1] in self._punctuation}
        self._enclitics = {
            _key(form)
            for form in forms
            if _OPENS_ENCLITIC.match(form) and form[0] not in word_chars
        }
        self._most_parts = max(len(_CUT.split(form)) for form in forms)

    def split_all(self, tokens: str) -> str:
        """Put spaces between the clitics, hosts and loose marks of spaced `tokens`."""
        return _MARKED_WORD.sub(lambda span: " ".join(self._split(span[0])), tokens)

    def _split(self, span: str) -> list[str]:
        """Cut a word, taken with any mark beside it, into clitics, host and punctuation."""
        parts = [part for part in _CUT.split(span) if part]
        if all(part in MARKS for part in parts):
            return [span]
        front: list[str] = []
        back: list[str] = []
        while len(parts) > 1:
            if len(parts) <= self._most_parts and _key(parts) in self._forms:
                break
            sizes = range(min(len(parts) - 1, self._most_parts), 1, -1)
            heads = {_key(parts[:size]): size for size in sizes}
            tails = {_key(parts[-size:]): size for size in sizes}
            # A clitic is no host, so Hausa 'ya'ya is not 'ya twice.
            enclitics = self._enclitics if self._enclitics.isdisjoint(heads) else set()
            if size := self._token_size(parts[0], heads, self._proclitics, self._first):
                front.append("".join(parts[:size]))
                del parts[:size]
            elif size := self._token_size(parts[-1], tails, enclitics, self._last):
                back.append("".join(parts[-size:]))
                del parts[-size:]
            else:
                break
        return [*front, "".join(parts), *reversed(back)]

    def _token_size(
        self, outermost: str, ends: dict[str, int], clitics: set[str], letters: str
    ) -> int:
        """Return how many parts come off one end: the longest clitic, a loose mark, or none."""
        loose = outermost in self._punctuation - set(letters) and self._forms.isdisjoint(ends)
        return next((size for end, size in ends.items() if end in clitics), int(loose))
