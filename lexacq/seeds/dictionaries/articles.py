"""A dictionary's entries, whatever its format, and what they say of words.

An entry is called an article here, as lexicographers also call it, since `Entry` is the lexicon's.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from unicodedata import normalize

from lexacq.dictionary import Dictionary, OpenEntry
from lexacq.seeds.listing import Listing
from lexacq.seeds.seed import Analysis

# Begin the note of a guessed sense, in an entry that lexacq proposed and in one of the user's.
GUESS = "lexacq guess"
FILLED = "lexacq guess for this entry"
# Version 0.1.0 followed the category by its confidence.
_MARK = re.compile(rf"({FILLED}|{GUESS}): (?:“(.{{1,200}}?)”|(.{{1,200}}?) \(\d+ ?% sure\))")
_LONGEST_CHAIN = 10  # of variants of variants; a longer one is a circle
_BRACKETED = r"\(([^()]*)\)"  # a remark after a form, or optional letters within it


class Sense(NamedTuple):
    category: str
    guess: str = ""  # the category that lexacq's mark names, which a correction leaves behind
    proposed: bool = False  # whether the mark says that lexacq made the whole entry


@dataclass(eq=False)
class Article:
    """One entry or subentry.

    Attributes:
        word: The headword, without a clitic's marker.
        forms: Variants and inflected forms, each with the categories that it is confined to.
        stems: Spellings that the entry holds, but that are no words by themselves.
        main: The entries of which this one is only a variant or an inflected form.
        outline: What an export must know of the entry, should it prove to be open.
    """

    word: str
    senses: list[Sense] = field(default_factory=list)
    forms: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
    stems: list[str] = field(default_factory=list)
    main: list["Article"] = field(default_factory=list)
    is_affix: bool = False
    outline: OpenEntry = OpenEntry("")  # noqa: RUF009
    line: int = 0
    time: str = ""

    @property
    def is_word(self) -> bool:
        return bool(self.word) and not self.is_affix and " " not in self.word


def plain(text: str) -> str:
    return normalize("NFC", " ".join(text.split()))


def mark(category: str, *, proposed: bool) -> str:
    """The note that keeps a guess from coming back as a seed."""
    return f"{GUESS if proposed else FILLED}: “{category}”"


def sense(category: str, notes: str) -> Sense:
    found = _MARK.search(plain(notes))
    if not found:
        return Sense(plain(category))
    return Sense(plain(category), found[2] or found[3], found[1] == GUESS)


def bare(word: str) -> str:
    """A headword without the marks of a clitic, a bound stem, a question or an exclamation."""
    inner = word.strip("=").lstrip("*¿¡").rstrip("?!")
    return inner if any(map(str.isalpha, inner)) else word


def is_affix(word: str) -> bool:
    """Whether a hyphen comes before its first letter, or after its last."""
    letters = "".join(char for char in word if char.isalnum() or char == "-")
    return letters.strip("-") not in (letters, "")


def listed_forms(text: str) -> list[str]:
    """The whole words in a field such as `géa, gé(e)a (Biori)`. An ending or a phrase is none."""
    listed = re.split("[,;/]| ~ ", re.sub(rf" {_BRACKETED}(?![^ ,;])", "", text))
    forms = (re.sub(_BRACKETED, kept, form) for form in listed for kept in (r"\1", ""))
    words = dict.fromkeys(bare(form.strip()) for form in forms)
    return [w for w in words if any(map(str.isalpha, w)) and " " not in w and not is_affix(w)]


def _unchecked(senses: Iterable[Sense]) -> set[Sense]:
    """The senses that are still our guesses, though their category may have been renamed."""
    senses = [one for one in senses if one.guess]
    counts = Counter((one.guess, one.category) for one in senses)
    outcomes = Counter(guess for guess, _ in counts)

    def is_renamed(guess: str, category: str) -> bool:
        """Every such guess has changed alike, and to a name that was never guessed."""
        return counts[guess, category] > 1 and outcomes[guess] == 1 and category not in outcomes

    return {
        one
        for one in senses
        if one.category.casefold() == one.guess.casefold() or is_renamed(one.guess, one.category)
    }


def _heads(article: Article) -> list[Article]:
    """The main entries behind a variant, through any variants of variants; or else itself."""
    reached = [article]
    for _ in range(_LONGEST_CHAIN):
        if not any(one.main for one in reached):
            return reached
        reached = list(dict.fromkeys(main for one in reached for main in one.main or [one]))
    return [one for one in reached if not one.main] or [article]


class _Reading:
    """Gathers what all articles say of each word, since homographs are one word in a text."""

    def __init__(self, articles: Sequence[Article]) -> None:
        self.guesses = _unchecked(one for article in articles for one in article.senses)
        self.analyses: defaultdict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        self.first: dict[str, Article] = {}
        self.headwords: set[str] = set()
        self.open: dict[Article, list[str]] = {}  # each with its forms

    def categories(self, article: Article) -> list[str]:
        return [one.category for one in article.senses if one.category and one not in self.guesses]

    def note(self, article: Article, head: Article) -> None:
        names = self.categories(article) or self.categories(head)
        head = head if head.is_word else article
        if not names:
            forms = [article.word, *(form for form, _ in article.forms)]
            self.open.setdefault(head, []).extend(form for form in forms if form != head.word)
            return
        if head is article:
            self.headwords.add(head.word)
        for word, own in [(article.word, ()), *article.forms]:
            self.first.setdefault(word, article)
            given = [name for name in own if name in names] or names
            self.analyses[word].update({(name, head.word): None for name in given})

    def open_entries(self) -> Iterator[OpenEntry]:
        for article, forms in self.open.items():
            yield replace(
                article.outline,
                word=article.word,
                forms=tuple(dict.fromkeys(forms)),
                proposed=any(one.proposed for one in article.senses),
            )


def add_articles(listing: Listing, articles: Sequence[Article], about: Dictionary) -> None:
    """Give `listing` each headword and form, and what an export needs to know of the rest."""
    reading = _Reading(articles)
    for article in articles:
        if article.is_word:
            for head in _heads(article):
                reading.note(article, head)
        elif article.word:
            listing.skipped["affixes and phrases"].append(article.word)
    for word, pairs in reading.analyses.items():
        listing.add_categories(
            word,
            [name for name, _ in pairs],
            line=reading.first[word].line,
            time=reading.first[word].time,
            headword=word in reading.headwords,
            analyses=tuple(Analysis(listing.category(name), lemma) for name, lemma in pairs),
        )
    for article in reading.open:
        if any(one.guess for one in article.senses):
            listing.skipped["lexacq's own guesses"].append(article.word)
        else:
            listing.add_categories(article.word, [])
    stems = (stem for article in articles for stem in article.stems)
    dictionary = replace(
        about,
        words=tuple(dict.fromkeys([*reading.analyses, *stems])),
        open_entries=tuple(reading.open_entries()),
    )
    listing.origin = replace(listing.origin, dictionaries=(dictionary,))
