"""Spellings that differ only in which of two look-alike letters was typed.

Unicode says which letters look alike (the confusables of UTS #39), and the text says whether its
language tells them apart: if not, the words with the rarer letter have twins with the other.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, product

import numpy as np
from numpy.typing import ArrayLike

from lexacq.support.spelling import APOSTROPHES, fold, plain_apostrophes

_WORDS_SEEN = 100_000  # the most frequent
_WORDS_TRIED = 50  # for each letter; a rarer word may lack its twin by chance
_LETTERS_TRIED = 400  # the commonest, which is more than any syllabary has
_MOST_RESPELLINGS = 64  # of one word
# A twin much rarer than its word is a slip, of which a large text has every kind.
_LEAST_TWIN_USES = 1 / 4
# Dot, diaeresis, ring, comma, cedilla, ogonek, vertical line and macron, which fonts blur.
_MARKS_BELOW = frozenset(chr(c) for c in range(0x323, 0x332) if not 0x32A <= c <= 0x330)
_ALPHABETIC = re.compile("[\u00c0-\u052f\u1e00-\u1fff]+")  # Latin, Greek and Cyrillic
_BEYOND = re.compile("[^\0-\u052f\u1e00-\u1fff\u2010-\u20ff]")  # those, with punctuation
_PRESENTATION = re.compile("[\ufb00-\ufeff\uff21-\uff5a]+")  # ligatures, joined and wide forms
_TATWEEL = re.compile(r"(?<=\w)\u0640+")  # only stretches an Arabic word


class Spelling:
    """Says which spellings are one word in a text. It needs only the text's words and counts.

    Example:
        >>> spelling = Spelling(["bǝ", "Lo"], [3, 1])
        >>> spelling.plain("bə"), spelling.fold("Lo")
        ('bǝ', 'lo')
    """

    def __init__(self, words: Sequence[str], counts: ArrayLike) -> None:
        uses = np.asarray(counts, np.int64)
        order = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
        used = list(map(words.__getitem__, order.tolist()))
        self._used = dict(zip(used, uses[order[:_WORDS_SEEN]].tolist(), strict=False))
        self._characters = set("".join(used))

    def plain(self, word: str) -> str:
        """Return the form shared by spellings that differ only in apostrophes or look-alikes."""
        if self._settled.issuperset(word):
            return word
        parts = _decomposed(plain_apostrophes(word)).translate(self._table)
        if strange := {c for c in parts if fold(c) not in self._letters and _is_letter(c)}:
            parts = self._with_own_letters(parts, strange)
        return unicodedata.normalize("NFC", parts)

    def fold(self, word: str) -> str:
        """Return the form shared by those that differ in letter case too."""
        word = self.plain(word)
        if "I" not in word or "ı" not in self._characters:
            return fold(word)
        dotted, dotless = fold(word), fold(word.replace("I", "ı"))
        usual = 10 * self._letters["ı"] > self._letters["i"]  # as in Turkish, and not in a name
        options = (dotless, dotted) if usual else (dotted, dotless)
        return next((form for form in options if form in self._used), options[0])

    @cached_property
    def pooled(self) -> dict[str, str]:
        """The text's small letters and marks that stand for a commoner one, each with that one."""
        found: dict[str, str] = {}
        letters = self._letters
        if sum(map(_MARKS_BELOW.__contains__, letters)) < 2 and all(
            letter.isascii() or unicodedata.combining(letter) for letter in letters
        ):
            return found  # without loading Unicode's table
        ranked = [letter for letter, _ in letters.most_common()]
        main = _script(ranked[0])
        special = [c for c in ranked if _script(c) == main == "LATIN" and not c.isascii()]
        for place, letter in enumerate(ranked[:_LETTERS_TRIED]):
            others = [other for other in ranked[:place] if other in _lookalikes(letter)]
            if not others and _script(letter) not in (main, "COMBINING", "MODIFIER"):
                others = special  # a keyboard's stand-in, such as Greek η for ŋ
            # Alone, such a letter is as often a symbol: α is not a.
            words = (word for word in self._forms if letter in word and len(word) > 1)
            tried = list(islice(words, _WORDS_TRIED)) if others else []
            shares = {other: self._twin_share(tried, letter, other) for other in others}
            if shares and shares[best := max(shares, key=shares.__getitem__)] > 1 / 2:
                found[letter] = found.get(best, best)
        return found

    def changes(self, word: str) -> Iterator[tuple[str, str]]:
        """Yield each letter of `word` that is pooled with another, and that other."""
        before, after = (_decomposed(fold(form)) for form in (word, self.plain(word)))
        return ((old, new) for old, new in zip(before, after, strict=False) if old != new)

    @cached_property
    def _forms(self) -> Counter[str]:
        forms = _decomposed(fold("\n".join(self._used))).split("\n")
        counts = Counter[str]()
        for form, count in zip(forms, self._used.values(), strict=False):
            counts[form] += count
        return counts

    @cached_property
    def _letters(self) -> Counter[str]:
        """How often the different words have each small letter or mark."""
        letters = set(filter(_is_letter, _decomposed(fold(" ".join(self._characters)))))
        if all(map(str.isascii, letters)):
            return Counter(letters)  # none will be compared with another
        text = "".join(self._forms)
        return Counter({letter: text.count(letter) for letter in sorted(letters)})

    @cached_property
    def _table(self) -> dict[int, str]:
        capitals = {old.upper(): new.upper() for old, new in self.pooled.items()}
        return {ord(old): new for old, new in (capitals | self.pooled).items() if len(old) == 1}

    @cached_property
    def _settled(self) -> set[str]:
        """The characters that `plain` leaves as they are."""
        return {
            character
            for character in self._characters - {*APOSTROPHES[1:], "\u0640"}
            if not _PRESENTATION.match(character)
            and self._table.keys().isdisjoint(map(ord, _decomposed(character)))
        }

    def _twin_share(self, words: list[str], letter: str, other: str) -> float:
        """Return the share of some `words` with `letter` that show it to stand for `other`."""
        forms, script = self._forms, _script(other)
        is_known, is_foreign = other in _lookalikes(letter), _script(letter) != script
        twins = sum(
            forms[word.replace(letter, other)] >= _LEAST_TWIN_USES * forms[word]
            or (is_known and is_foreign and script in map(_script, _beside(letter, word)))
            for word in words
        )
        # Letters such as ı, ɩ and ɣ, and the marks, were made to be told from their look-alikes.
        made_apart = letter.isascii() or other.isascii() or other in _MARKS_BELOW
        needs_proof = not is_known or (made_apart and not is_foreign)
        return twins / (1.25 * len(words) + 3 if needs_proof else len(words) or 1)

    def _with_own_letters(self, word: str, strange: set[str]) -> str:
        """Respell the letters that the text never has, as a seed from another keyboard may."""
        choices = {letter: self._stand_ins(letter) for letter in strange}
        respellings = product(*([*choices.get(c, ()), c] for c in word))
        for form in map("".join, islice(respellings, _MOST_RESPELLINGS)):
            if fold(form) in self._forms:
                return form
        return word

    def _stand_ins(self, letter: str) -> list[str]:
        if letter.isascii() and all(map(str.isascii, self._letters)):
            return []
        alike = _lookalikes(fold(letter))
        own = [other for other, _ in self._letters.most_common() if other in alike]
        own = [self.pooled.get(other, other) for other in own]
        return [other.upper() for other in own] if letter.isupper() else own


