"""Multiword tokens, such as Spanish `del`, which stands for the words `de` and `el`."""

from collections.abc import Iterable

from lexacq.corpus.tokenizers import CHUNK_END
from lexacq.support.spelling import APOSTROPHES


class Contractions:
    """Splits listed tokens into their words: as listed, with a capital, or all in capitals."""

    def __init__(self, listed: Iterable[tuple[str, ...]]) -> None:
        exact = {token: " ".join(words) for token, *words in listed}
        self._words = {
            case(_with_apostrophe(token, mark)): case(words)
            for case in (str.upper, _with_capital, str)
            for token, words in exact.items()
            for mark in APOSTROPHES
        } | exact

    def split_all(self, tokens: str) -> str:
        """Put their words in place of the multiword tokens among spaced `tokens`."""
        if not self._words:
            return tokens
        pieces = tokens.replace(CHUNK_END, f" {CHUNK_END} ").split(" ")
        return " ".join(map(self._words.get, pieces, pieces))

    def split(self, tokens: list[str]) -> tuple[list[str], dict[int, int]]:
        """Return the words of `tokens`, and how many each multiword token has, by its place."""
        if not self._words or self._words.keys().isdisjoint(tokens):
            return tokens, {}
        parts = [self._words.get(token, token).split(" ") for token in tokens]
        sizes = {place: len(words) for place, words in enumerate(parts) if len(words) > 1}
        return [word for words in parts for word in words], sizes


def _with_capital(text: str) -> str:
    return text[:1].title() + text[1:]


def _with_apostrophe(token: str, mark: str) -> str:
    return token.translate(dict.fromkeys(map(ord, APOSTROPHES), mark))
