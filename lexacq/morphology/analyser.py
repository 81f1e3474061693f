"""A lemma and one bundle of features for each token of a tagged sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log
from os.path import commonprefix
from typing import Self

from lexacq.lexicon import Lexicon
from lexacq.morphology.bundles import join_features, name_of, split_features
from lexacq.seeds.seed import Analysis, SeedEntry

Token = Sequence[str]  # word, tag, lemma and features
Option = tuple[float, str, str]  # a score, a lemma and a bundle

LONGEST_ENDING = 5  # by which a word outside the lexicon is analysed
OPTIONS = 6  # bundles that a token's context chooses among
MISMATCH = 1.5  # the cost of each value that a bundle and the word's features do not share
LATER_ANALYSIS = 0.7  # the cost of each place further down a seed word's analyses
UNSEEN = 2.0  # the cost of a bundle that a word of tagged text did not have there
COUNT_WEIGHT = 0.4  # of the log of a bundle's count
CONTEXT_WEIGHT = 0.6  # of each clue, since they overlap
SMOOTHING = 2.0


@dataclass(frozen=True)
class Analyser:
    """What a tagger needs to fill LEMMA and FEATS. It holds only what JSON can store.

    Example:
        >>> analyser = Analyser.fit(lexicon, seed)
        >>> analyser.analyse(["two", "cats"], ["NUM", "NOUN"])[1]
        Analysis(tag='NOUN', lemma='cat', features='Number=Plur')
    """

    words: dict[str, tuple[str, str]]  # the lexicon's lemma and features
    given: dict[str, list[tuple[str, str, str]]]  # the seed's analyses, the usual one first
    bundles: dict[str, dict[str, int]]  # by tag: how many seed words have each
    endings: dict[
        str, tuple[int, str, str]
    ]  # by "tag ending": letters cut, letters added, features
    clues: dict[str, dict[str, float]]  # by "tag clue": the log odds that it lends to values
    has_lemmas: bool

    @classmethod
    def fit(
        cls,
        lexicon: Lexicon,
        seed: Mapping[str, SeedEntry],
        sentences: Iterable[Sequence[Token]] = (),
    ) -> Self | None:
        """Gather a lexicon's lemmas and features, or return None if it has neither.

        `seed` is the lexicon's. Tagged `sentences`, if any, show how context chooses features.
        """
        words = {word: (entry.lemma, entry.features) for word, entry in lexicon.items()}
        if not any(map(any, words.values())):
            return None
        given = {
            word: [
                (tag, lemma, join_features(split_features(values))) for tag, lemma, values in own
            ]
            for word, entry in seed.items()
            if (own := [one for one in entry.analyses if one.tag in entry.tags])
        }
        bundles: dict[str, Counter[str]] = defaultdict(Counter)
        for tag, _, bundle in (one for own in given.values() for one in own):
            bundles[tag][bundle] += 1
        counted = {tag: dict(counts) for tag, counts in bundles.items()}
        has_lemmas = any(lemma for lemma, _ in words.values())
        return cls(words, given, counted, _endings(lexicon), _weigh_clues(sentences), has_lemmas)

    def analyse(self, words: Sequence[str], tags: Sequence[str]) -> list[Analysis]:
        """Return an analysis of each token of one sentence. What is not known is empty."""
        options = [self._options(word, tag) for word, tag in zip(words, tags, strict=True)]
        tokens = [
            (word, tag, *own[0][1:]) for word, tag, own in zip(words, tags, options, strict=True)
        ]
        for place, own in enumerate(options):
            if len(own) > 1 and self.clues:
                lent = [self.clues[clue] for clue in _clues(tokens, place) if clue in self.clues]
                scores = [
                    score + sum(odds.get(v, 0.0) for odds in lent for v in self._values(bundle))
                    for score, _, bundle in own
                ]
                tokens[place] = words[place], tags[place], *own[scores.index(max(scores))][1:]
        return [Analysis(*token[1:]) for token in tokens]

    @cached_property
    def _remembered(self) -> dict[tuple[str, str], list[Option]]:
        return {}

    @cached_property
    def _fits(self) -> dict[tuple[str, str], list[tuple[float, str]]]:
        return {}

    @cached_property
    def _split(self) -> dict[str, frozenset[str]]:
        return {}

    def _values(self, bundle: str) -> frozenset[str]:
        if bundle not in self._split:
            self._split[bundle] = frozenset(split_features(bundle))
        return self._split[bundle]

    def _options(self, word: str, tag: str) -> list[Option]:
        """Return the analyses that a word may have under a tag, the likeliest first."""
        if (word, tag) not in self._remembered:
            spellings = word, word.lower()
            given = [one[1:] for w in spellings for one in self.given.get(w, ()) if one[0] == tag]
            known = next((self.words[w] for w in spellings if w in self.words), None)
            lemma, features = known or self._by_ending(word, tag)
            found = [
                (-LATER_ANALYSIS * place, own or lemma, bundle)
                for place, (own, bundle) in enumerate(dict.fromkeys(given))
            ]
            # A dictionary's analysis has a lemma, and says nothing of features.
            if found and (found[0][2] or not features or word in self.given):
                lemma, features = found[0][1:]
                if features:
                    others = self._nearest(features, tag)
                    found += [(score - UNSEEN, lemma, b) for score, b in others if b != features]
            else:
                lemma = found[0][1] if found else lemma
                found = [(score, lemma, bundle) for score, bundle in self._nearest(features, tag)]
            self._remembered[word, tag] = found
        return self._remembered[word, tag]

    def _nearest(self, features: str, tag: str) -> list[tuple[float, str]]:
        """Score the tag's bundles by how they fit a word's features, with 0 for the best."""
        if (features, tag) not in self._fits:
            own = self._values(features)
            names = Counter(map(name_of, own))
            counts: dict[str, float] = dict(self.bundles.get(tag, {"": 1}))
            of_tag = {name_of(value) for bundle in counts for value in self._values(bundle)}
            if max(names.values(), default=1) == 1:  # a combination that the seed may lack
                counts.setdefault(join_features(v for v in own if name_of(v) in of_tag), 0.3)
            scores = []
            for bundle, count in counts.items():
                values = self._values(bundle)
                misses = len(values - own) + len(names.keys() - set(map(name_of, values)))
                scores.append((COUNT_WEIGHT * log(count) - MISMATCH * misses, bundle))
            scores = sorted(scores, reverse=True)[:OPTIONS]
            self._fits[features, tag] = [(score - scores[0][0], one) for score, one in scores]
        return self._fits[features, tag]

    def _by_ending(self, word: str, tag: str) -> tuple[str, str]:
        keys = (f"{tag} {ending}" for ending in reversed(_endings_of(word.lower())))
        cut, added, features = next(
            (self.endings[k] for k in keys if k in self.endings), (0, "", "")
        )
        lemma = word[: len(word) - cut] + added if cut < len(word) else word
        return lemma * self.has_lemmas, features


def _endings_of(word: str) -> list[str]:
    return [word[len(word) - size :] for size in range(min(len(word), LONGEST_ENDING + 1))]


def _endings(lexicon: Lexicon) -> dict[str, tuple[int, str, str]]:
    """Find each ending's usual change and features, where they differ from a shorter one's."""
    changes: dict[tuple[str, str], Counter[tuple[int, str]]] = defaultdict(Counter)
    features: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for spelt, entry in lexicon.items():
        word, lemma = spelt.lower(), (entry.lemma or spelt).lower()
        shared = len(commonprefix([word, lemma]))  # noqa: RUF071 (letters, not paths)
        for ending in _endings_of(word) if entry.count and shared else ():
            features[entry.tags[0], ending][entry.features] += 1
            if len(word) - shared <= len(ending):
                changes[entry.tags[0], ending][len(word) - shared, lemma[shared:]] += 1
    usual = {
        key: (
            *max(changes[key], key=changes[key].__getitem__, default=(0, "")),
            max(own, key=own.__getitem__),
        )
        for key, own in features.items()
        if own.total() > 1
    }
    return {
        f"{tag} {ending}": found
        for (tag, ending), found in usual.items()
        if not ending or found != usual[tag, ending[1:]]
    }


def _clues(tokens: Sequence[Token], place: int) -> Iterator[str]:
    tag = tokens[place][1]
    for side, other in ("<", place - 1), (">", place + 1):
        word, its_tag, _, features = tokens[other] if 0 <= other < len(tokens) else ("",) * 4
        yield f"{tag} {side}tag {its_tag}"
        if side == "<":
            yield f"{tag} {side}word {word.lower()}"
        for value in split_features(features):
            yield f"{tag} {side}value {its_tag} {value}"


def _weigh_clues(sentences: Iterable[Sequence[Token]]) -> dict[str, dict[str, float]]:
    """Naive Bayes: how each clue changes the odds of each value among those of its feature."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    usual: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens in sentences:
        for place, (_, tag, _, features) in enumerate(tokens):
            if values := split_features(features):
                usual[tag].update(values)
                for clue in _clues(tokens, place):
                    seen[clue].update(values)
    totals = {tag: _by_name(counts) for tag, counts in usual.items()}
    weights = {}
    for clue, counts in seen.items():
        tag, kind, *rest = clue.split(" ")
        # A neighbour's value bears on the same feature, by agreement.
        names = _by_name(counts)
        wanted = names.keys() & {name_of(rest[-1])} if kind.endswith("value") else names
        own = {}
        for value, count in usual[tag].items():
            if (name := name_of(value)) in wanted:
                prior = count / totals[tag][name]
                ratio = (counts[value] / prior + SMOOTHING) / (names[name] + SMOOTHING)
                own[value] = round(CONTEXT_WEIGHT * log(ratio), 2)
        if own := {value: odds for value, odds in own.items() if odds}:
            weights[clue] = own
    return weights


def _by_name(counts: Counter[str]) -> Counter[str]:
    totals = Counter[str]()
    for value, count in counts.items():
        totals[name_of(value)] += count
    return totals
