"""Finding a word in a list, as written or in another spelling."""

from collections.abc import Sequence
from functools import cached_property
from unicodedata import is_normalized, normalize

from lexacq.corpus import clean_word
from lexacq.corpus.conllu import as_token
from lexacq.corpus.lookalikes import Spelling
from lexacq.options import TokenizerSettings

ABSENT = -1


class Index:
    """Numbers some words. `spelling` says which others are the same words."""

    def __init__(self, words: Sequence[str], tokenizer: TokenizerSettings, spelling: Spelling):
        self.words, self.tokenizer, self._spelling = words, tokenizer, spelling
        self._rows = {word: row for row, word in enumerate(words)}

    def find(self, word: str) -> int:
        """Return the word's place, or `ABSENT`. Letter case is kept where it can be."""
        if word in self._rows:
            return self._rows[word]
        row = self._variants.get(plain := self._spelling.plain(word), ABSENT)
        if row != ABSENT or plain.islower():
            return row
        return self._variants.get(self._spelling.fold(word), ABSENT)

    @cached_property
    def _variants(self) -> dict[str, int]:
        """Rows by simplified spelling. Earlier words win."""
        rows = [(spelt(word, self.tokenizer), row) for row, word in enumerate(self.words)][::-1]
        ways = self._spelling.fold, self._spelling.plain
        return {simplify(word): row for simplify in ways for word, row in rows}


def spelt(token: str, tokenizer: TokenizerSettings) -> str:
    """Spell a ready-made token as the tokenizer would."""
    if token.isalnum() and is_normalized("NFC", token):
        return token
    return clean_word(as_token(normalize("NFC", token)), tokenizer)
