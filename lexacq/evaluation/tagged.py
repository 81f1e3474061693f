"""Score tagged text against the same text with gold tags."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from lexacq.evaluation.alignment import TokenPairs
from lexacq.evaluation.metrics import (
    BANDS,
    Matches,
    band,
    feature_set,
    matches,
    precision_recall_f1,
)
from lexacq.lexicon import Lexicon

Pairs = Counter[tuple[str | None, str | None]]  # what was found, and the gold's

_CONFUSIONS_SHOWN = 10
# The features that the CoNLL 2018 scorer compares.
_UNIVERSAL_FEATURES = frozenset(
    {"Abbr", "Animacy", "Aspect", "Case", "Definite", "Degree", "Evident", "Foreign", "Gender"}
    | {"Mood", "Number", "NumType", "Person", "Polarity", "Polite", "Poss", "PronType", "Reflex"}
    | {"Tense", "VerbForm", "Voice"}
)


@dataclass(frozen=True)
class Outcomes:
    """Counts of words by what each text says of them. None is for a text that lacks the word."""

    tags: Counter[tuple[str, str | None, str | None]] = field(default_factory=Counter)  # word first
    lemmas: Counter[str] = field(default_factory=Counter)  # "right", "found", "gold", "given"
    features: Pairs = field(default_factory=Counter)


@dataclass(frozen=True)
class TokenScores:
    tokens: int
    accuracy: float


@dataclass(frozen=True)
class TagScores:
    tokens: int  # that have the tag in the gold
    found: int  # that were given it
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Confusion:
    gold: str
    found: str
    tokens: int


@dataclass(frozen=True)
class TaggingScores:
    overall: TokenScores
    by_tag: dict[str, TagScores]
    by_frequency: dict[str, TokenScores]  # of the word in this text
    by_source: dict[str, TokenScores]  # seed, inferred or unknown; empty without a lexicon
    confusions: tuple[Confusion, ...]  # the commonest
    by_layer: dict[str, Matches]  # words and tags; lemmas and features if both texts have some


def count_outcomes(pairs: TokenPairs, names: Mapping[str, str]) -> Outcomes:
    """Count what two taggings of one text say of each word, with the gold's tags renamed."""
    outcomes = Outcomes()
    tags, lemmas = outcomes.tags, outcomes.lemmas
    absent = None, None, None, None
    for (found, gold), count in pairs.items():
        word, tag, lemma, features = found or absent
        gold_word, gold_tag, gold_lemma, gold_features = gold or absent
        tags[gold_word or word or "", tag, gold_tag and names.get(gold_tag, gold_tag)] += count
        outcomes.features[features, gold_features] += count
        if gold_lemma != "":  # a word with no gold lemma is not scored
            lemmas["right"] += count * (lemma == gold_lemma)
            lemmas["found"] += count * bool(found)
            lemmas["gold"] += count * bool(gold)
            lemmas["given"] += count * bool(lemma)
    return outcomes


def score_tagging(outcomes: Outcomes, *, lexicon: Lexicon | None = None) -> TaggingScores:
    """Score the words that have a gold tag. One that was cut otherwise is wrong."""
    seen, right = Counter[str](), Counter[str]()
    found_tags, gold_tags, hits = Counter[str](), Counter[str](), Counter[str]()
    confusions = Counter[tuple[str, str]]()
    tags: Pairs = Counter()
    for (word, found_tag, gold_tag), count in outcomes.tags.items():
        tags[found_tag, gold_tag] += count
        if gold_tag:
            seen[word] += count
            right[word] += count * (found_tag == gold_tag)
    for (found_tag, gold_tag), count in tags.items():
        if found_tag and gold_tag != "":
            found_tags[found_tag] += count
        if gold_tag:
            gold_tags[gold_tag] += count
            if found_tag == gold_tag:
                hits[gold_tag] += count
            elif found_tag is not None:
                confusions[gold_tag, found_tag] += count

    def score(words: Sequence[str]) -> TokenScores:
        tokens = sum(seen[word] for word in words)
        return TokenScores(tokens, sum(right[word] for word in words) / tokens)

    def by(group_of: Callable[[str], str], names: Iterable[str]) -> dict[str, TokenScores]:
        groups = defaultdict(list)
        for word in seen:
            groups[group_of(word)].append(word)
        return {name: score(groups[name]) for name in names if name in groups}

    def source(word: str) -> str:
        return lexicon[word].source if lexicon and word in lexicon else "unknown"

    def score_tag(tag: str) -> TagScores:
        rates = precision_recall_f1(hits[tag], found_tags[tag], gold_tags[tag])
        return TagScores(gold_tags[tag], found_tags[tag], *rates)

    return TaggingScores(
        score(list(seen)),
        {tag: score_tag(tag) for tag in sorted({*gold_tags, *found_tags}) if tag},
        by(lambda word: band(seen[word]), BANDS),
        by(source, ("seed", "inferred", "unknown")) if lexicon else {},
        tuple(Confusion(*tags, count) for tags, count in confusions.most_common(_CONFUSIONS_SHOWN)),
        _layers(tags, outcomes.lemmas, outcomes.features),
    )


def _layers(tags: Pairs, lemmas: Counter[str], features: Pairs) -> dict[str, Matches]:
    def universal(written: str) -> set[str]:
        return {one for one in feature_set(written) if one.split("=")[0] in _UNIVERSAL_FEATURES}

    scored = Counter({pair: count for pair, count in tags.items() if pair[1] != ""})
    layers = {"words": _agreement(tags, lambda _: True), "tags": _agreement(scored)}
    if lemmas["given"] and lemmas["gold"]:
        layers["lemmas"] = matches(lemmas["right"], lemmas["found"], lemmas["gold"])
    if all(any(pair[side] for pair in features) for side in (0, 1)):
        layers["features"] = _agreement(features, feature_set)
        layers["universal features"] = _agreement(features, universal)
    return layers


def _agreement(pairs: Pairs, key: Callable[[str], object] = str) -> Matches:
    right = found = gold = 0
    for (one, other), count in pairs.items():
        found += count * (one is not None)
        gold += count * (other is not None)
        right += count * (one is not None and other is not None and key(one) == key(other))
    return matches(right, found, gold)
