"""What a lexicon has to add to a dictionary: new entries, and categories for open ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from lexacq.corpus import clean_word
from lexacq.corpus.lookalikes import Spelling
from lexacq.dictionary import Dictionary, OpenEntry
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TokenizerSettings
from lexacq.seeds.dictionaries.articles import mark
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.support.spelling import fold, shape

HELD = "your dictionary has them"
FORM_OF_HELD = "they are forms of your dictionary's headwords"
NOT_A_WORD = "they are punctuation or figures"
# A word that does not exist is a worse headword than an inflected form, say twice as bad.
SURE_LEMMA = 2 / 3


@dataclass(frozen=True)
class Proposal:
    """An entry to write.

    Attributes:
        word: The headword.
        categories: Their names. A guess has one, since no import can take a sense back.
        confidence: That of a guess; None if a person gave the categories.
        forms: The other forms that the dictionary does not list yet, the commonest first.
        count: The occurrences of all its forms.
        entry: The dictionary's own entry, if this goes into one.
        words: The lexicon's words that it stands for.
    """

    word: str
    categories: tuple[str, ...]
    confidence: float | None
    forms: tuple[str, ...]
    count: int
    entry: OpenEntry | None
    words: tuple[str, ...]
    example: str = ""

    @property
    def is_ours(self) -> bool:
        """If not, the entry is the user's, and gets nothing but its category."""
        return self.entry is None or self.entry.proposed

    @property
    def note(self) -> str:
        """It holds no figure, since FieldWorks takes a changed note for a conflict."""
        if self.confidence is None:  # an import can replace an earlier mark, but not remove it
            return "lexacq, from the seed"
        return mark(self.categories[0], proposed=self.is_ours)


@dataclass
class _Family:
    """The words of one entry."""

    entry: OpenEntry | None = None
    words: dict[str, Entry] = field(default_factory=dict)


def is_word(word: str, entry: Entry) -> bool:
    """Whether it is a word to list. One that begins with a digit is, if a person says so."""
    if entry.source == "seed":
        return shape(word) != "other" and any(map(str.isalpha, word))
    return shape(word) in ("letter", "capital")


