"""The text that lexacq refuses: too large for it, or not divided into words."""

import numpy as np
import regex

from lexacq.corpus.decoding import to_units
from lexacq.corpus.sources import Text
from lexacq.errors import InputError

# The longest real words have under 200 letters, and web addresses seldom pass 2,000.
MAX_TOKEN_LENGTH = 10_000
# Three times the word types of 100 million tokens, and reached within 2 GB.
MAX_WORDS = 3_000_000
# Of all the different words together: twice what that many real words have.
MAX_CHARACTERS = 60_000_000

# Runs longer than nearly any word of the scripts that are written without spaces.
_PHRASE = regex.compile(
    r"[\p{Line_Break=Complex_Context}\p{Javanese}\p{Balinese}]{16,}"
    r"|[\u0f0b\u0f0c\u0f40-\u0fbc]{24,}"
    r"|[\p{Han}\p{Hiragana}\p{Yi}]{6,}"
)
# Where those scripts lie in UTF-16, so that only they need the slower search above.
_EASTERN = (0x0E00, 0x109F), (0x1780, 0x1B7F), (0x2E80, 0xABFF), (0xD840, 0xD8BF)
# Unspaced text has most of its characters in such runs; spaced text a few in a hundred.
_MAX_PHRASE_SHARE = 1 / 3
_ONE_LONG_WORD = 40  # characters, which prove nothing


class Inspector:
    """Watches one text go by, a block at a time."""

    def __init__(self, text: Text, spaces: str) -> None:
        # A zero-width space that the tokenizer does not cut at divides no words.
        self._ignored = "" if "\u200b" in spaces else "\u200b"
        self._text = text
        self._line = 1
        self._characters = 0
        self._in_phrases = 0

    def check(self, block: str, new_chunks: str, longest: list[str]) -> None:
        """Refuse `block` if it is not divided into words. Any fault shows in a new chunk."""
        self._characters += len(block)
        if not self._text.tokenised and self._phrase_characters(new_chunks):
            self._in_phrases += self._phrase_characters(block)
        if self._in_phrases > max(_ONE_LONG_WORD, _MAX_PHRASE_SHARE * self._characters):
            raise InputError(
                "The text has no spaces between its words, so whole phrases would be taken for "
                "words.",
                "Put spaces in with a word segmenter for its language.",
                self._text.name,
            )
        if chunk := next((chunk for chunk in longest if len(chunk) > MAX_TOKEN_LENGTH), None):
            line = self._line + block.count("\n", 0, block.find(chunk))
            raise InputError(
                f"{chunk[:20]!r}... runs for more than {MAX_TOKEN_LENGTH:,} characters "
                "with no space, which is the limit for a token.",
                "Remove it, or put spaces between its words.",
                self._text.name,
                None if self._text.tokenised else line,
            )
        self._line += block.count("\n")

    def _phrase_characters(self, text: str) -> int:
        if text.isascii():
            return 0
        units = to_units(text.replace(self._ignored, ""))
        kept = np.any([(first <= units) & (units <= last) for first, last in _EASTERN], axis=0)
        kept[1:] |= kept[:-1]  # with what ends each run, or completes a surrogate pair
        return sum(map(len, _PHRASE.findall(str(units[kept].data, "utf-16-le", "replace"))))


def check_vocabulary(words: int, characters: int, name: str | None) -> None:
    """Refuse a vocabulary that has grown too large while the text called `name` was read."""
    if words > MAX_WORDS:
        problem = f"The corpus has more than {MAX_WORDS:,} different words"
    elif characters > MAX_CHARACTERS:
        problem = f"The corpus's different words have more than {MAX_CHARACTERS:,} characters"
    else:
        return
    remedy = "Use a part of it, or remove what is not running text."
    raise InputError(f"{problem}, which is the limit.", remedy, name)