def name_pair(old: str, new: str) -> str:
    """Name two code points, for a notice."""
    return " as ".join(
        f"{'◌' * bool(unicodedata.combining(c))}{c} (U+{ord(c):04X})" for c in (old, new)
    )


def _decomposed(text: str) -> str:
    """Part accents from their letters. Arabic's hamza stays, since it makes another letter."""
    if text.isascii():
        return text
    if not _BEYOND.search(text):
        return unicodedata.normalize("NFD", text)
    text = _PRESENTATION.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return _ALPHABETIC.sub(lambda run: unicodedata.normalize("NFD", run[0]), _TATWEEL.sub("", text))


def _beside(letter: str, word: str) -> str:
    place = word.index(letter)
    return word[max(place - 1, 0) : place + 2]


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


@cache
def _lookalikes(letter: str) -> frozenset[str]:
    """Return the small letters that look like this one, or whose capitals look like its."""
    if unicodedata.combining(letter) and letter < "\u0370":  # other accents are tones or sounds
        return _MARKS_BELOW - {letter} if letter in _MARKS_BELOW else frozenset()
    alike = {c for c in _confusable(letter) if not c.isupper()}
    if letter.upper() != letter:
        capitals = (c for c in _confusable(letter.upper()) if len(c) == 1 and c.isupper())
        alike |= {c.lower() for c in capitals if _script(c) == _script(letter)}  # Ð and Ɖ
    return frozenset(
        c for c in alike - {letter} if len(c) == 1 and _is_letter(c) and not (c + letter).isascii()
    )


def _confusable(character: str) -> set[str]:
    """Return all that Unicode maps to the same prototype as `character`."""
    from confusable_homoglyphs.confusables import confusables_data  # 50 ms, so only when needed

    def linked(one: str) -> set[str]:
        # The table wraps right-to-left letters in direction marks.
        links = confusables_data.get(one) or confusables_data.get(f"\u200e{one}\u200e", ())
        return {link["c"].strip("\u200e") for link in links}

    near = linked(character)
    return near.union(*map(linked, near))