class Plan:
    """Sorts a lexicon's words into entries, for the dictionary in `format`.

    Attributes:
        left_out: The words that go into no entry, each with the reason.
        target: The dictionary that the export goes back into; empty if there is none.
    """

    def __init__(self, lexicon: Lexicon, format: str) -> None:
        self._lexicon = lexicon
        self._cut = lexicon.record.settings.tokenizer if lexicon.record else TokenizerSettings()
        self._fold = cache(Spelling(list(lexicon), [e.count for e in lexicon.values()]).fold)
        all_read = lexicon.origin.dictionaries
        self.target = next((one for one in all_read if one.format == format), Dictionary(format))
        self._spaced = {tag_of_name(name): name for name in lexicon.origin.category_names}
        self._held = self._held_words()
        self._families: dict[str, _Family] = defaultdict(_Family)
        self._awaited: dict[str, list[str]] = defaultdict(list)  # headwords with no category
        self.left_out: dict[str, str] = {}
        self._sort_words()

    def _key(self, word: str) -> str:
        return self._fold(clean_word(word, self._cut))

    def _held_words(self) -> set[str]:
        lexicon, words = self._lexicon, list(self.target.words)
        # A dictionary that is exported without a build is being converted, and so goes whole.
        if lexicon.record:
            words += [word for word, said in lexicon.evidence.items() if said.headword]
            for other in lexicon.origin.dictionaries:
                if other is not self.target:
                    theirs = [entry for entry in other.open_entries if not entry.proposed]
                    words += other.words
                    words += [w for e in theirs for w in (e.word, *e.forms)]
        return set(map(self._key, words))

    def _sort_words(self) -> None:
        theirs: dict[str, bool] = {}  # the words of the user's open entries: is it a headword?
        ours: dict[str, str] = {}  # the words of earlier proposals, and their headwords
        for one in self.target.open_entries:
            if one.proposed:
                head = self._key(one.word)
                ours[head] = head
                self._families[head].entry = one
                for form in one.forms:
                    ours.setdefault(self._key(form), head)
            else:
                theirs[self._key(one.word)] = True
                for form in one.forms:
                    theirs.setdefault(self._key(form), False)
        lemmas = self._lemmas(self._held | theirs.keys())
        # Lemmas shift from build to build, but what was proposed once stays in its entry.
        homes = {lemmas[key]: head for key, head in reversed(ours.items()) if key in lemmas} | ours
        for word, entry in self._lexicon.items():
            lemma = lemmas[key := self._fold(word)]
            if theirs.get(key):
                self._awaited[key].append(word)
            elif key in self._held or key in theirs:
                self.left_out[word] = HELD
            elif not is_word(word, entry):
                self.left_out[word] = NOT_A_WORD
            elif key not in ours and (lemma in self._held or lemma in theirs):
                self.left_out[word] = FORM_OF_HELD
            else:
                self._families[ours.get(key) or homes.get(lemma, lemma)].words[word] = entry

    def _lemmas(self, held: set[str]) -> dict[str, str]:
        """One lemma for all spellings of a word, such that none is both headword and form."""
        given: dict[str, str] = {}
        for word, entry in self._lexicon.items():
            lemma = entry.lemma if any(map(str.isalpha, entry.lemma)) else word
            given.setdefault(self._fold(word), self._fold(lemma))
        heads = {lemma for key, lemma in given.items() if key not in held}
        return {
            key: next(
                (one for one in (lemma, given.get(lemma, lemma)) if one in held),
                key if key in heads else lemma,
            )
            for key, lemma in given.items()
        }

    def families(self) -> list[list[str]]:
        """The words of each entry that lexacq proposes, in the lexicon's order."""
        found = (list(family.words) for family in self._families.values())
        return [words for words in found if words and words[0] not in self.left_out]

    def illustrated(self, examples: Mapping[str, str]) -> Iterator[Proposal]:
        """The proposals, each of lexacq's own with the example of one of its words."""
        for one in self.proposals:
            is_wanted = one.is_ours and not (one.entry and one.entry.has_example)
            example = next(filter(None, map(examples.get, one.words)), "") if is_wanted else ""
            yield replace(one, example=example) if example else one

    @cached_property
    def proposals(self) -> list[Proposal]:
        """The user's open entries, and then the new ones with the commonest first."""
        return list(self._proposals())

    def _proposals(self) -> Iterator[Proposal]:
        for entry in self.target.open_entries:
            if not entry.proposed and (words := self._awaited.get(self._key(entry.word))):
                yield self._filled(entry, words)
        new = [self._proposal(key, one) for key, one in self._families.items() if one.words]
        yield from sorted(new, key=lambda proposal: -proposal.count)

    def _names(self, tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self._spaced.get(tag, tag) for tag in tags)

    def _filled(self, entry: OpenEntry, words: list[str]) -> Proposal:
        found = self._lexicon[entry.word if entry.word in words else words[0]]
        # A homograph's category is no more than a guess for this entry.
        is_given = found.source == "seed" and self._key(entry.word) not in self._held
        names = self._names(found.tags if is_given else found.tags[:1])
        confidence = None if is_given else found.confidence
        return Proposal(entry.word, names, confidence, (), found.count, entry, tuple(words))

    def _headword(self, key: str, words: dict[str, Entry]) -> str:
        """The lemma, unless it is a doubtful reconstruction from one form: then that form."""
        spellings = [*(one.lemma for one in words.values()), *words]
        lemma = _least_capitalised([one for one in spellings if self._fold(one) == key])
        keys = set(map(self._fold, words))
        is_doubtful = all(0 < one.lemma_confidence < SURE_LEMMA for one in words.values())
        if not is_doubtful or len(keys) > 1 or key in keys:
            return lemma
        return _spelt_like(lemma, _least_capitalised(list(words)))

    def _proposal(self, key: str, family: _Family) -> Proposal:
        words, entry = family.words, family.entry
        headword = entry.word if entry else self._headword(key, words)
        listed = {self._key(headword), *map(self._key, entry.forms if entry else ())}
        spellings = defaultdict(list)
        for word in words:
            spellings[self._fold(word)].append(word)
        forms = [_least_capitalised(alike) for k, alike in spellings.items() if k not in listed]
        tags, confidence = _verdict(list(words.values()))
        return Proposal(
            headword,
            self._names(tags),
            confidence,
            tuple(_spelt_like(headword, form) for form in forms),
            sum(one.count for one in words.values()),
            entry,
            tuple(words),
        )


def _least_capitalised(spellings: list[str]) -> str:
    return min(spellings, key=lambda word: sum(map(str.isupper, word)))


def _spelt_like(headword: str, form: str) -> str:
    """If the headword has no capital, then the form's only began a sentence."""
    is_lowered = shape(headword) == "letter" and form[0].istitle()
    return fold(form[0]) + form[1:] if is_lowered else form


def _verdict(forms: list[Entry]) -> tuple[tuple[str, ...], float | None]:
    """The tags that people gave any of the forms, or else the one that most of them were given."""
    if given := [tag for form in forms if form.source == "seed" for tag in form.tags]:
        return tuple(dict.fromkeys(given)), None
    votes: defaultdict[str, float] = defaultdict(float)
    for form in forms:
        votes[form.tags[0]] += form.confidence
    best = max(votes, key=votes.__getitem__)
    return (best,), votes[best] / len(forms)
