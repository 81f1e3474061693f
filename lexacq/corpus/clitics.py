"""Seed forms with an apostrophe or a hyphen at an edge, such as `il-`, `'r` and `'yan`."""

import re
from collections.abc import Iterable

from lexacq.spelling import APOSTROPHES, fold

HYPHENS = "-‐‑"
MARKS = APOSTROPHES + HYPHENS
_MARK = re.compile(f"([{re.escape(MARKS)}])")
# Unicode's letters for the glottal stop. A seed that uses them lists words, and not clitics:
# Hawaiian ʻi must not be cut from Hawaiʻi.
_GLOTTAL_LETTERS = "ʼʻ"


def has_mark(word: str) -> bool:
    """Tell whether there is an apostrophe or a hyphen anywhere in `word`."""
    return _MARK.search(word) is not None


def _key(parts: Iterable[str]) -> str:
    return fold("".join(parts)).replace("‐", "-").replace("‑", "-")


class Clitics:
    """Finds listed forms in a word, in any letter case and with any apostrophe."""

    def __init__(self, forms: tuple[str, ...], word_chars: str) -> None:
        self._punctuation = set(MARKS) - set(_GLOTTAL_LETTERS + word_chars)
        self._forms = {_key(form) for form in forms}
        self._before = {_key(form) for form in forms if form[-1] in self._punctuation}
        self._after = {_key(form) for form in forms if form[0] in self._punctuation}
        self._most_parts = max(len(_MARK.split(form)) for form in forms)

    def split(self, span: str) -> list[str]:
        """Cut a word, taken with any mark beside it, into clitics, host and punctuation."""
        parts = [part for part in _MARK.split(span) if part]
        front: list[str] = []
        back: list[str] = []
        while len(parts) > 1 and not self._is_listed(parts, self._forms):
            if size := self._front_size(parts):
                front.append("".join(parts[:size]))
                del parts[:size]
            elif size := self._back_size(parts):
                back.append("".join(parts[-size:]))
                del parts[-size:]
            else:
                break
        return [*front, "".join(parts), *reversed(back)]

    def _is_listed(self, parts: list[str], forms: set[str]) -> bool:
        return len(parts) <= self._most_parts and _key(parts) in forms

    def _sizes(self, parts: list[str]) -> range:
        return range(min(len(parts) - 1, self._most_parts), 1, -1)

    def _front_size(self, parts: list[str]) -> int:
        """Return how many parts make a token at the front: a clitic, a loose mark, or none."""
        heads = [parts[:size] for size in self._sizes(parts)]
        loose = parts[0] in self._punctuation and not any(_key(h) in self._forms for h in heads)
        return next((len(head) for head in heads if _key(head) in self._before), int(loose))

    def _back_size(self, parts: list[str]) -> int:
        tails = [parts[-size:] for size in self._sizes(parts)]
        loose = parts[-1] in self._punctuation and not any(_key(t) in self._forms for t in tails)
        return next((len(tail) for tail in tails if _key(tail) in self._after), int(loose))
