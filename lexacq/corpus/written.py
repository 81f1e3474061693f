"""Sentences as they are written: tokens found again in the text that they were cut from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

import regex

from lexacq.corpus.sentence_ids import RECORD
from lexacq.corpus.tokenizers import UNSEEN, make_tokenizer
from lexacq.options import TokenizerSettings

_UNSEEN = regex.compile(f"(?:{UNSEEN})*+", regex.VERSION1)


class Written(NamedTuple):
    """A sentence, with all that is needed to write it out again. Everything is in NFC."""

    id: str
    words: list[str]  # as a lexicon spells them, with multiword tokens split
    forms: list[str]  # the tokens as written
    spaces: list[str]  # what follows each form, if anything; the last runs to the next sentence
    sizes: dict[int, int]  # how many words each multiword token has, by its place in `forms`

    @property
    def text(self) -> str:
        return "".join(map(str.__add__, self.forms[:-1], self.spaces)) + self.forms[-1]


class Aligner:
    """Keeps a text from when it is read until its sentences have been found in it."""

    def __init__(self, settings: TokenizerSettings) -> None:
        spaces = regex.escape(make_tokenizer(settings).spaces)
        self._gap = regex.compile(f"[{spaces}]|{UNSEEN}", regex.VERSION1).match
        self._unread: list[str] = []
        self._text, self._place = "", 0

    def watch(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            self._unread.append(block)
            yield block

    def align(
        self, sentences: Iterable[list[str]]
    ) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """Yield the tokens of each sentence, their forms, and what follows each."""
        last = None
        for tokens in sentences:
            forms, (before, *spaces) = self._find(tokens)
            if last:
                last[2].append(before)
                yield last
            last = tokens, forms, spaces
        if last:
            self._catch_up()
            last[2].append(_as_space(self._text[self._place :]))
            yield last

    def _catch_up(self) -> None:
        if self._unread:
            self._text = normalize("NFC", "".join([self._text[self._place :], *self._unread]))
            self._place = 0
            self._unread.clear()

    def _find(self, tokens: list[str]) -> tuple[list[str], list[str]]:
        """Return the forms of the next tokens, and what comes before each."""
        self._catch_up()
        text, place, forms = self._text, self._place, tokens
        gaps: list[str] = []
        for token in tokens:
            start = text.find(token, place, place + len(token) + 1)
            if start == place or (start > 0 and text[place] == " "):
                gaps.append("" if start == place else " ")
                place = start + len(token)
                continue
            start, end = self._search(token, place)
            if text[start:end] != token:
                forms = tokens.copy() if forms is tokens else forms
                forms[len(gaps)] = text[start:end]
            gaps.append(_as_space(text[place:start]))
            place = end
        self._place = place
        return forms, gaps

    def _search(self, token: str, start: int) -> tuple[int, int]:
        """Find a token that follows an unusual space, or has lost something unseen."""
        text = self._text
        while not text.startswith(token, start):
            if not (gap := self._gap(text, start)):
                break
            start = gap.end()
        else:
            return start, start + len(token)
        end, left = start, len(normalize("NFD", _UNSEEN.sub("", token)))
        while left > 0 and end < len(text):
            end = _UNSEEN.match(text, end).end() + 1
            left -= len(normalize("NFD", text[end - 1 : end]))
        return start, end


def _as_space(gap: str) -> str:
    return gap.replace(f" {RECORD}", " ").replace(f"\n{RECORD}", "\n").replace(RECORD, " ")
