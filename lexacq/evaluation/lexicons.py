"""Score a lexicon's tag sets against a gold lexicon's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexacq.errors import InputError
from lexacq.evaluation.metrics import (
    BANDS,
    Matches,
    band,
    feature_set,
    matches,
    precision_recall_f1,
    share,
)
from lexacq.lexicon import Entry, Lexicon


@dataclass(frozen=True)
class SetScores:
    """The metrics of one group of words, each from 0 to 1."""

    words: int
    accuracy: float  # words whose tag set is exactly right
    precision: float  # these three are micro averages over (word, tag) pairs
    recall: float
    f1: float
    hamming_loss: float  # wrong cells in the table of words × tags
    coverage: float  # tokens whose gold tag is in their word's set


@dataclass(frozen=True)
class LexiconScores:
    overall: SetScores
    by_tag: dict[str, SetScores]  # of one tag's column; `words` and `accuracy` go by the gold
    by_frequency: dict[str, SetScores]
    missing_words: int  # scored as wrong, because the lexicon lacks them
    coverage_is_exact: bool  # False if the gold does not count each tag's tokens
    by_layer: dict[str, Matches]  # lemmas and features, if both lexicons have some


class _Word(NamedTuple):
    found: tuple[str, ...]
    gold: Mapping[str, float]  # each tag's tokens
    exact: bool
    band: str


def score_lexicon(
    lexicon: Lexicon,
    gold: Lexicon,
    *,
    seed: Container[str],
    lemmas: Mapping[str, Collection[str]] | None = None,
) -> LexiconScores:
    """Score the gold words that are not in `seed`. `lemmas` has all that each may have."""
    scored = [word for word in gold if word not in seed]
    if not scored:
        raise InputError("Every gold word is a seed word.", "Give gold tags for other words too.")
    words = [_judge(lexicon.get(word), gold[word]) for word in scored]
    tags = sorted({*gold.tags, *lexicon.tags})
    with_tag, in_band = defaultdict(list), defaultdict(list)
    for word in words:
        in_band[word.band].append(word)
        for tag in {*word.found, *word.gold}:
            with_tag[tag].append(word)
    return LexiconScores(
        _score_sets(words, len(tags)),
        {tag: _score_tag(tag, with_tag[tag], len(words)) for tag in tags if tag in with_tag},
        {name: _score_sets(in_band[name], len(tags)) for name in BANDS if name in in_band},
        missing_words=sum(not word.found for word in words),
        coverage_is_exact=all(gold[word].count and gold[word].probabilities for word in scored),
        by_layer=_layers(lexicon, {word: gold[word] for word in scored}, lemmas or {}),
    )


def _layers(
    lexicon: Lexicon, gold: Mapping[str, Entry], lemmas: Mapping[str, Collection[str]]
) -> dict[str, Matches]:
    layers, nothing = {}, Entry(())
    both = [(word, lexicon.get(word, nothing), entry) for word, entry in gold.items()]
    guesses = [(found.lemma, lemmas.get(w, [true.lemma])) for w, found, true in both if true.lemma]
    if given := sum(bool(lemma) for lemma, _ in guesses):
        # A word form's row cannot know the capital of a sentence's first word from a name's.
        right = sum(lemma.lower() in map(str.lower, true) for lemma, true in guesses)
        layers["lemmas"] = matches(right, given, len(guesses))
    written = Counter((found.features, true.features) for _, found, true in both)
    sets = [(feature_set(found), feature_set(true), n) for (found, true), n in written.items()]
    ours, theirs = sum(len(a) * n for a, _, n in sets), sum(len(b) * n for _, b, n in sets)
    if ours and theirs:
        layers["features"] = matches(sum(len(a & b) * n for a, b, n in sets), ours, theirs)
    return layers


def _judge(found: Entry | None, gold: Entry) -> _Word:
    count = gold.count or (found.count if found else 0)
    even = 1 / len(gold.tags)
    tokens = {tag: max(count, 1) * gold.probabilities.get(tag, even) for tag in gold.tags}
    tags = found.tags if found else ()
    return _Word(tags, tokens, set(tags) == set(tokens), band(count))


def _score_sets(words: Sequence[_Word], tag_count: int) -> SetScores:
    hits = [word.gold[tag] for word in words for tag in word.found if tag in word.gold]
    found, gold = sum(len(word.found) for word in words), sum(len(word.gold) for word in words)
    return SetScores(
        len(words),
        sum(word.exact for word in words) / len(words),
        *precision_recall_f1(len(hits), found, gold),
        hamming_loss=(found + gold - 2 * len(hits)) / (len(words) * tag_count),
        coverage=share(sum(hits), sum(sum(word.gold.values()) for word in words)),
    )


def _score_tag(tag: str, words: Sequence[_Word], word_count: int) -> SetScores:
    """`words` are those that have `tag` in either lexicon."""
    gold = [word for word in words if tag in word.gold]
    hits = [word.gold[tag] for word in gold if tag in word.found]
    return SetScores(
        len(gold),
        share(sum(word.exact for word in gold), len(gold)),
        *precision_recall_f1(len(hits), sum(tag in word.found for word in words), len(gold)),
        hamming_loss=(len(words) - len(hits)) / word_count,
        coverage=share(sum(hits), sum(word.gold[tag] for word in gold)),
    )
