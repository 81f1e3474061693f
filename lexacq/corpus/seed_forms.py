"""What a seed says about words with punctuation in them, such as `Dr.`, `EU:n` and `kesa'`."""

from collections import Counter
from collections.abc import Collection, Iterable

import regex

from lexacq.support.spelling import plain_apostrophes

STAND_IN = "\0"  # for a whole word while the rest of its chunk is cut; no chunk holds it

_PLACES = "{}a", "a{}a", "a{}"
# Fewer words than this with a mark are abbreviations, exclamations or slips.
_FEWEST_WORDS, _LEAST_SHARE = 2, 0.01
_LETTER = r"[\p{L}\p{M}]"
# Marks that serve as letters somewhere: for length, tone, clicks or the glottal stop.
_MARK = r"""['’‘`´:!?|/=+^~@#*$%&°]"""
# A short form with an apostrophe, such as l' or 's, is a clitic.
_AT_PLACE = (
    regex.compile(rf"^({_MARK}){_MARK}?{_LETTER}{{3}}|^(?!['’‘])({_MARK}){_LETTER}"),
    regex.compile(rf"{_LETTER}(?!['’‘`´])({_MARK}){_MARK}?(?={_LETTER})"),
    regex.compile(rf"{_LETTER}{{3}}({_MARK})$|{_LETTER}(?!['’‘])({_MARK})$"),
)
_LONGEST_EDGE = 4  # marks that may stand between a word and either end of its chunk


def letters_shown(words: Collection[str], seed_size: int) -> tuple[str, ...]:
    """Return the marks that enough `words` have as letters, each in its place, as in "a:a"."""
    uses = Counter(
        place.format(mark)
        for word in words
        for place, pattern in zip(_PLACES, _AT_PLACE, strict=True)
        for mark in {plain_apostrophes(found[found.lastindex]) for found in pattern.finditer(word)}
    )
    shown = {form for form, n in uses.items() if n >= max(_FEWEST_WORDS, _LEAST_SHARE * seed_size)}
    # A dictionary's exclamations and questions end so too, and its affixes have = at an edge.
    doubtful = {"a!": "a!a", "a?": "a?a", "a=": "a=a", "=a": "a=a"}
    return tuple(sorted(form for form in shown if doubtful.get(form, form) in shown))


def marks_at(place: int, letters: Collection[str]) -> str:
    """Return the marks that are letters at a word's start (0), inside it (1) or at its end (2)."""
    marks = {form.strip("a") for form in letters}
    # What is a letter at an edge is one inside too.
    found = {m for m in marks if place == 1 or _PLACES[place].format(m) in letters}
    return "".join(sorted(found)).replace("'", "" if place == 1 else "'’‘" if place == 0 else "'’")


def can_stay_whole(word: str) -> bool:
    """Tell a word from punctuation alone, and from a word that a spreadsheet has quoted."""
    return any(map(str.isalnum, word)) and word[0] != '"' and word[-1] not in ",;"


class WholeWords:
    """Finds listed words between the punctuation at the edges of chunks, also with a capital."""

    def __init__(self, words: Iterable[str], letters: str) -> None:
        self._words = {plain_apostrophes(form) for w in words for form in (w, w[0].title() + w[1:])}
        self._is_edge = regex.compile(f"[^{letters}]*").fullmatch
        marks = {c for word in self._words for c in word if self._is_edge(c)}
        others = regex.escape("".join(marks) + "’‘" * ("'" in marks))
        self._marked = regex.compile(rf"(?m)^[^\n{others}]*+.+")

    def take_out(self, chunks: str) -> tuple[str, list[str]]:
        """Return `chunks` with STAND_IN for each listed word, and those words."""
        kept: list[str] = []

        def replace(found: regex.Match[str]) -> str:
            chunk: str = found[0]
            plain, size = plain_apostrophes(chunk), len(chunk)
            reach = range(min(_LONGEST_EDGE, size - 1) + 1)
            starts = [n for n in reach if self._is_edge(chunk, 0, n)]
            for end in (size - n for n in reach if self._is_edge(chunk, size - n)):
                for start in starts:
                    if plain[start:end] in self._words:
                        kept.append(chunk[start:end])
                        return chunk[:start] + STAND_IN + chunk[end:]
            return chunk

        return self._marked.sub(replace, chunks), kept

    @staticmethod
    def put_back(tokens: str, kept: list[str], stop: str) -> str:
        """An exclamation or a question ends its sentence, but an abbreviation does not."""
        words = (f" {word} {stop if word[-1] in '!?' else ''} " for word in kept)
        first, *rest = tokens.split(STAND_IN)
        return first + "".join(map(str.__add__, words, rest))
